//! Prop
//!
//! A solid thing in the scene, which is drawn: still, moved by its ports, or falling freely. Wire its
//! collider to whatever should hit it. Its one particle raises events and carries sub-systems.
//!
//! @shows mesh motion
//! @fresh center Vec3(0, 0.5, 0)
//! @role prop
//! @births single
//! @outline box
//! @search scene object obstacle wall crate box model mesh static animated dynamic collider

struct Prop {
    /// For a dynamic prop: what pushes it.
    forces: Forces,
    /// For a dynamic prop: what it hits, beside rigid bodies and other dynamic props.
    colliders: Colliders,
    /// A built-in shape, 1 m across, or an OBJ or glTF file.
    mesh: Model,
    /// A placed prop is where its ports say, and nothing moves it. A dynamic one starts there, and is
    /// a rigid body in the form of its convex hull.
    /// @choices placed dynamic
    motion: u32,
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
    /// Stretches the model along each axis.
    /// @default Vec3(1, 1, 1)
    /// @slider 0 10
    /// @limits 0
    size: vec3f,
    /// Multiplies the model's own colours.
    /// @default Color(0.4, 0.4, 0.42, 1)
    color: vec4f,
    /// How much it shines.
    /// @default Float(0.2)
    /// @slider 0 1
    /// @limits 0 1
    gloss: f32,
    /// A picture in place of the model's own.
    /// @default Choice("none")
    texture: Texture,
    /// The last of a chain of material nodes, which work on each pixel.
    material: Materials,
    /// The share of its speed that a thing keeps when it bounces off.
    /// @default Float(0.2)
    /// @slider 0 1
    /// @limits 0 1
    /// @section Physics
    restitution: f32,
    /// How much its surface grips.
    /// @default Float(0.3)
    /// @slider 0 1
    /// @limits 0
    friction: f32,
    /// For a dynamic prop: what a cubic metre of it weighs.
    /// @default Float(500)
    /// @unit kg/m³
    /// @slider 10 3000
    /// @limits 0.1 1e6
    density: f32,
    /// For a dynamic prop: its velocity at the start.
    /// @default Vec3(0, 0, 0)
    /// @unit m/s
    /// @slider -20 20
    velocity: vec3f,
    /// How long it is drawn for, and carries things. A placed one stays solid after that.
    /// @default Choice("endless")
    /// @unit s
    /// @slider 0 10
    /// @endless
    /// @sets lifetime
    lifetime: f32,
}

fn prop_births(node: Prop, memory: ptr<function, vec4u>) -> Births {
    return at_the_start(1u, 0.0, node.lifetime, memory);
}

fn prop(node: Prop) {
    position = point_from(pose, node.center);
    velocity = vector_from(pose, node.velocity);
    rotation = angles_of(node.rotation);
    size = 1.0;
    scale = node.size;
    color = node.color;
    mass = node.density * node.size.x * node.size.y * node.size.z;
}
