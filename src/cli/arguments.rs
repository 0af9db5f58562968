//! The options of every command. Doc comments here are the `--help` text.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use glam::Vec3;

use super::values::{
    parse_assignment, parse_background, parse_fps, parse_megabytes, parse_point, parse_scheduled_event,
    parse_seconds, parse_size,
};
use crate::preview::{Backdrop, ScheduledEvent};

const EXAMPLES: &str = "\
EFFECT is a preset file, an exported bundle, or the name of a built-in preset.

Examples:
  faisca                                        Open the editor on a playing preset
  faisca sparks.ron                             Edit a preset
  faisca render fireworks -o out.png --time 4   Render one image
  faisca render snow -o out.gif --from 8 --to 10
  faisca simulate fountain --time 2 --set flow=100 --json
  faisca export campfire -o campfire.fxb

Exit status: 0 success, 1 invalid effect or file error, 2 usage error,
3 no usable GPU or display, 130 interrupted.";

/// A node-graph visual effects editor. With no command, it opens the editor.
#[derive(Parser)]
#[command(name = "faisca", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Arguments {
    /// The effect to edit
    pub effect: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play an effect in a window, and reload it when its file or its textures change
    Preview {
        #[command(flatten)]
        play: EffectOptions,
        #[command(flatten)]
        view: ViewOptions,
    },
    /// Render an image, an animation or a flipbook, without a window
    Render(RenderOptions),
    /// Simulate an effect without rendering, and print each layer's particle counts
    Simulate(SimulateOptions),
    /// Compile effects without a GPU, and print all diagnostics
    Check(CheckOptions),
    /// Write the compiled effect and its assets as one bundle file for a game to load
    Export(ExportOptions),
    /// Measure an effect's frame times at steady state, drawn in HDR without bloom
    Bench(BenchOptions),
    /// List the built-in presets
    Presets {
        /// Print the list as JSON
        #[arg(long)]
        json: bool,
    },
    /// List the node kinds
    Nodes {
        /// Show only the kinds that match these words, with their ports
        search: Option<String>,
        /// Print the list as JSON, with every port
        #[arg(long)]
        json: bool,
        /// Print the node reference, as Markdown
        #[arg(long, conflicts_with = "json")]
        markdown: bool,
    },
    /// Print a shell completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct CheckOptions {
    /// Preset files, bundles, or names of built-in presets
    #[arg(required = true, value_name = "EFFECT")]
    pub effects: Vec<PathBuf>,
    /// Fail if one instance can have more than N live particles
    #[arg(long, value_name = "N")]
    pub max_particles: Option<u64>,
    /// Fail if an effect can require more GPU memory, including textures and meshes
    #[arg(long, value_name = "MB", value_parser = parse_megabytes)]
    pub max_memory: Option<f64>,
    /// Fail if an effect has more than N renderers
    #[arg(long, value_name = "N")]
    pub max_draws: Option<u32>,
    /// Print the results as JSON, with each effect's worst-case cost
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ExportOptions {
    #[command(flatten)]
    pub play: EffectOptions,
    /// The bundle to write
    #[arg(short, long, value_name = "OUT.fxb", required_unless_present = "unpacked")]
    pub output: Option<PathBuf>,
    /// Write its entries as files in this directory
    #[arg(long, value_name = "DIR")]
    pub unpacked: Option<PathBuf>,
    /// Omit the preset, node files and original assets; the editor cannot open such a bundle
    #[arg(long)]
    pub strip_source: bool,
    /// Print the list of entries as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct EffectOptions {
    /// A preset file, a bundle, or the name of a built-in preset
    pub effect: PathBuf,
    /// The random seed; the same seed gives the same particles
    #[arg(long, default_value_t = 0, value_name = "N")]
    pub seed: u32,
    /// Set a parameter, as in flow=200 or wind=1,0,0; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_assignment)]
    pub set: Vec<(String, String)>,
}

#[derive(Args)]
pub struct EventOptions {
    /// Send a named event at a time, as in boom@1.5, optionally with a position, as in boom@1.5@0,2,0; may be repeated
    #[arg(long, value_name = "NAME@SECONDS", value_parser = parse_scheduled_event)]
    pub send: Vec<ScheduledEvent>,
}

#[derive(Args)]
#[command(next_help_heading = "Image")]
pub struct ViewOptions {
    /// The image size in pixels [default: 1280x720; for a sheet, 256x256; for bench, 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<[u32; 2]>,
    /// The camera position [default: the effect's saved camera, or one that frames the effect]
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    pub eye: Option<Vec3>,
    /// The point that the camera looks at
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    pub target: Option<Vec3>,
    /// The vertical field of view
    #[arg(long, value_name = "DEGREES")]
    pub fov: Option<f32>,
    /// '#rrggbb', transparent, or day or night for a sky over a ground grid [default: night]
    #[arg(long, value_name = "COLOUR", value_parser = parse_background)]
    pub background: Option<Backdrop>,
    /// No bloom, tone mapping or backdrop: unmodified particle colours on black
    #[arg(long)]
    pub plain: bool,
}

#[derive(Args)]
pub struct RenderOptions {
    #[command(flatten)]
    pub play: EffectOptions,
    #[command(flatten)]
    pub events: EventOptions,
    /// OUT.png or OUT.exr for one image; OUT_%04d.png, OUT_%04d.exr, OUT.gif, OUT.apng or OUT.mp4 for a range of frames
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The time of a single image [default: a representative time for the effect]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, conflicts_with_all = ["from", "to"])]
    pub time: Option<f64>,
    /// The start of a range [default: 0]. Frames are numbered from time 0
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub from: Option<f64>,
    /// The exclusive end of a range [default: the effect's end, or 4 s after the start]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub to: Option<f64>,
    /// Frames per second
    #[arg(long, default_value_t = 30.0, value_name = "N", value_parser = parse_fps)]
    pub fps: f64,
    /// Pack a grid of frames, evenly spaced over the range, into one flipbook. --size is per frame
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = parse_size, conflicts_with = "time")]
    pub sheet: Option<[u32; 2]>,
    /// Print the files written as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub view: ViewOptions,
}

#[derive(Args)]
pub struct SimulateOptions {
    #[command(flatten)]
    pub play: EffectOptions,
    #[command(flatten)]
    pub events: EventOptions,
    /// The duration to simulate, rounded to the nearest step
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time: f64,
    /// The host's frame rate, which does not affect the results
    #[arg(long, default_value_t = 60.0, value_name = "N", value_parser = parse_fps)]
    pub fps: f64,
    /// Also print every live particle
    #[arg(long)]
    pub particles: bool,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct BenchOptions {
    #[command(flatten)]
    pub play: EffectOptions,
    /// The number of instances, scaled to fill the image as a grid
    #[arg(long, default_value_t = 1, value_name = "K", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub instances: u32,
    /// Load each instance as a separate effect
    #[arg(long)]
    pub separate: bool,
    /// Move every instance in every frame
    #[arg(long)]
    pub moving: bool,
    /// The number of frames to measure
    #[arg(long, default_value_t = 60, value_name = "F", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub frames: u32,
    /// Measure only the simulation
    #[arg(long)]
    pub no_draw: bool,
    /// The host's frame rate
    #[arg(long, default_value_t = 60.0, value_name = "N", value_parser = parse_fps)]
    pub fps: f64,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub view: ViewOptions,
}
