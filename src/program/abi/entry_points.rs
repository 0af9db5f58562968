//! Every entry point of the runtime's shaders, with its module and its bind groups.

use super::bindings::BindGroup;

/// A shader module that contains no effect code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuiltinModule {
    Scan,
    RadixSort,
    SpatialHash,
    Fluid,
    Occupancy,
    OriginShift,
    SplatResolve,
    LiquidSurface,
}

impl BuiltinModule {
    pub const ALL: [Self; 8] = [
        Self::Scan,
        Self::RadixSort,
        Self::SpatialHash,
        Self::Fluid,
        Self::Occupancy,
        Self::OriginShift,
        Self::SplatResolve,
        Self::LiquidSurface,
    ];
}

/// Where an entry point is, and what it binds.
#[derive(Clone, Copy, Debug)]
pub struct EntryPoint {
    /// The name of the function in the shader source, before the linker adds the private prefix.
    pub name: &'static str,
    /// `None` if it is linked with effect code.
    pub module: Option<BuiltinModule>,
    pub bind_groups: &'static [BindGroup],
}

/// Declares an enum of entry points, with its `ALL` list and its `describe` method.
macro_rules! declare_entry_points {
    ($(#[$doc:meta])* enum $enum:ident {
        $($variant:ident: $name:literal $(in $module:ident)? [$($group:ident),*],)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $enum { $($variant,)* }

        impl $enum {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn describe(self) -> EntryPoint {
                match self {
                    $(Self::$variant => EntryPoint {
                        name: $name,
                        module: [$(Some(BuiltinModule::$module),)? None][0],
                        bind_groups: &[$(BindGroup::$group),*],
                    },)*
                }
            }
        }
    };
}

declare_entry_points! {
    /// A compute shader.
    enum ComputeEntry {
        Schedule: "schedule_rows" [Schedule],
        DispatchNamedEvents: "dispatch_named_events" [Schedule],
        Step: "step_particles" [Step, Observer],
        WriteGridInput: "write_grid_input" [Step, Observer],
        PrepareFluidRound: "prepare_fluid_round" [Step, Observer],
        Inspect: "inspect_particles" [Inspect],
        ListParticles: "list_particles" [ListParticles, View],
        ListLights: "list_lights" [ListParticles],
        MeasureBounds: "measure_bounds" [Splat, View],
        Splat: "splat_particles" [Splat, SplatView],

        CountMaskBits: "count_mask_bits" in Scan [Scan],
        ComputePrefixSums: "compute_prefix_sums" in Scan [Scan],
        ListLargeSprites: "list_large_sprites" in Scan [Scan],
        OrderEvents: "order_events" in Scan [Scan],
        FindActiveRange: "find_active_range" in Scan [Scan],
        CountAlive: "count_alive" in Scan [Scan],

        SortShortLists: "sort_short_lists" in RadixSort [RadixSort],
        CountDigits: "count_digits" in RadixSort [RadixSort],
        SumDigitCounts: "sum_digit_counts" in RadixSort [RadixSort],
        ScatterItems: "scatter_items" in RadixSort [RadixSort],
        FinishLists: "finish_lists" in RadixSort [RadixSort],

        CountBuckets: "count_buckets" in SpatialHash [SpatialHash],
        AllocateBuckets: "allocate_buckets" in SpatialHash [SpatialHash],
        ScatterToBuckets: "scatter_to_buckets" in SpatialHash [SpatialHash],
        OrderBuckets: "order_buckets" in SpatialHash [SpatialHash],

        FindNeighbours: "find_neighbours" in Fluid [Fluid],
        ComputeDensity: "compute_density" in Fluid [Fluid],
        ComputePressure: "compute_pressure" in Fluid [Fluid],
        IntegrateFluid: "integrate_fluid" in Fluid [Fluid],
        ApplyBodyImpulses: "apply_body_impulses" in Fluid [Fluid],

        CountOccupancy: "count_occupancy" in Occupancy [Occupancy],
        ShiftOrigin: "shift_origin" in OriginShift [OriginShift],
    }
}

declare_entry_points! {
    /// A fragment shader. [`RenderEntry::vertex_name`] gives its vertex shader.
    enum RenderEntry {
        Shade: "fragment_main" [Draw, View],
        CountOverdraw: "count_overdraw" [Draw, View],
        DropletFront: "write_droplet_front" [Draw, View],
        DropletThickness: "write_droplet_thickness" [Draw, View],
        SmoothLiquid: "smooth_liquid" in LiquidSurface [LiquidSurface, View],
        ShadeLiquid: "shade_liquid" in LiquidSurface [LiquidSurface, View],
        ShadeLiquidWithDepth: "shade_liquid_with_depth" in LiquidSurface [LiquidSurface, View],
        ResolveSplats: "resolve_splats" in SplatResolve [SplatResolve],
    }
}

impl RenderEntry {
    /// Returns the name of the vertex shader, before the linker adds the private prefix.
    pub fn vertex_name(self) -> &'static str {
        if self == Self::DropletThickness { "vertex_thickness" } else { "vertex_main" }
    }
}
