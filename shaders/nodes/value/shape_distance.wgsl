//! Distance to Shape
//!
//! How far the particle is from a shape; negative inside it.
//!
//! @role value
//! @search sdf proximity inside near

struct ShapeDistance {
    /// The shape.
    shape: Shape,
}

fn shape_distance_value(node: ShapeDistance) -> f32 {
    return min(surface_of(node.shape, position).distance, ENDLESS);
}
