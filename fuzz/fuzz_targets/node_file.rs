#![no_main]

use faisca::catalog::{Catalog, WireType};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut catalog = Catalog::default();
    if catalog.add("custom", text).is_ok() {
        let wires = match catalog.get("custom").unwrap().role.output() {
            Some(WireType::Force) => r#"("subject.force", "move.forces")"#,
            Some(WireType::Collider) => r#"("subject.collider", "move.colliders")"#,
            Some(WireType::Shape) => r#"("subject.shape", "dots.shape")"#,
            Some(WireType::Value) => r#"("subject.value", "dots.position")"#,
            Some(WireType::Spawn) => r#"("subject.spawn", "dots.spawn")"#,
            _ => r#"("move.particles", "subject.particles")"#,
        };
        faisca_fuzz::compile_with_file("custom.wgsl", text.as_bytes(), r#"kind: "custom""#, wires);
    }
});
