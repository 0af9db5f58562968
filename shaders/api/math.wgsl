const PI = 3.14159265;
const UP = vec3f(0.0, 1.0, 0.0);

fn direction_or(vector: vec3f, fallback: vec3f) -> vec3f {
    let squared = dot(vector, vector);
    return select(fallback, vector * inverseSqrt(max(squared, 1e-30)), squared > 1e-30);
}

// Returns the cosine and sine of an angle in turns. WGSL guarantees their accuracy only from -π to π.
fn circle(turns: f32) -> vec2f {
    let angle = 2.0 * PI * (turns - round(turns));
    return vec2f(cos(angle), sin(angle));
}

// Returns the angle of `direction` in radians. WGSL does not guarantee `atan2` where either argument is 0.
fn angle_of(direction: vec2f) -> f32 {
    let safe = select(direction, vec2f(1e-18), abs(direction) < vec2f(1e-18));
    return atan2(safe.y, safe.x);
}

// Returns the unit vector with Y `height`, at `turns` around the Y axis. Uniform arguments are uniform by area.
fn on_sphere(height: f32, turns: f32) -> vec3f {
    let radial = circle(turns) * sqrt(max(1.0 - height * height, 0.0));
    return vec3f(radial.x, height, radial.y);
}

// Returns an orthonormal basis whose Y axis is the unit vector `up`.
fn axes_around(up: vec3f) -> mat3x3f {
    let across = direction_or(cross(up, vec3f(0.0, 0.0, 1.0)), vec3f(1.0, 0.0, 0.0));
    return mat3x3f(across, up, cross(across, up));
}

const IDENTITY = Pose(vec3f(), 1.0, vec4f(0.0, 0.0, 0.0, 1.0));

// Returns the rotation by `degrees` about X, then Y, then Z.
fn quaternion(degrees: vec3f) -> vec4f {
    let x = circle(degrees.x / 720.0);
    let y = circle(degrees.y / 720.0);
    let z = circle(degrees.z / 720.0);
    return turn_after(vec4f(0.0, 0.0, z.yx), turn_after(vec4f(0.0, y.y, 0.0, y.x), vec4f(x.y, 0.0, 0.0, x.x)));
}

// The inverse of `quaternion`. It uses sums and differences of half angles, which stay exact at the poles.
fn angles_of(orientation: vec4f) -> vec3f {
    let sum_vector = vec2f(orientation.w - orientation.y, orientation.x + orientation.z);
    let difference_vector = vec2f(orientation.w + orientation.y, orientation.x - orientation.z);
    let lengths = vec2f(length(sum_vector), length(difference_vector));
    // At a pole one of the two is zero, and X takes the whole rotation.
    let sum = select(sum_vector, difference_vector, lengths.x < 1e-5);
    let difference = select(difference_vector, sum_vector, lengths.y < 1e-5);
    let half_angles = vec2f(angle_of(sum), angle_of(difference));
    let angles = degrees(vec3f(half_angles.x + half_angles.y, 2.0 * angle_of(vec2f(lengths.y + lengths.x, lengths.y - lengths.x)), half_angles.x - half_angles.y));
    return angles - 360.0 * round(angles / 360.0);
}

// Returns the rotation about `axis`, whose length is the angle in degrees.
fn turn_about(axis: vec3f) -> vec4f {
    let half = circle(length(axis) / 720.0);
    return vec4f(direction_or(axis, UP) * half.y, half.x);
}

// Returns the inverse of a unit quaternion.
fn undone(orientation: vec4f) -> vec4f {
    return vec4f(-orientation.xyz, orientation.w);
}

// Returns the rotation by `first` and then by `second`.
fn turn_after(second: vec4f, first: vec4f) -> vec4f {
    let axis = second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz);
    return vec4f(axis, second.w * first.w - dot(second.xyz, first.xyz));
}

fn rotate(orientation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(orientation.xyz, cross(orientation.xyz, vector) + orientation.w * vector);
}

fn unrotate(orientation: vec4f, vector: vec3f) -> vec3f {
    return rotate(undone(orientation), vector);
}

fn vector_from(space: Pose, vector: vec3f) -> vec3f {
    return rotate(space.rotation, vector) * space.scale;
}

fn point_from(space: Pose, point: vec3f) -> vec3f {
    return space.origin + vector_from(space, point);
}

fn vector_into(space: Pose, vector: vec3f) -> vec3f {
    return unrotate(space.rotation, vector) / max(space.scale, 1e-9);
}

fn point_into(space: Pose, point: vec3f) -> vec3f {
    return vector_into(space, point - space.origin);
}

// Returns `inner`, which is relative to `outer`, in the space that `outer` is in.
fn within_pose(outer: Pose, inner: Pose) -> Pose {
    return Pose(point_from(outer, inner.origin), outer.scale * inner.scale, turn_after(outer.rotation, inner.rotation));
}

// The inverse of `within_pose`: returns `combined` relative to `outer`.
fn pose_into(outer: Pose, combined: Pose) -> Pose {
    return Pose(point_into(outer, combined.origin), combined.scale / max(outer.scale, 1e-9), turn_after(undone(outer.rotation), combined.rotation));
}

// Returns `orientation`, rotated by the shortest arc so that its Y axis is along `aim`. A zero `aim` leaves it
// unchanged.
fn aimed(orientation: vec4f, aim: vec3f) -> vec4f {
    let up = rotate(orientation, UP);
    let halfway = direction_or(up + direction_or(aim, up), rotate(orientation, vec3f(1.0, 0.0, 0.0)));
    return select(normalize(turn_after(vec4f(cross(up, halfway), dot(up, halfway)), orientation)), orientation, all(aim == vec3f()));
}

fn same_pose(a: Pose, b: Pose) -> bool {
    return all(a.origin == b.origin) && a.scale == b.scale && all(a.rotation == b.rotation);
}

// Interpolates as a start plus a difference, so that equal poses give that pose exactly.
fn blend_poses(a: Pose, b: Pose, amount: f32) -> Pose {
    let aligned = select(b.rotation, -b.rotation, dot(a.rotation, b.rotation) < 0.0);
    let blended = normalize(a.rotation + (aligned - a.rotation) * amount);
    return Pose(
        a.origin + (b.origin - a.origin) * amount,
        max(a.scale + (b.scale - a.scale) * amount, 0.0),
        select(blended, a.rotation, all(aligned == a.rotation)),
    );
}
