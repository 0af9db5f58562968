//! Beam
//!
//! Draws a strip from each particle to a point, as wide as its size: straight, arched or jagged.
//!
//! @shows end
//! @role renderer
//! @search draw render output laser lightning bolt arc tether line between

struct Beam {
    /// The particles to draw.
    particles: Live,
    /// Where it ends.
    /// @default Vec3(0, 1, 0)
    /// @unit m
    /// @slider -10 10
    end: vec3f,
    /// The end is counted from the particle, and not from the effect's origin.
    /// @default Bool(false)
    from_particle: bool,
    /// How much of the way it has got.
    /// @default Float(1)
    /// @slider 0 1
    /// @limits 0 1
    reach: f32,
    /// How far its middle is pulled aside.
    /// @default Vec3(0, 0, 0)
    /// @unit m
    /// @slider -5 5
    arch: vec3f,
    /// How far it strays, as a share of its length.
    /// @default Float(0)
    /// @slider 0 0.3
    /// @limits 0
    jaggedness: f32,
    /// How often it takes a new shape.
    /// @default Float(0)
    /// @unit /s
    /// @slider 0 30
    /// @limits 0
    flicker: f32,
    /// Multiplies the width, from the particle to the end.
    /// @default Curve([(0, 1), (1, 1)])
    width_along: Curve,
    /// Multiplies the colour along the same way.
    /// @default Gradient([(0, (1, 1, 1, 1)), (1, (1, 1, 1, 1))])
    color_along: Gradient,
    /// The length after which the texture repeats. At 0 it is stretched over the whole. Its X runs
    /// along the strip.
    /// @default Float(0)
    /// @unit m
    /// @slider 0 5
    /// @limits 0
    tile_length: f32,
    /// What it faces. With none, the camera.
    /// @default Vec3(0, 0, 0)
    /// @slider -1 1
    normal: vec3f,
    /// How many pieces it is drawn in.
    /// @default Float(32)
    /// @slider 1 128
    /// @limits 1 1024
    /// @fixed
    detail: f32,
    /// @salt
    salt: u32,
}

// Returns a sum of octaves of piecewise-linear noise. It is zero at `fraction` 0 and 1.
fn beam_compute_displacement(fraction: f32, salt: u32) -> vec3f {
    var displacement = vec3f();
    var segment_count = 4.0;
    for (var octave = 0u; octave < 4u; octave++) {
        let segment = u32(fraction * segment_count);
        let seed = hash(salt + octave);
        let start_offset = (random3(hash(seed + segment)) - 0.5) * f32(segment != 0u && f32(segment) < segment_count);
        let end_offset = (random3(hash(seed + segment + 1u)) - 0.5) * f32(f32(segment + 1u) < segment_count);
        displacement += mix(start_offset, end_offset, fract(fraction * segment_count)) * pow(4.0 / segment_count, 0.8);
        segment_count *= 2.0 + f32(octave & 1u);
    }
    return 2.0 * displacement;
}

fn beam(node: Beam) -> Strip {
    let space = effect_in_world();
    let span = select(point_from(space, node.end) - position, vector_from(space, node.end), node.from_particle);
    let fraction = strip_along * node.reach;
    var point = position + span * fraction + vector_from(space, node.arch) * 4.0 * fraction * (1.0 - fraction);
    if node.jaggedness > 0.0 {
        let displacement = beam_compute_displacement(fraction, hash(node.salt + u32(age * node.flicker)));
        let direction = direction_or(span, UP);
        point += (displacement - direction * dot(displacement, direction)) * node.jaggedness * length(span);
    }
    let width = size * sample_curve(node.width_along, strip_along);
    return Strip(point, width, sample_gradient(node.color_along, strip_along), node.tile_length * space.scale, rotate(space.rotation, node.normal));
}
