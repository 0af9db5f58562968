// The current particle. Each attribute is a separate variable, so that the compiler can find those that a node
// accesses and store no others. Vectors are in the layer's space.

var<private> position: vec3f;
var<private> velocity: vec3f;
// The mean velocity over the last step. Drawing interpolates along it.
var<private> drift: vec3f;
var<private> id: u32;
var<private> age: f32;
var<private> lifetime: f32;
var<private> size: f32;
var<private> color: vec4f;
var<private> mass: f32;
var<private> scale: vec3f;
// In degrees, and in degrees per second.
var<private> rotation: vec3f;
var<private> spin: vec3f;
// Of the emitter's shape, at the particle's birth position.
var<private> shape_normal: vec3f;
var<private> shape_uv: vec2f;
var<private> shape_color: vec4f;
// Identifies a ribbon within one instance.
var<private> strand: vec2f;
// For a fluid: its density in kg/m³, and its number of neighbours.
var<private> density: f32;
var<private> neighbours: f32;
// For a fluid: the recent speed of its neighbours relative to it, in m/s.
var<private> churn: f32;
// For a fluid: the part of its compression that has an external cause, and produces no pressure.
var<private> slack: f32;

// A node kills the particle by clearing `alive`, or shortens its life by adding seconds to `life_lost`.
var<private> alive: bool;
var<private> life_lost: f32;

// Returns the age as a fraction of the lifetime, from 0 to 1. It is 0 for an endless lifetime.
fn life_fraction() -> f32 {
    return select(saturate(age / max(lifetime, 1e-9)), 0.0, lifetime >= ENDLESS);
}
