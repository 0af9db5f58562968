use crate::support::*;

#[test]
fn built_in_presets_round_trip_and_compile_without_warnings() {
    let directory = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("presets");
    let files = [directory.join("parts"), directory]
        .into_iter()
        .flat_map(|directory| directory.read_dir().into_iter().flatten());
    for path in files.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let source = faisca::source::Source::open(&path).unwrap();
        assert!(source.effect.to_ron() == std::fs::read_to_string(&path).unwrap(), "{path:?}");
        assert_eq!(source.compile(&mut Default::default()).unwrap().1.0, [""; 0]);
        assert!(!source.effect.description.is_empty() && source.effect.camera.is_some(), "{path:?}");
    }
    for name in faisca::presets::names() {
        assert_eq!(
            Scene(faisca::presets::effect(name).unwrap()).format_diagnostics(),
            [""; 0],
            "{name} must compile without external files"
        );
    }
}

#[test]
fn every_preset_has_frames_and_parameters_and_event_chains_reach_every_layer() {
    assert!(faisca::presets::names().count() >= 20);
    for name in faisca::presets::names() {
        let scene = Scene(faisca::presets::effect(name).unwrap()).edit_effect(|effect| effect.prewarm = 0.0);
        let is_framed =
            |node: &faisca::document::Node| scene.0.frames.iter().any(|frame| frame.nodes.contains(&node.id));
        assert!(scene.0.nodes.iter().all(is_framed) && !scene.0.parameters.is_empty(), "{name}");
        if ["missile", "rain", "fireworks"].contains(&name) {
            let counts = scene.simulate_to(if name == "rain" { 1.0 } else { 3.6 }).read_counts();
            assert!(counts.iter().all(|layer| layer.born > 0 && layer.dropped == 0), "{name}: {counts:?}");
        }
    }
}
