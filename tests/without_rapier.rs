//! Runs only in a build without the `rapier` feature.
#![cfg(not(feature = "rapier"))]

use faisca::compiler::Compiler;
use faisca::preview::Gpu;
use faisca::runtime::{Error, Runtime};

#[test]
fn rigid_bodies_are_rejected_with_an_error_that_names_the_feature() {
    let gpu = Gpu::headless().expect("tests need an adapter");
    let mut runtime = Runtime::new(&gpu.device, &gpu.queue);
    let mut load = |name| {
        let program =
            Compiler::default().compile(&faisca::presets::effect(name).unwrap(), ".".as_ref()).program;
        let effect = runtime.load(program.unwrap());
        runtime.wait(effect)
    };
    let error = load("tumbling_debris").unwrap_err();
    assert!(matches!(error, Error::NeedsRapier { .. }), "{error:?}");
    assert!(error.to_string().contains("`rapier` feature"), "{error}");
    assert_eq!(load("dam_break"), Ok(()));
}
