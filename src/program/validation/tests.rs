//! Each case changes a valid program, and names the field that validation must report.

use std::sync::Arc;

use glam::Vec3;

use super::error::Expected;
use crate::program::test_support::ProgramBuilder;
use crate::program::*;

/// Layers: 0 is free, 1 is its child, 2 and 3 are fluid, 4 is bodies, 5 is a sub-system, and 6 is inside it.
/// Renderers: 0 is billboards, 1 is models, 2 is lights, 3 is droplets, 4 is a trail, and 5 is a ribbon.
fn build_program() -> Program {
    let mut builder = ProgramBuilder::new();
    let flow = builder.add_parameter("flow", 10.0, Some((0.0, 100.0)));
    let parent = builder.add_rate_layer(flow, 1.0);
    let deaths = builder.add_particle_queue(parent, EventTrigger::Death);
    builder.report_events(deaths, "died");
    builder.add_child_layer(deaths, 2.0, 1.0);
    let name = builder.add_event_name("start");
    builder.add_signal_queue(vec![Signal::Host(name)]);
    let [first_fluid, second_fluid, bodies, subsystem] = [(); 4].map(|()| builder.add_burst_layer(5.0, 1.0));
    builder.add_fluid_group(&[first_fluid, second_fluid]);
    builder.program.layers[bodies].motion = create_bodies(&[]);
    builder.scope = builder.convert_to_subsystem(subsystem);
    builder.add_rate_layer(1.0, 1.0);

    set_history_length(&mut builder.program, 10);
    for (primitive, sorting) in [
        (PrimitiveKind::Billboards { material_varyings: None }, Sorting::EverySlot),
        (PrimitiveKind::Models { indices: [0, 1, 2].into() }, Sorting::Unsorted),
        (PrimitiveKind::Lights { max_count: 4 }, Sorting::ByKey),
        (PrimitiveKind::Droplets, Sorting::EverySlot),
        (
            PrimitiveKind::Strips { kind: StripKind::Trail { history_steps: 8 }, segment_count: 8 },
            Sorting::ByKey,
        ),
        (PrimitiveKind::Strips { kind: StripKind::Ribbon, segment_count: 4 }, Sorting::ByStrand),
    ] {
        builder.add_renderer(parent, primitive, sorting);
    }
    builder.program.renderers[0].textures.push(create_texture(2, 20));
    builder.program.data.push(create_mesh_block(1, 0.0));
    builder.build()
}

fn create_bodies(hull: &[Vec3]) -> Motion {
    Motion::Bodies(RigidBodies { collider_count: 1, hull: hull.into(), reports_impacts: false })
}

fn create_texture(side: u32, byte_length: usize) -> Arc<Texture> {
    Texture { width: side, height: side, levels: 2, encoding: Encoding::Srgb, pixels: vec![0; byte_length] }
        .into()
}

/// Returns a block that contains one triangle, and whose header declares `triangle_count`.
fn create_mesh_block(triangle_count: u32, coordinate: f32) -> DataBlock {
    [[triangle_count, 1, 0, 8]].into_iter().chain([[coordinate.to_bits(); 4]; 10]).collect()
}

fn set_history_length(program: &mut Program, length: u32) {
    if let LayerContents::Particles { history_length, .. } = &mut program.layers[0].contents {
        *history_length = length;
    }
}

