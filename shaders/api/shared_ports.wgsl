// The ports that every node of a role has, in addition to its own.

struct ShapePorts {
    /// Where it is.
    /// @default Vec3(0, 0, 0)
    /// @unit m
    /// @slider -10 10
    center: vec3f,
    /// How it is turned: about X, then Y, then Z.
    /// @default Vec3(0, 0, 0)
    /// @unit °
    /// @slider -180 180
    /// @angles
    rotation: vec4f,
}

struct ForcePorts {
    /// Confines the force to a shape.
    region: Shape,
    /// How far beyond the region the force takes to fade away.
    /// @default Float(0)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    /// @section Region
    falloff: f32,
    /// Acts outside the region instead.
    /// @default Bool(false)
    outside: bool,
    /// It is off while the effect's Level of Detail is under this.
    /// @default Float(0)
    /// @slider 0 1
    /// @limits 0 1
    /// @fixed
    /// @section Detail
    least_detail: f32,
}

struct ColliderPorts {
    /// The share of its speed that a particle keeps in a bounce.
    /// @default Float(0)
    /// @slider 0 1
    /// @limits 0
    restitution: f32,
    /// How much the surface grips: the coefficient of sliding friction.
    /// @default Float(0)
    /// @slider 0 1
    /// @limits 0
    friction: f32,
    /// How much bounces scatter.
    /// @default Float(0)
    /// @slider 0 1
    /// @limits 0 1
    roughness: f32,
    /// The share of its lifetime that a particle loses in each impact.
    /// @default Float(0)
    /// @slider 0 1
    /// @limits 0 1
    /// @bounds kills
    life_lost: f32,
    /// Particles stay where they hit, and ride along.
    /// @default Bool(false)
    stick: bool,
    /// Particles die where they hit.
    /// @default Bool(false)
    /// @bounds kills_on_impact
    kill: bool,
    /// Free particles and fluids pass through it while the effect's Level of Detail is under this.
    /// @default Float(0)
    /// @slider 0 1
    /// @limits 0 1
    /// @fixed
    /// @section Detail
    least_detail: f32,
}

struct EventPorts {
    /// How many particles, or copies of a sub-system, it spawns each time.
    /// @default Int(1)
    /// @slider 1 500
    /// @limits 0 1e7
    /// @bounds births_per_event
    count: u32,
    /// The chance that it fires each time.
    /// @default Float(1)
    /// @slider 0 1
    /// @limits 0 1
    probability: f32,
}

struct RendererPorts {
    /// How it mixes with what is behind: alpha covers, additive glows, premultiplied does both,
    /// opaque hides, and cutout hides where it is opaque enough.
    /// @choices alpha additive premultiplied opaque cutout
    blend: u32,
    /// A built-in picture, a plain square (none), or a PNG, JPEG, TGA or EXR file.
    texture: Texture,
    /// The last of a chain of material nodes, which work on each pixel.
    material: Materials,
    /// Renderers with a higher order draw over those with a lower one. Opaque ones go first.
    /// @default Float(0)
    /// @slider -10 10
    /// @fixed
    /// @section Order and edges
    order: f32,
    /// Which of its particles are in front, where the blend is alpha or premultiplied.
    /// @choices depth newest_in_front oldest_in_front none
    sort: u32,
    /// Anything thinner is widened to this and dimmed to match, so that it does not shimmer.
    /// @default Float(1)
    /// @unit px
    /// @slider 0 4
    /// @limits 0 64
    min_pixels: f32,
    /// The opacity under which a cutout is not drawn.
    /// @default Float(0.5)
    /// @slider 0 1
    /// @fixed
    cutoff: f32,
    /// The columns of a flipbook. A built-in one knows its own.
    /// @default Int(1)
    /// @slider 1 16
    /// @limits 1 1024
    /// @fixed
    /// @section Flipbook
    columns: u32,
    /// The rows of a flipbook.
    /// @default Int(1)
    /// @slider 1 16
    /// @limits 1 1024
    /// @fixed
    rows: u32,
    /// How many of its cells are frames. At 0 all are.
    /// @default Int(0)
    /// @slider 0 64
    frames: u32,
    /// Whether a flipbook plays once through each life, loops at a rate, or gives each particle one cell.
    /// @choices over_life at_a_rate random_cell
    flipbook: u32,
    /// How fast a flipbook loops.
    /// @default Float(30)
    /// @unit /s
    /// @slider 0 60
    /// @limits 0
    frame_rate: f32,
    /// Each particle starts its loop at a frame of its own.
    /// @default Bool(false)
    random_start: bool,
    /// Fades each frame into the next.
    /// @default Bool(false)
    blend_frames: bool,
    /// Keeps the texture's pixels square when it is enlarged.
    /// @default Bool(false)
    /// @fixed
    pixelated: bool,
}

// The material of the collider that is being tested for a contact.
var<private> material: Material;

fn use_material(ports: ColliderPorts) {
    material = Material(ports.restitution, ports.friction, ports.roughness, ports.life_lost, ports.stick, ports.kill);
}
