// The argument and result types of nodes. A member of one of the first types in a node's struct is a port.

struct Spawns { index: u32 }
// `changes` is true if its dimensions can change with time.
struct Shape { index: u32, changes: bool }
struct Newborn { index: u32 }
struct Live { index: u32 }
struct Forces { index: u32 }
struct Colliders { index: u32 }

struct Curve { first: u32 }
struct Gradient { first: u32 }
struct Materials { index: u32 }
// `grid` is the numbers of columns and rows of a built-in flipbook.
struct Texture { index: u32, grid: vec2f }
struct Model { first: u32 }
struct Picture { first: u32 }
struct Mesh { first: u32 }
struct Field { first: u32 }
struct EventName { index: u32 }
struct InnerEffect { index: u32 }
struct Cues { index: u32 }

const NO_SHAPE = 0u;
const SOFT_DOT = 100u;
const NO_TEXTURE = 101u;
const NO_NAME = 0xffffffffu;

// The instance's pose in the layer's space, at the end of the step and at its start.
var<private> pose: Pose;
var<private> previous_pose: Pose;
// The pose of the layer's space in the world. For a local layer it is the instance's pose.
var<private> layer_space: Pose;
// The moments at which the instance is at `previous_pose` and at `pose`. A sub-system instance can start or stop
// within a step.
var<private> moves_between: vec2f;

// Returns the fraction of the motion from `previous_pose` to `pose` that remains at the current moment.
fn way_to_go() -> f32 {
    return max(moves_between.y - moment, 0.0) / max(moves_between.y - moves_between.x, 1e-6);
}

// Births within one step, evenly spaced in time. Ages are in steps, at the end of the step.
struct Births {
    count: u32,
    first_age: f32,
    spacing: f32,
}

// Returns the births of a stream of `rate / cost` per step, between the fractions `start` and `end` of the step.
// `credit` accumulates in fixed point, as a whole part and a fraction, so that rounding error does not grow.
fn earn_births(credit: ptr<function, vec4u>, rate: f32, cost: u32, start: f32, end: f32) -> Births {
    if end <= start || rate <= 0.0 {
        return Births();
    }
    // Inexact values are rounded up, so that a birth that is due at the end of a step is in that step.
    var earned = min(rate, 1e9) * min(end - start + 1e-4, 1.0);
    if fract(earned) > 0.0 {
        earned = bitcast<f32>(bitcast<u32>(earned) + 1u);
    }
    let previous = (*credit).xy;
    let fraction = previous.y + u32(ceil(fract(earned) * 4294967296.0));
    let whole = previous.x + u32(earned) + u32(fraction < previous.y);
    *credit = vec4u(whole % cost, fraction, 0u, 0u);

    let shortfall = f32(cost - previous.x) - f32(previous.y) / 4294967296.0;
    return Births(whole / cost, 1.0 - start - shortfall / rate, f32(cost) / rate);
}

// The source of a newborn: its instance, or the particle that emitted an event. The newborn has index `nth` among
// `together` simultaneous births. In a stream, `together` is 0.
struct Origin {
    position: vec3f,
    velocity: vec3f,
    normal: vec3f,
    speed: f32,
    is_event: bool,
    nth: u32,
    together: u32,
}

var<private> origin: Origin;
// The same for all the children that one event node spawns from one particle.
var<private> parent_mark: vec2f;

// Returns the direction of the Y axis of a newborn's space, for the `align` choices none, normal and velocity.
fn origin_aim(align: u32) -> vec3f {
    return origin.normal * f32(align == 1u) + origin.velocity * f32(align == 2u);
}

// Returns the further rotation of a newborn's space: the parent's for the last `align` choice, and otherwise none.
fn origin_turn(align: u32, parent_rotation: vec4f) -> vec4f {
    return select(IDENTITY.rotation, quaternion(parent_rotation.xyz), align == 3u);
}

// The placement of a sub-system in its parent scope. `delay` is in steps.
struct Placing {
    pose: Pose,
    tint: vec4f,
    delay: f32,
    seed_offset: u32,
    same_seed: bool,
    aim: vec3f,
    turn: vec4f,
    follows: bool,
}

struct Waypoint {
    position: vec3f,
    velocity: vec3f,
    moment: f32,
}

// The particle's state at the start of its step, or at its birth.
var<private> setting_out: Waypoint;
var<private> is_newborn: bool;
// A node that teleports the particle sets this, so that no trail joins the two positions.
var<private> was_moved: bool;

// The last occurrence of an event. Earlier ones in the step are `stride` apart in space, and `interval` of a step
// apart in time. It starts as the particle's current state.
struct Event {
    position: vec3f,
    velocity: vec3f,
    moment: f32,
    normal: vec3f,
    speed: f32,
    stride: vec3f,
    interval: f32,
}

var<private> event: Event;
// The fastest impact of the step. Its speed is 0 if there was none.
var<private> impact: Event;

// Moves `event` to `fraction` of the particle's step.
fn place_event(fraction: f32) {
    event.position = mix(setting_out.position, position, fraction);
    event.velocity = mix(setting_out.velocity, velocity, fraction);
    event.moment = mix(setting_out.moment, moment, fraction);
    event.speed = length(event.velocity);
}

