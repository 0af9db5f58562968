//! Helpers shared by the fuzz targets.

use std::sync::{LazyLock, Mutex};

use faisca::compiler::Compiler;
use faisca::document::Effect;
use faisca::runtime::Cost;

static DIRECTORY: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static COMPILER: LazyLock<Mutex<Compiler>> = LazyLock::new(Mutex::default);

/// Asserts that `effect` either fails to compile or compiles to a valid program.
pub fn compile_and_validate(effect: &Effect) {
    if let Some(program) = COMPILER.lock().unwrap().compile(effect, DIRECTORY.path()).program {
        assert_eq!(program.validate(), Ok(()));
        Cost::of(&program);
    }
}

/// Writes `bytes` to the file `name`, then compiles a minimal layer plus `node`, whose id is `subject`.
pub fn compile_with_file(name: &str, bytes: &[u8], node: &str, wires: &str) {
    std::fs::write(DIRECTORY.path().join(name), bytes).unwrap();
    let text = format!(
        r#"Effect(version: 1,
            nodes: [(id: "once", kind: "burst"), (id: "dots", kind: "emitter"), (id: "move", kind: "simulate"), (id: "subject", {node})],
            wires: [("once.spawn", "dots.spawn"), ("dots.particles", "move.particles"), {wires}])"#
    );
    compile_and_validate(&Effect::from_ron(&text).unwrap().0);
}
