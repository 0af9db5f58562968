//! Rotation over Life
//!
//! Adds to each particle's rotation by a curve, from birth on the left to death on the right.
//!
//! @role over_life
//! @search turn roll angle twist

struct RotationOverLife {
    /// The particles to act on.
    particles: Live,
    /// The share of the angles through a life.
    /// @default Curve([(0, 0), (1, 1)])
    curve: Curve,
    /// The rotation where the curve is 1.
    /// @default Vec3(0, 0, 90)
    /// @unit °
    /// @slider -360 360
    angles: vec3f,
}

fn rotation_over_life(node: RotationOverLife) {
    rotation += node.angles * sample_curve(node.curve, life_fraction());
}
