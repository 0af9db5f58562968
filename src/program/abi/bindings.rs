//! Every binding and bind group of the runtime's shaders.

/// What a binding refers to. The discriminant is its `@binding` number in every group that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resource {
    Effect,
    /// The numbers of one kernel.
    Values,
    /// Baked assets.
    Data,
    Layer,
    /// The instance tables.
    Instances,
    /// Layouts, ranks and prefix sums, which no kernel changes atomically.
    Metadata,
    /// Masks and counters, which kernels change atomically.
    Atomics,
    /// One layer's pool: columns of `capacity` vectors.
    Particles,
    /// The row of each slot of one layer.
    InstanceIndices,
    /// Instance inputs, host events and event records.
    Events,
    /// Spatial hashes, fluid particles and rigid bodies.
    InteractionData,
    /// The atomic counters of spatial hashes and fluids.
    Scratch,
    NeighbourLists,
    DrawLists,
    Draw,
    Inspect,
    InspectedParticles,
    ScanJobs,
    RadixPasses,
    Grid,
    FluidGroup,
    OriginShift,
    ShiftedVectors,
    Sampler,
    Texture0,
    Texture1,
    Texture2,
    Texture3,
    Texture4,
    Texture5,
    Observer,
    ObserverDepth,
    Game,
    View,
    PointLights,
    SceneDepth,
    SceneColor,
    TestedDepth,
    SplatSums,
    SplatTiles,
    LiquidFronts,
    LiquidSmoothed,
    LiquidThickness,
}

/// A renderer's textures, by index.
pub const TEXTURE_RESOURCES: [Resource; 6] = [
    Resource::Texture0,
    Resource::Texture1,
    Resource::Texture2,
    Resource::Texture3,
    Resource::Texture4,
    Resource::Texture5,
];

/// The type of a binding. A `&str` is a WGSL type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BindingKind {
    Uniform(&'static str),
    /// A read-only array of this element type.
    ReadOnly(&'static str),
    /// A writable array of this element type.
    ReadWrite(&'static str),
    FilterableTexture,
    UnfilterableTexture,
    IntegerTexture,
    Sampler,
}

/// A module-scope variable of a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    pub resource: Resource,
    pub name: &'static str,
    pub kind: BindingKind,
    /// Whether node files can use the name.
    pub is_public: bool,
}

/// The shader stages that use a bind group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stages {
    Compute,
    Render,
    All,
}

/// The bindings of one bind group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BindGroup {
    Schedule,
    Step,
    Inspect,
    ListParticles,
    Draw,
    Splat,
    Scan,
    RadixSort,
    SpatialHash,
    Fluid,
    Occupancy,
    OriginShift,
    SplatResolve,
    LiquidSurface,
    Observer,
    View,
    SplatView,
}

const fn private(resource: Resource, name: &'static str, kind: BindingKind) -> Binding {
    Binding { resource, name, kind, is_public: false }
}

const fn public(resource: Resource, name: &'static str, kind: BindingKind) -> Binding {
    Binding { resource, name, kind, is_public: true }
}

const fn writable(binding: Binding) -> Binding {
    let BindingKind::ReadOnly(element) = binding.kind else { panic!("the binding is not a read-only array") };
    Binding { kind: BindingKind::ReadWrite(element), ..binding }
}

use BindingKind::{FilterableTexture, IntegerTexture, ReadOnly, ReadWrite, UnfilterableTexture, Uniform};

const EFFECT: Binding = private(Resource::Effect, "effect", Uniform("EffectParams"));
const VALUES: Binding = public(Resource::Values, "values", Uniform("Values"));
pub const DATA: Binding = public(Resource::Data, "data", ReadOnly("vec4u"));
const LAYER: Binding = private(Resource::Layer, "layer", Uniform("LayerParams"));
const INSTANCES: Binding = private(Resource::Instances, "instances", ReadOnly("vec4u"));
const METADATA: Binding = private(Resource::Metadata, "metadata", ReadOnly("u32"));
const ATOMICS: Binding = private(Resource::Atomics, "atomics", ReadWrite("atomic<u32>"));
const PARTICLES: Binding = private(Resource::Particles, "particles", ReadOnly("vec4u"));
const INSTANCE_INDICES: Binding = private(Resource::InstanceIndices, "instance_indices", ReadOnly("u32"));
const EVENTS: Binding = private(Resource::Events, "events", ReadWrite("vec4u"));
const INTERACTION_DATA: Binding = private(Resource::InteractionData, "interaction_data", ReadWrite("vec4u"));
const SCRATCH: Binding = private(Resource::Scratch, "scratch", ReadWrite("atomic<u32>"));
const DRAW_LISTS: Binding = private(Resource::DrawLists, "draw_lists", ReadWrite("u32"));
const DRAW: Binding = private(Resource::Draw, "draw", Uniform("DrawParams"));
// A vertex stage cannot bind a writable buffer, so a render module declares these two buffers twice.
const READ_ONLY_ATOMICS: Binding = private(Resource::Atomics, "read_only_atomics", ReadOnly("u32"));
const READ_ONLY_DRAW_LISTS: Binding = private(Resource::DrawLists, "read_only_draw_lists", ReadOnly("u32"));

const SAMPLER: Binding = public(Resource::Sampler, "texture_sampler", BindingKind::Sampler);
const VIEW: Binding = public(Resource::View, "view", Uniform("View"));
const SPLAT_TILES: Binding = private(Resource::SplatTiles, "splat_tiles", ReadWrite("atomic<u32>"));

