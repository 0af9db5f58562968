//! Shaders must translate for Metal and DirectX 12, which these tests cannot run.

use std::collections::BTreeSet;

use naga::back::pipeline_constants::process_overrides;
use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::support::*;

/// Returns how many entry points there were.
fn translate(source: &str) -> usize {
    let module = naga::front::wgsl::parse_str(source).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).unwrap();
    for entry in &module.entry_points {
        // wgpu hands a back end one entry point at a time.
        let (module, info) =
            process_overrides(&module, &info, Some((entry.stage, &entry.name)), &Default::default()).unwrap();
        let entry_point = Some((entry.stage, entry.name.clone()));

        let options = msl::Options { lang_version: (2, 1), ..Default::default() };
        let only = msl::PipelineOptions { entry_point: entry_point.clone(), ..Default::default() };
        let (_, written) = msl::write_string(&module, &info, &options, &only).expect(&entry.name);
        assert!(matches!(written.entry_point_names[..], [Ok(_)]), "{}", entry.name);

        let (options, only) = (hlsl::Options::default(), hlsl::PipelineOptions { entry_point });
        let written =
            hlsl::Writer::new(String::new(), &options, &only).write(&module, &info, None).expect(&entry.name);
        assert!(matches!(written.entry_point_names[..], [Ok(_)]), "{}", entry.name);
    }
    module.entry_points.len()
}

#[test]
fn every_shader_of_every_preset_translates_to_msl_and_hlsl() {
    let programs =
        faisca::presets::names().map(|name| Scene(faisca::presets::effect(name).unwrap()).compile());
    let mut sources = BTreeSet::new();
    for program in programs {
        sources.extend(
            program
                .kernel_ids()
                .map(|id| faisca::linker::link(program.kernel_kind(id), &program.kernel(id).code)),
        );
    }
    assert!(sources.len() > 100);
    assert!(sources.iter().all(|source| translate(source) > 0));
}

#[test]
fn every_builtin_module_translates_to_msl_and_hlsl() {
    for module in faisca::linker::BuiltinModule::ALL {
        assert!(translate(&faisca::linker::link_builtin(module)) > 0, "{module:?}");
    }
}
