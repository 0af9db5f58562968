//! Approximates the convex hull of a model for the rigid-body solver.

use std::sync::Arc;

use glam::Vec3;

use super::mesh::RenderMesh;
use crate::program::abi::{ModelHeader, ModelVertex, Record};

/// The number of sampled directions, and thus the maximum vertex count of a hull.
const DIRECTION_COUNT: usize = 64;

/// Returns the extreme point in each sampled direction: the 8 cube diagonals, and a Fibonacci spiral.
fn find_support_points(points: &[Vec3]) -> Vec<Vec3> {
    let diagonals =
        (0..8).map(|bits| Vec3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 })));
    let spiral = (0..DIRECTION_COUNT - 8).map(|index| {
        let height = 1.0 - 2.0 * index as f32 / (DIRECTION_COUNT - 9) as f32;
        let (sine, cosine) = (2.399_963 * index as f32).sin_cos();
        Vec3::new(cosine, 0.0, sine) * (1.0 - height * height).max(0.0).sqrt() + Vec3::Y * height
    });
    let extent = points.iter().fold(Vec3::MIN, |max, &point| max.max(point))
        - points.iter().fold(Vec3::MAX, |min, &point| min.min(point));
    let mut vertices = Vec::new();
    for direction in diagonals.chain(spiral).map(|direction| direction / extent.max(Vec3::splat(1e-9))) {
        let support = points.iter().copied().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
        vertices.extend(support.filter(|vertex| !vertices.contains(vertex)));
    }
    vertices
}

/// Returns the hull vertices of `mesh`. If `fit` is true, they are centred and scaled to a largest extent of
/// 1.
pub fn compute_hull(mesh: &RenderMesh, fit: bool) -> Arc<[Vec3]> {
    let unchanged = ModelHeader { center: Vec3::ZERO, longest_side: 1.0 };
    let header = if fit { ModelHeader::read(&mesh.vertices) } else { unchanged };
    let vertex_count = mesh.indices.iter().max().map_or(0, |&index| index as usize + 1);
    let vertices =
        mesh.vertices[ModelHeader::VECTOR_COUNT as usize..].chunks(ModelVertex::VECTOR_COUNT as usize);
    let points: Vec<_> = vertices
        .take(vertex_count)
        .map(|vectors| (ModelVertex::read(vectors).position - header.center) / header.longest_side)
        .collect();
    find_support_points(&points).into()
}