const KERNEL: &[Binding] = &[EFFECT, VALUES, DATA, LAYER];
const READ_ONLY_POOL: &[Binding] = &[INSTANCES, METADATA, PARTICLES, INSTANCE_INDICES];
const RENDERER: &[Binding] = &[
    DRAW,
    SAMPLER,
    public(Resource::Texture0, "texture_0", FilterableTexture),
    public(Resource::Texture1, "texture_1", FilterableTexture),
    public(Resource::Texture2, "texture_2", FilterableTexture),
    public(Resource::Texture3, "texture_3", FilterableTexture),
    public(Resource::Texture4, "texture_4", FilterableTexture),
    public(Resource::Texture5, "texture_5", FilterableTexture),
];
const SCENE: &[Binding] = &[
    VIEW,
    public(Resource::PointLights, "point_lights", Uniform("PointLights")),
    public(Resource::SceneDepth, "scene_depth", UnfilterableTexture),
    public(Resource::SceneColor, "scene_color", FilterableTexture),
];

impl BindGroup {
    pub const ALL: [Self; 17] = [
        Self::Schedule,
        Self::Step,
        Self::Inspect,
        Self::ListParticles,
        Self::Draw,
        Self::Splat,
        Self::Scan,
        Self::RadixSort,
        Self::SpatialHash,
        Self::Fluid,
        Self::Occupancy,
        Self::OriginShift,
        Self::SplatResolve,
        Self::LiquidSurface,
        Self::Observer,
        Self::View,
        Self::SplatView,
    ];

    /// Returns its `@group` number.
    pub fn index(self) -> u32 {
        matches!(self, Self::Observer | Self::View | Self::SplatView).into()
    }

    pub fn stages(self) -> Stages {
        match self {
            Self::Draw | Self::SplatResolve | Self::LiquidSurface => Stages::Render,
            Self::View => Stages::All,
            _ => Stages::Compute,
        }
    }

    pub fn bindings(self) -> Vec<Binding> {
        match self {
            Self::Schedule => [KERNEL, &[writable(INSTANCES), writable(METADATA), ATOMICS, EVENTS]].concat(),
            Self::Step => [
                KERNEL,
                &[INSTANCES, METADATA, ATOMICS, EVENTS, INTERACTION_DATA],
                &[writable(PARTICLES), writable(INSTANCE_INDICES)],
            ]
            .concat(),
            Self::Inspect => [
                KERNEL,
                READ_ONLY_POOL,
                &[
                    READ_ONLY_ATOMICS,
                    private(Resource::Inspect, "inspect", Uniform("InspectParams")),
                    private(
                        Resource::InspectedParticles,
                        "inspected_particles",
                        ReadWrite("InspectedParticle"),
                    ),
                ],
            ]
            .concat(),
            Self::ListParticles => {
                [KERNEL, READ_ONLY_POOL, RENDERER, &[READ_ONLY_ATOMICS, DRAW_LISTS]].concat()
            }
            Self::Draw => {
                [KERNEL, READ_ONLY_POOL, RENDERER, &[READ_ONLY_ATOMICS, READ_ONLY_DRAW_LISTS]].concat()
            }
            Self::Splat => [KERNEL, READ_ONLY_POOL, RENDERER, &[ATOMICS]].concat(),
            Self::Scan => {
                vec![
                    private(Resource::ScanJobs, "scan_jobs", ReadOnly("ScanJob")),
                    writable(METADATA),
                    ATOMICS,
                    EVENTS,
                ]
            }
            Self::RadixSort => {
                vec![private(Resource::RadixPasses, "radix_passes", ReadOnly("RadixPass")), DRAW_LISTS]
            }
            Self::SpatialHash => {
                vec![
                    private(Resource::Grid, "grid", Uniform("GridLayout")),
                    INTERACTION_DATA,
                    writable(METADATA),
                    SCRATCH,
                ]
            }
            Self::Fluid => vec![
                private(Resource::FluidGroup, "fluid_group", Uniform("FluidGroupParams")),
                INTERACTION_DATA,
                writable(METADATA),
                SCRATCH,
                private(Resource::NeighbourLists, "neighbour_lists", ReadWrite("vec4u")),
            ],
            Self::Occupancy => vec![LAYER, METADATA, ATOMICS, INSTANCE_INDICES],
            Self::OriginShift => vec![
                private(Resource::OriginShift, "origin_shift", Uniform("OriginShift")),
                private(Resource::ShiftedVectors, "shifted_vectors", ReadWrite("vec4u")),
            ],
            Self::SplatResolve => vec![
                VIEW,
                private(Resource::SplatSums, "splat_sums", ReadWrite("vec4u")),
                Binding { kind: ReadOnly("u32"), ..SPLAT_TILES },
            ],
            Self::LiquidSurface => vec![
                private(Resource::LiquidFronts, "liquid_fronts", IntegerTexture),
                private(Resource::LiquidSmoothed, "liquid_smoothed", IntegerTexture),
                private(Resource::LiquidThickness, "liquid_thickness", FilterableTexture),
                SAMPLER,
            ],
            Self::Observer => vec![
                public(Resource::Observer, "observer", Uniform("Observer")),
                public(Resource::ObserverDepth, "observer_depth", UnfilterableTexture),
                public(Resource::Game, "game", Uniform("Game")),
            ],
            Self::View => SCENE.into(),
            Self::SplatView => [
                SCENE,
                &[
                    private(Resource::TestedDepth, "tested_depth", UnfilterableTexture),
                    private(Resource::SplatSums, "splat_sums", ReadWrite("atomic<u32>")),
                    SPLAT_TILES,
                ],
            ]
            .concat(),
        }
    }
}