// Adds `earned` occurrences to `credit`, spaces the whole ones evenly through the step, and returns their number.
fn repeat_event(credit: ptr<function, f32>, earned: f32) -> u32 {
    let count = floor(*credit + earned + 1e-4);
    *credit += earned - count;
    let spacing = 1.0 / max(earned, 1e-9);
    place_event(saturate(1.0 - *credit * spacing));
    event.stride = (position - setting_out.position) * min(spacing, 1.0);
    event.interval = (moment - setting_out.moment) * min(spacing, 1.0);
    return u32(count);
}

// Returns the fraction of the step at which the particle's age reached `seconds`, or `MISS`. Ages are compared in
// steps, where the end of one step is exactly the start of the next.
fn reached_age(seconds: f32) -> f32 {
    let now = in_steps(age);
    let before = now - in_steps(step_time);
    let due = max(in_steps(seconds), 1e-3) - 3.7e-4;
    return select(MISS, saturate((in_steps(seconds) - before) / max(now - before, 1e-9)), before < due && due <= now);
}

struct ShapePoint {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    color: vec4f,
}

// The signed distance to a shape, negative inside, and its gradient. For the distance `trust` along `heading`, the
// shape is behind the plane that those two define. For a convex shape `trust` is `ENDLESS`.
struct Surface {
    distance: f32,
    normal: vec3f,
    trust: f32,
}

// A collision shape for rigid bodies, centred on its own origin. `kind` gives the meaning of `measures`:
//   FORM_BALL, FORM_DOME: the radius.
//   FORM_BOX: the half extents.
//   FORM_HALF_SPACE: the normal.
//   FORM_CAPSULE: the X and Y of one end of its axis, and the radius.
//   FORM_FRUSTUM: the base radius, half the height, and the top radius.
//   FORM_DISC: the radii along X and Z, in those components.
//   FORM_TORUS: the major and minor radii.
//   FORM_RING: the outer and inner radii, and the fraction of a turn.
//   FORM_TRIANGLES, FORM_HULL: the scale of `mesh`, or of the convex hull of the layer's model.
struct Form {
    kind: u32,
    measures: vec3f,
    mesh: u32,
}

// The particle's direction of motion, in the space of the shape that it is swept against.
var<private> heading: vec3f;

// The acceleration is `acceleration - damping * velocity`. Damping is separate so that it can be integrated
// exactly, and is stable at any strength. `flow` moves the particle in addition to its velocity, and `restraint` is
// the fraction of that velocity that does not move it.
struct Force {
    acceleration: vec3f,
    damping: f32,
    flow: vec3f,
    restraint: f32,
}

fn add_forces(a: Force, b: Force) -> Force {
    return Force(a.acceleration + b.acceleration, a.damping + b.damping, a.flow + b.flow, a.restraint + b.restraint * (1.0 - a.restraint));
}

fn accelerate(acceleration: vec3f, damping: f32) -> Force {
    return Force(acceleration, damping, vec3f(), 0.0);
}

fn carry(flow: vec3f) -> Force {
    return Force(vec3f(), 0.0, flow, 0.0);
}

// The integration interval in seconds, if the integrator evaluates forces only at its start. Otherwise 0.
var<private> blind_time: f32;

// Rotates the velocity about `axis`, whose length is in radians per second. A plain cross product would increase
// the speed over `blind_time`, so it is corrected to conserve the speed.
fn steer(axis: vec3f) -> Force {
    let half_rotation = axis * (0.5 * blind_time);
    let sideways = cross(axis, velocity);
    return accelerate((sideways + cross(half_rotation, sideways)) / (1.0 + dot(half_rotation, half_rotation)), 0.0);
}

fn per_mass() -> f32 {
    return 1.0 / max(mass, 1e-6);
}

// Returns the effect of `force`, in newtons in the instance's space.
fn push(force: vec3f) -> Force {
    return accelerate(vector_from(pose, force) * per_mass(), 0.0);
}

// Returns a linear drag towards `target_velocity`, which is in the instance's space.
fn sweep_along(target_velocity: vec3f, drag: f32) -> Force {
    return accelerate(vector_from(pose, target_velocity) * drag * per_mass(), drag * per_mass());
}

fn local_position() -> vec3f {
    return point_into(pose, position);
}

// The result of an integration step, in addition to the new `velocity`.
struct Stride {
    path: vec3f,
    // The velocity at the start of the path, and the flow's contribution to the motion.
    setting_out: vec3f,
    flow: vec3f,
}

// The collision response of a surface.
struct Material {
    restitution: f32,
    friction: f32,
    roughness: f32,
    life_lost: f32,
    stick: bool,
    kill: bool,
}

// The first contact along a path, with the collider's velocity there. A `fraction` above 1 is a miss.
struct Contact {
    fraction: f32,
    surface: Surface,
    velocity: vec3f,
    material: Material,
}

const MISS = 2.0;
// Particles rest at this distance from a surface, so that rounding never puts them behind it.
const SKIN = 1e-4;

fn no_contact() -> Contact {
    return Contact(MISS, Surface(), vec3f(), Material());
}

fn earlier_contact(a: Contact, b: Contact) -> Contact {
    if b.fraction < a.fraction {
        return b;
    }
    return a;
}