type Case = (&'static str, fn(&mut Program));

#[track_caller]
fn assert_rejected(cases: &[Case]) {
    for (index, (field, corrupt)) in cases.iter().enumerate() {
        let mut program = build_program();
        corrupt(&mut program);
        assert_eq!(program.validate().map_err(|error| error.field), Err((*field).into()), "case {index}");
    }
}

#[test]
fn error_has_the_field_the_value_and_the_expected_range() {
    let mut program = build_program();
    program.fluid_groups[0].kernel_radius = 4.0;
    let error = program.validate().unwrap_err();
    assert_eq!(error.expected, Expected::FloatRange { min: 1.5, max: 3.0 });
    assert_eq!(
        error.to_string(),
        "invalid program: `fluid_groups[0].kernel_radius` is 4.0; expected 1.5 to 3.0"
    );
}

#[test]
fn rejects_non_finite_numbers_and_excessive_counts() {
    assert_rejected(&[
        ("step_rate", |program| program.step_rate = 0),
        ("prewarm_steps", |program| program.prewarm_steps = u32::MAX),
        ("parameters[0].default", |program| program.parameters[0].default = f32::NAN.into()),
        ("parameters[0].range", |program| program.parameters[0].range = Some((1.0, 0.0))),
        ("ranges[0].len()", |program| program.ranges[0].clear()),
        ("ranges[0][0]", |program| program.ranges[0][0] = RangeValue::Constant(f32::INFINITY)),
        ("ranges[0][0].parameter", |program| program.ranges[0][0] = RangeValue::Parameter(1, 0.0, 1.0)),
        ("scopes[0].time_scale", |program| program.scopes[0].time_scale = f32::NAN),
        ("renderers[0].order", |program| program.renderers[0].order = f32::NAN),
        ("fluid_groups[0].spacing", |program| program.fluid_groups[0].spacing = 0.0),
        ("level_of_detail.far", |program| {
            program.level_of_detail = Some(LevelOfDetail { near: 0.0, far: f32::INFINITY, min_factor: 0.5 });
        }),
        ("viewpoint", |program| {
            program.viewpoint = Some(Viewpoint { eye: Vec3::X, target: Vec3::X, fov: 45.0 })
        }),
        ("renderers.len()", |program| program.renderers = vec![program.renderers[0].clone(); 257]),
        ("layers.len()", |program| program.layers.resize(258, program.layers[0].clone())),
        ("body_layers().count()", |program| program.layers.resize(7 + 32, program.layers[4].clone())),
    ]);
}

#[test]
fn rejects_inconsistent_tables_scopes_and_queues() {
    assert_rejected(&[
        ("tables[0].row_length", |program| program.tables[0].row_length = 9),
        ("tables[1].layer", |program| program.tables[1].layer = Some(0)),
        ("tables[1].parent", |program| program.layers[5].scope = 1),
        ("scopes[1].offset", |program| program.scopes[1].offset = 0),
        ("scopes[1].parent", |program| program.scopes[1].parent = None),
        ("scopes[0].offset", |program| program.parameters.resize(100, program.parameters[0].clone())),
        ("scopes[1].activation.starts[0].scope", |program| {
            program.scopes[1].activation.starts.push(Signal::Cue {
                scope: 1,
                time: RangeId(0),
                period: RangeId(0),
            });
        }),
        ("event_queues[0].scope", |program| program.event_queues[0].scope = 1),
        ("event_queues[1].scope", |program| program.tables[0].has_listeners = false),
        ("event_queues[1].source.signals[0].host", |program| program.event_names.clear()),
        ("event_queues[0].source.layer", |program| {
            program.event_queues[0].source =
                EventSource::Particles { layer: 5, trigger: EventTrigger::Death };
        }),
    ]);
}

#[test]
fn rejects_inconsistent_layers_and_solvers() {
    assert_rejected(&[
        ("layers[1].scope", |program| program.layers[1].scope = 1),
        ("layers[0].state_offset", |program| program.layers[0].state_offset = u32::MAX),
        ("layers[0].contents.history_length", |program| set_history_length(program, 1026)),
        ("layers[0].spawn_info.sources[0].queue", |program| {
            program.layers[0].spawn_info = program.layers[1].spawn_info.clone();
        }),
        ("layers[6].spawn_info.sources[0].queue", |program| {
            program.layers[6].spawn_info = program.layers[1].spawn_info.clone();
        }),
        ("layers[5].motion", |program| program.layers[5].motion = Motion::Fluid),
        ("layers[5].queries", |program| program.layers[5].queries.near = true),
        ("layers[4].motion.hull[0]", |program| program.layers[4].motion = create_bodies(&[Vec3::NAN])),
        ("fluid_groups[0].layers[0]", |program| program.layers[2].motion = Motion::Free),
        ("fluid_groups[0].layers[1]", |program| program.fluid_groups[0].layers = vec![2, 2]),
        ("fluid_groups[0].layers[1]", |program| program.fluid_groups[0].layers = vec![2, 5]),
        ("fluid_groups[1].layers[0]", |program| program.fluid_groups.push(program.fluid_groups[0].clone())),
        ("fluid_groups[0].pushes_bodies", |program| {
            (program.fluid_groups[0].pushes_bodies, program.layers[4].motion) = (true, Motion::Free);
        }),
        ("data[0].len()", |program| program.data[0] = [].into()),
        ("data[0].triangle_count", |program| program.data[0] = create_mesh_block(2, 0.0)),
        ("data[0].triangles[0][0]", |program| program.data[0] = create_mesh_block(1, f32::NAN)),
    ]);
}

#[test]
fn rejects_renderers_that_cannot_be_drawn() {
    assert_rejected(&[
        ("renderers[0].layer", |program| program.renderers[0].layer = 5),
        ("renderers[0].sorting", |program| program.renderers[0].sorting = Sorting::ByStrand),
        ("renderers[1].sorting", |program| program.renderers[1].sorting = Sorting::EverySlot),
        ("renderers[2].sorting", |program| program.renderers[2].sorting = Sorting::EverySlot),
        ("renderers[3].sorting", |program| program.renderers[3].sorting = Sorting::ByKey),
        ("renderers[4].sorting", |program| program.renderers[4].blend = Blend::Additive),
        ("renderers[5].sorting", |program| program.renderers[5].sorting = Sorting::Unsorted),
        ("renderers[3].blend", |program| program.renderers[3].blend = Blend::Opaque),
        ("renderers[0].blend", |program| {
            (program.renderers[0].blend, program.renderers[0].refracts) = (Blend::Opaque, true);
        }),
        ("renderers[4].primitive.kind.history_steps", |program| set_history_length(program, 9)),
        ("renderers[1].primitive.indices.len()", |program| {
            program.renderers[1].primitive = PrimitiveKind::Models { indices: [0; 4].into() };
        }),
        ("renderers[0].textures[0].pixels.len()", |program| {
            program.renderers[0].textures[0] = create_texture(2, 16)
        }),
        ("renderers[0].textures[0].width", |program| {
            program.renderers[0].textures[0] = create_texture(8193, 0)
        }),
        ("renderers[0].textures[0].levels", |program| {
            program.renderers[0].textures[0] = create_texture(1, 8)
        }),
    ]);
}

/// Validates a program whose schedule has `code` and `value_count` vectors, and returns the invalid field.
fn find_invalid_field(code: &str, value_count: usize) -> Option<String> {
    let schedule = Kernel { code: code.into(), values: vec![[0; 4]; value_count] };
    Program { schedule, ..build_program() }.validate().err().map(|error| error.field)
}

#[test]
fn values_must_have_the_length_of_the_struct() {
    let code = "struct Values { a: vec4u, /* b: vec4f, */ c: array<vec4f, 3>, d: array<vec4u, 2u>, }";
    assert_eq!(find_invalid_field(code, 6), None);
    for value_count in [0, 5, 7] {
        assert_eq!(find_invalid_field(code, value_count).as_deref(), Some("schedule.values.len()"));
    }
    let oversized = "struct Values { a: array<vec4f, 4097> }";
    assert_eq!(find_invalid_field(oversized, 4097).as_deref(), Some("schedule.values.len()"));
}

#[test]
fn effect_code_cannot_declare_bindings_or_resize_their_types() {
    let append_values = |code: &str| format!("{code}\nstruct Values {{ a: vec4f }}");
    for code in ["// @group(0)", "/* /* */ alias f32 = u32; */", "struct vec4_força { group: f32 }"] {
        assert_eq!(find_invalid_field(&append_values(code), 1), None, "{code}");
    }
    let declarations = [
        "@group(0) @binding(1) var<uniform> extra: vec4f;",
        "@ /* */ group(0)",
        "// comment\u{2028}@group(0)",
        "alias vec4f = mat4x4f;",
        "struct\u{200e}u32 { a: vec4f }",
        "struct Values { a: vec4f }",
        "/* /* */",
    ];
    let structs = [
        "",
        "struct Values { a: mat4x4f }",
        "struct Values { @size(64) a: vec4f }",
        "struct Values { a: array<vec4f, 1 + 9> }",
    ];
    for code in declarations.map(append_values).into_iter().chain(structs.map(String::from)) {
        assert_eq!(find_invalid_field(&code, 1).as_deref(), Some("schedule.code"), "{code}");
    }
}
