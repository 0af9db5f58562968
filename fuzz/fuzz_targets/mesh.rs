#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = if bytes.starts_with(b"{") || bytes.starts_with(b"glTF") { "input.gltf" } else { "input.obj" };
    let node = format!(r#"kind: "mesh", values: {{"mesh": File("{name}")}}"#);
    faisca_fuzz::compile_with_file(name, bytes, &node, r#"("move.particles", "subject.particles")"#);
});
