#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let node = r#"kind: "vector_field", values: {"field": File("input.fga")}"#;
    faisca_fuzz::compile_with_file("input.fga", bytes, node, r#"("subject.force", "move.forces")"#);
});
