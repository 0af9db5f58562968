//! The files under `shaders/`, and those that each module is linked from.

use crate::program::abi::entry_points::BuiltinModule;
use crate::program::{KernelKind, MotionKind, RenderKind};

#[derive(Clone, Copy)]
pub struct ShaderFile {
    /// Under `shaders/`, without the extension.
    pub path: &'static str,
    pub text: &'static str,
}

macro_rules! shader_file {
    ($path:literal) => {
        ShaderFile { path: $path, text: crate::shader!($path) }
    };
}

pub const PRELUDE_FILES: [ShaderFile; 6] = [
    shader_file!("api/math"),
    shader_file!("api/random"),
    shader_file!("api/clock"),
    shader_file!("api/attributes"),
    shader_file!("api/node_types"),
    shader_file!("api/shared_ports"),
];

pub const LIBRARY_FILES: [ShaderFile; 13] = [
    shader_file!("api/data"),
    shader_file!("api/geometry"),
    shader_file!("api/interaction"),
    shader_file!("api/keys"),
    LIGHTS_FILE,
    shader_file!("api/motion"),
    shader_file!("api/noise"),
    shader_file!("api/observer"),
    shader_file!("api/pixel"),
    shader_file!("api/primitives"),
    shader_file!("api/shapes"),
    shader_file!("api/spawning"),
    shader_file!("api/view"),
];

pub const LIGHTS_FILE: ShaderFile = shader_file!("api/lights");
pub const WIRED_FILE: ShaderFile = shader_file!("api/wired");
pub const HOOKS_FILE: ShaderFile = shader_file!("interface/hooks");

pub const PRIVATE_FILES: &[ShaderFile] = &[
    shader_file!("compute/grid"),
    shader_file!("compute/masks"),
    shader_file!("compute/radix_sort"),
    shader_file!("compute/scan"),
    shader_file!("compute/spatial_hash"),
    shader_file!("compute/thread_index"),
    shader_file!("compute/workgroup_scan"),
    shader_file!("simulation/activation"),
    shader_file!("simulation/active_range"),
    shader_file!("simulation/births"),
    shader_file!("simulation/body_layer"),
    shader_file!("simulation/body_queries"),
    shader_file!("simulation/counters"),
    shader_file!("simulation/cues"),
    shader_file!("simulation/emit_event"),
    shader_file!("simulation/event_queues"),
    shader_file!("simulation/host_rows"),
    shader_file!("simulation/inspect"),
    shader_file!("simulation/instances"),
    shader_file!("simulation/interpolation"),
    shader_file!("simulation/named_events"),
    shader_file!("simulation/neighbour_search"),
    shader_file!("simulation/occupancy"),
    shader_file!("simulation/order_events"),
    shader_file!("simulation/origin_shift"),
    shader_file!("simulation/pool"),
    shader_file!("simulation/schedule"),
    shader_file!("simulation/spawn_requests"),
    shader_file!("simulation/step"),
    shader_file!("simulation/step_defaults"),
    shader_file!("simulation/subsystem_rows"),
    shader_file!("fluid/body_coupling"),
    shader_file!("fluid/layer"),
    shader_file!("fluid/neighbour_lists"),
    shader_file!("fluid/records"),
    shader_file!("fluid/smoothing_kernel"),
    shader_file!("fluid/solver"),
    shader_file!("fluid/walls"),
    shader_file!("render/beam"),
    shader_file!("render/billboard"),
    shader_file!("render/bounds"),
    shader_file!("render/card"),
    shader_file!("render/draw_list"),
    shader_file!("render/droplet"),
    shader_file!("render/finish_lists"),
    shader_file!("render/flipbook"),
    shader_file!("render/large_sprites"),
    shader_file!("render/lights"),
    shader_file!("render/liquid_shading"),
    shader_file!("render/liquid_smoothing"),
    shader_file!("render/liquid_texels"),
    shader_file!("render/model"),
    shader_file!("render/overdraw"),
    shader_file!("render/particles"),
    shader_file!("render/ribbon"),
    shader_file!("render/shading"),
    shader_file!("render/sort_keys"),
    shader_file!("render/splat"),
    shader_file!("render/splat_resolve"),
    shader_file!("render/strip"),
    shader_file!("render/surface"),
    shader_file!("render/trail"),
    shader_file!("render/viewport"),
];

