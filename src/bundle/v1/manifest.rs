//! The manifest of version 1. The field and variant names are its released JSON keys, so they never change.
//! A `usize` is an index into one of the lists of [`Program`], most often `ranges`.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Manifest {
    pub program: Program,
    pub textures: Vec<Texture>,
    /// For each renderer, the indices of its textures.
    pub bound_textures: Vec<Vec<usize>>,
    pub data_blocks: usize,
}

#[derive(Deserialize)]
pub struct Program {
    pub step_rate: u32,
    pub prewarm_steps: u32,
    pub parameters: Vec<Parameter>,
    pub event_names: Vec<String>,
    pub tables: Vec<Table>,
    pub scopes: Vec<Scope>,
    pub layers: Vec<Layer>,
    pub channels: Vec<Channel>,
    pub baths: Vec<Bath>,
    pub renderers: Vec<Renderer>,
    pub ranges: Vec<Vec<RangeValue>>,
    pub detail: Option<Detail>,
    pub viewpoint: Option<Viewpoint>,
}

#[derive(Deserialize)]
pub struct Table {
    pub layer: Option<usize>,
    pub outer: usize,
    pub row_length: u32,
    pub listens: bool,
    pub cues: u32,
}

#[derive(Deserialize)]
pub struct Scope {
    pub table: usize,
    pub offset: u32,
    pub holder: Option<usize>,
    pub delay: usize,
    pub time_scale: f32,
    pub loop_steps: u32,
    pub switch: Switch,
}

#[derive(Deserialize)]
pub struct Layer {
    pub id: String,
    pub salt: u32,
    pub scope: usize,
    pub memory: u32,
    pub population: Population,
    pub observes: bool,
    pub is_local: bool,
    pub senses: Senses,
    pub motion: Motion,
    pub holds: Holds,
}

#[derive(Deserialize)]
pub struct Population {
    pub sources: Vec<Source>,
    pub lifetime: usize,
    pub kills: Vec<usize>,
    pub kills_on_impact: Vec<usize>,
    pub max_alive: usize,
    pub switch: Switch,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Scheduled {
        begins: usize,
        per_second: usize,
        lasts: usize,
        at_once: usize,
        times: usize,
        interval: usize,
    },
    Events {
        channel: usize,
        births_each: usize,
    },
}

#[derive(Deserialize)]
pub struct Senses {
    pub near: bool,
    pub everyone: bool,
    pub bodies: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Free,
    Fluid,
    Bodies { colliders: u32, hull: Vec<[f32; 3]>, tells_impacts: bool },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holds {
    Particles { columns: u32, attributes: Vec<Vec<String>>, history: u32 },
    Copies { table: usize },
}

#[derive(Deserialize)]
pub struct Channel {
    pub scope: usize,
    pub raiser: Raiser,
    pub record_length: u32,
    pub outlets: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Raiser {
    Particles { layer: usize, cadence: Cadence },
    Sent(Vec<Signal>),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cadence {
    Births,
    Rides,
    AtAge(usize),
    Deaths,
    Impacts,
    Steady { interval: usize, per_second: usize },
    Unknown,
}

#[derive(Deserialize)]
pub struct Bath {
    pub layers: Vec<usize>,
    pub spacing: f32,
    pub kernel_radius: f32,
    pub stiffest: f32,
    pub rounds: u32,
    pub substeps: u32,
    pub pushes_bodies: bool,
}

#[derive(Deserialize)]
pub struct Renderer {
    pub id: String,
    pub is_sized: bool,
    pub layer: usize,
    pub form: Form,
    pub blend: Blend,
    pub order: f32,
    pub sorting: Sorting,
    pub bends: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Billboards,
    Cards,
    Models {},
    Strips { segments: u32, reach: u32 },
    Droplets,
    Lights { most: u32 },
}

#[derive(Deserialize)]
pub struct Detail {
    pub near: f32,
    pub far: f32,
    pub least: f32,
}

#[derive(Deserialize)]
pub struct Parameter {
    pub name: String,
    pub default: ParameterValue,
    pub range: Option<(f32, f32)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ParameterValue {
    Float(f32),
    Int(i32),
    Bool(bool),
    Vec2([f32; 2]),
    Vec3([f32; 3]),
    Color([f32; 4]),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RangeValue {
    Constant(f32),
    Parameter(usize, f32, f32),
}

#[derive(Deserialize)]
pub struct Switch {
    pub starts: Vec<Signal>,
    pub stops: Vec<Signal>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    Host(usize),
    Cue { scope: usize, time: usize, period: usize },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Blend {
    Over,
    Additive,
    Opaque,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sorting {
    EverySlot,
    Unsorted,
    ByKey,
    ByStrand,
}

#[derive(Deserialize)]
pub struct Texture {
    pub width: u32,
    pub height: u32,
    pub levels: u32,
    pub encoding: Encoding,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Encoding {
    Srgb,
    Linear,
    Half,
}

#[derive(Deserialize)]
pub struct Viewpoint {
    pub eye: [f32; 3],
    pub target: [f32; 3],
    pub fov: f32,
}
