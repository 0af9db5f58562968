// A random value is a hash of the particle's `key` and of a salt for its purpose, so it can be computed again
// instead of being stored.

var<private> key: u32;

// Uses Chris Wellons's "lowbias32" constants.
fn hash(value: u32) -> u32 {
    var x = value;
    x = (x ^ (x >> 16u)) * 0x7feb352du;
    x = (x ^ (x >> 15u)) * 0x846ca68bu;
    return x ^ (x >> 16u);
}

// Returns a uniform value in [0, 1).
fn random(salt: u32) -> f32 {
    return f32(hash(key ^ salt) >> 8u) / 16777216.0;
}

fn random2(salt: u32) -> vec2f {
    return vec2f(random(salt), random(salt + 0x9e3779b9u));
}

fn random3(salt: u32) -> vec3f {
    return vec3f(random2(salt), random(salt + 0x3c6ef372u));
}

fn random4(salt: u32) -> vec4f {
    return vec4f(random3(salt), random(salt + 0xdaa66d2bu));
}

fn random_direction(salt: u32) -> vec3f {
    let random_sample = random2(salt);
    return on_sphere(2.0 * random_sample.x - 1.0, random_sample.y);
}

// Returns a uniform integer from `a` to `b`, both included.
fn random_whole(a: u32, b: u32, salt: u32) -> u32 {
    let span = max(a, b) - min(a, b);
    return min(a, b) + min(u32(random(salt) * f32(span + 1u)), span);
}
