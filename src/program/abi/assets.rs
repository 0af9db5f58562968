//! The layouts of baked assets and curves. Bundles store them, so a change needs a migration.

use super::reflection::declare_shared;
use super::reflection::wgsl_types::*;

declare_shared! {
    ASSET_DECLARATIONS;
    constants {
        /// A cell of a mesh shape lists the triangles within this distance of it, in cells.
        MESH_CELL_MARGIN: f32 = 0.25;
    }

    /// The start of a curve or a gradient in `values.keys`. It is followed by a [`CurveSegment`] for each segment.
    struct CurveHeader in Values {
        segment_count: f32,
        _padding: vec3u,
        first_value: vec4f,
    }

    struct CurveSegment in Values {
        start: f32,
        inverse_length: f32,
        /// The cubic's deviation from a straight line, at its start and at its end.
        coefficients: vec2f,
        end_value: vec4f,
    }

    /// It is followed by one sRGB word for each pixel.
    struct ImageHeader in Data {
        size: vec2u,
        _padding: vec2u,
    }

    /// It is followed by one vector for each point of a 3D grid, with X varying fastest.
    struct GridHeader in Data {
        point_counts: vec3u,
        _padding: u32,
        /// The position of the first point.
        origin: vec3f,
        _padding_2: u32,
        spacing: vec3f,
        _padding_3: u32,
    }

    /// It is followed by a [`ModelVertex`] for each vertex.
    struct ModelHeader in Data {
        /// Of its bounding box.
        center: vec3f,
        longest_side: f32,
    }

    struct ModelVertex in Data {
        position: vec3f,
        u: f32,
        normal: vec3f,
        v: f32,
        /// Four normalized bytes.
        color: u32,
        /// The offset of its image from the [`ModelHeader`], or 0.
        image: u32,
        _padding: vec2u,
    }

    /// The start of a mesh shape. It is followed by the cumulative area of each triangle.
    struct MeshHeader in Data {
        triangle_count: u32,
        /// The offset of the first [`MeshTriangle`] from the header.
        triangles: u32,
        interior_point_count: u32,
        /// The offset of the distance grid from the header. The interior points precede it.
        grid: u32,
    }

    struct MeshTriangle in Data {
        /// `w` is the first texture coordinate.
        position_a: vec4f,
        position_b: vec4f,
        position_c: vec4f,
        /// `w` is the second texture coordinate.
        normal_a: vec4f,
        normal_b: vec4f,
        normal_c: vec4f,
        /// Four normalized bytes for each corner.
        colors: vec3u,
        /// The offset of its image from the [`MeshHeader`], or 0.
        image: u32,
    }
}
