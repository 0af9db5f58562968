#![no_main]

use faisca::document::Effect;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok((effect, _)) = Effect::from_ron(text) {
        assert_eq!(Effect::from_ron(&effect.to_ron()).unwrap().0, effect);
        faisca_fuzz::compile_and_validate(&effect);
    }
});