/// Returns the paths of the private files of a kernel. The first declaration of a name is the one that is linked.
pub fn list_kernel_files(kind: KernelKind) -> Vec<&'static str> {
    const EVENTS: [&str; 3] = ["simulation/counters", "simulation/event_queues", "simulation/emit_event"];
    let mut paths = vec!["compute/thread_index", "compute/masks", "simulation/instances"];
    match kind {
        KernelKind::Schedule { is_subsystem, has_listeners } => {
            paths.extend(EVENTS);
            paths.extend([
                "simulation/schedule",
                "simulation/activation",
                "simulation/cues",
                "simulation/spawn_requests",
            ]);
            if is_subsystem {
                paths.extend(["simulation/births", "simulation/subsystem_rows"]);
            } else {
                paths.push("simulation/host_rows");
            }
            paths.extend(has_listeners.then_some("simulation/named_events"));
        }
        KernelKind::Step { motion, queries } => {
            paths.extend(EVENTS);
            paths.extend([
                "compute/grid",
                "simulation/pool",
                "simulation/births",
                "simulation/step",
                "simulation/body_queries",
            ]);
            match motion {
                MotionKind::Free => {}
                MotionKind::Fluid => paths.extend(["fluid/records", "fluid/walls", "fluid/layer"]),
                MotionKind::Bodies => paths.push("simulation/body_layer"),
            }
            paths.extend(queries.reads_neighbours().then_some("simulation/neighbour_search"));
            paths.push("simulation/step_defaults");
        }
        KernelKind::Inspect => {
            paths.extend(["simulation/pool", "simulation/interpolation", "simulation/inspect"])
        }
        KernelKind::Render(kind) => {
            paths.extend([
                "simulation/pool",
                "simulation/interpolation",
                "render/particles",
                "render/draw_list",
            ]);
            if kind != RenderKind::Light {
                paths.extend([
                    "render/viewport",
                    "render/flipbook",
                    "render/shading",
                    "render/overdraw",
                    "render/bounds",
                ]);
            }
            paths.extend_from_slice(match kind {
                RenderKind::Billboard { .. } => &["render/sort_keys", "render/billboard", "render/splat"],
                RenderKind::Card => &["render/sort_keys", "render/surface", "render/card"],
                RenderKind::Model => &["render/sort_keys", "render/surface", "render/model"],
                RenderKind::Trail => &["render/sort_keys", "render/surface", "render/strip", "render/trail"],
                RenderKind::Beam => &["render/sort_keys", "render/surface", "render/strip", "render/beam"],
                RenderKind::Ribbon => &["render/surface", "render/strip", "render/ribbon"],
                RenderKind::Droplet => &["render/liquid_texels", "render/droplet"],
                RenderKind::Light => &["render/lights"],
            });
        }
    }
    paths
}

/// Returns the paths of the private files of a built-in module.
pub fn list_builtin_files(module: BuiltinModule) -> &'static [&'static str] {
    match module {
        BuiltinModule::Scan => &[
            "compute/masks",
            "compute/workgroup_scan",
            "compute/scan",
            "simulation/event_queues",
            "simulation/order_events",
            "simulation/active_range",
            "render/large_sprites",
        ],
        BuiltinModule::RadixSort => &[
            "compute/masks",
            "compute/workgroup_scan",
            "compute/radix_sort",
            "render/draw_list",
            "render/finish_lists",
        ],
        BuiltinModule::SpatialHash => {
            &["compute/thread_index", "compute/workgroup_scan", "compute/grid", "compute/spatial_hash"]
        }
        BuiltinModule::Fluid => &[
            "compute/thread_index",
            "compute/grid",
            "fluid/records",
            "fluid/neighbour_lists",
            "fluid/smoothing_kernel",
            "fluid/solver",
            "fluid/body_coupling",
        ],
        BuiltinModule::Occupancy => &["simulation/occupancy"],
        BuiltinModule::OriginShift => &["compute/thread_index", "simulation/origin_shift"],
        BuiltinModule::SplatResolve => &["render/viewport", "render/splat_resolve"],
        BuiltinModule::LiquidSurface => {
            &["render/viewport", "render/liquid_texels", "render/liquid_smoothing", "render/liquid_shading"]
        }
    }
}
