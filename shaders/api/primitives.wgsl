// The results of renderer nodes. All are in world space.

// A rectangle that is parallel to the screen.
struct Billboard {
    center: vec3f,
    // Its size is `extent` in metres plus `pixels`.
    extent: vec2f,
    pixels: vec2f,
    // Anticlockwise, in degrees.
    roll: f32,
    // If not zero, the top points along it, and its length is added to the height.
    stretch: vec3f,
    // The point that is at `center`, as an offset from the middle in widths and heights.
    pivot: vec2f,
}

// A rectangle with any orientation. `across` and `up` are its full width and height.
struct Card {
    center: vec3f,
    across: vec3f,
    up: vec3f,
}

// A model. `lit` is the weight of its lighting, and `gloss` the strength of its highlights.
struct Solid {
    model: Model,
    center: vec3f,
    turn: vec4f,
    scale: vec3f,
    lit: f32,
    gloss: f32,
    back_faces: bool,
}

// One point of a strip. Only a beam uses `position`.
struct Strip {
    position: vec3f,
    width: f32,
    tint: vec4f,
    // The length in metres after which its texture repeats, or 0 to stretch the texture.
    tile_length: f32,
    // The direction that it faces, or zero to face the camera.
    normal: vec3f,
}

// A particle of a liquid's surface. `color` is the transmittance of `depth` metres of the liquid.
struct Droplet {
    center: vec3f,
    radius: f32,
    // Its elongation, in both directions.
    streak: vec3f,
    volume: f32,
    color: vec3f,
    depth: f32,
    murk: f32,
    foam: f32,
    refraction: f32,
    reflection: f32,
}

// A point light.
struct Lamp {
    position: vec3f,
    range: f32,
    color: vec3f,
    radius: f32,
}

// The position of the current point along its strip, from 0 at the head to 1.
var<private> strip_along: f32;
// The unit vector from the particle towards the camera.
var<private> towards_camera: vec3f;
// The factor by which the over-life nodes and the instance's scale have changed the size.
var<private> size_factor: f32;

// Returns the instance's pose in the world, at the time that is drawn.
fn effect_in_world() -> Pose {
    return within_pose(layer_space, blend_poses(pose, previous_pose, way_to_go()));
}

// Returns a card at `center` that faces `normal` with its top along `up`, and is then rolled by `roll` degrees.
fn make_card(center: vec3f, up: vec3f, normal: vec3f, extent: vec2f, roll: f32, pivot: vec2f) -> Card {
    let roll_vector = circle(roll / 360.0);
    let right = cross(up, normal);
    let across = (right * roll_vector.x + up * roll_vector.y) * extent.x;
    let rolled_up = (up * roll_vector.x - right * roll_vector.y) * extent.y;
    return Card(center - across * pivot.x - rolled_up * pivot.y, across, rolled_up);
}
