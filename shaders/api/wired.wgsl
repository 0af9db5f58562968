// The declarations through which a node reaches what is wired to it. The compiler or a kernel defines them for each
// layer. These placeholders let a node file be validated on its own.

struct Values { keys: array<vec4f, 1> }

fn wired_sample(shape: Shape, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    return ShapePoint();
}

fn wired_surface(shape: Shape, point: vec3f) -> Surface {
    return Surface();
}

fn wired_placement(shape: Shape) -> ShapePorts {
    return ShapePorts();
}

fn wired_form(shape: Shape) -> Form {
    return Form();
}

fn total_force() -> Force {
    return Force();
}

// Returns the first contact along `path`, which lasts from the moment `since` to the current one.
fn first_contact(start: vec3f, path: vec3f, since: f32) -> Contact {
    return Contact();
}

// Calls the solver's function for its chosen integrator.
fn integrate(dt: f32) -> Stride {
    return Stride();
}

// The compiler finds the spatial queries of a node from its reads of these.
var<private> senses_near: bool;
var<private> senses_everyone: bool;
var<private> meets_bodies: bool;

fn search_within(radius: f32) {
    _ = senses_near;
}

fn search_everyone() {
    _ = senses_everyone;
}

fn next_neighbour() -> bool {
    return false;
}

fn contact_with_bodies(start: vec3f, path: vec3f, since: f32, radius: f32, tag: u32) -> Contact {
    _ = meets_bodies;
    return Contact();
}

fn instance_detail() -> f32 {
    return 1.0;
}

fn offer_wall(wall: Wall) {}

const LOCAL_SPACE = false;
const STORES_DRIFT = false;
