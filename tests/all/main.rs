//! Every integration test, in one binary. GPU tests run the real kernels, on a device with wgpu's
//! default limits and no features, and fail if there is no adapter.
#![cfg(feature = "app")]

mod assets;
mod births;
mod bodies;
mod bundles;
mod cli;
mod collisions;
mod compiler;
mod docs;
mod document;
mod drawing;
mod editor;
mod events;
mod extension;
mod fluids;
mod forces;
mod frame_phases;
mod instance_control;
mod instances;
mod integrators;
mod io_failures;
mod limits;
mod materials;
mod motion;
mod muting;
mod named_events;
mod neighbours;
mod nesting;
mod output;
mod portability;
mod presets;
mod props;
mod random_graphs;
mod released;
mod render_targets;
mod renderers;
mod runtime_regressions;
mod seeking;
mod shapes;
mod structure;
mod subsystems;
mod support;
mod time;
mod values;
mod viewports;
