//! Converts the `Form`s of node files to rapier shapes.

use std::collections::HashMap;
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4, vec2};
use rapier3d::geometry::Collider;
use rapier3d::math::Pose;
use rapier3d::parry::shape::{Shape, SharedShape, TriMeshFlags};

use crate::program::abi::{
    BodyShape, FORM_BALL, FORM_BOX, FORM_CAPSULE, FORM_DISC, FORM_DOME, FORM_FRUSTUM, FORM_HALF_SPACE,
    FORM_HULL, FORM_RING, FORM_TORUS, FORM_TRIANGLES, MAX_HULL_PLANES, MeshHeader, MeshTriangle,
    ObstacleReport, Record, Vector,
};
use crate::program::{DataBlock, Program};

/// The number of segments around a surface of revolution, and along an arc of its profile.
const REVOLUTION_SEGMENTS: u32 = 48;
const ARC_SEGMENTS: u32 = 12;
/// In metres.
const MIN_THICKNESS: f32 = 1e-3;
/// The number of scaled meshes that are kept for the worlds to share.
const MAX_CACHED_MESHES: usize = 64;

#[derive(Clone)]
struct Hull {
    points: Arc<[Vec3]>,
    /// Each is a normal and a distance.
    planes: Vec<Vec4>,
}

/// The shapes that are expensive to create.
#[derive(Clone, Default)]
pub struct ShapeCache {
    /// By layer.
    hulls: HashMap<usize, Hull>,
    data: Vec<DataBlock>,
    /// By the offset in `data` and the bits of the scale.
    meshes: HashMap<(u32, [u32; 3]), Option<SharedShape>>,
    /// Increases when `data` changes.
    pub revision: u32,
}

struct TriangleMesh {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

/// Returns the convex hull of `points`. A flat set of points is given `MIN_THICKNESS`.
fn create_convex_hull(points: impl Iterator<Item = Vec3> + Clone) -> Option<SharedShape> {
    let has_volume = |shape: &SharedShape| shape.mass_properties(1.0).mass() > 1e-12;
    SharedShape::convex_hull(&points.clone().collect::<Vec<_>>()).filter(has_volume).or_else(|| {
        let directions = [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::ONE];
        let thickened =
            points.flat_map(|point| directions.map(|direction| point + direction * MIN_THICKNESS));
        SharedShape::convex_hull(&thickened.collect::<Vec<_>>())
    })
}

/// rapier takes contacts from only four vertices of a face, so a hull would tip over on a face with more.
/// This adds two inscribed quadrilaterals to each such face, as the bases of pyramids inside the hull.
fn add_face_supports(hull: SharedShape) -> SharedShape {
    let Some(polyhedron) = hull.as_convex_polyhedron() else { return hull };
    let center = polyhedron.points().iter().sum::<Vec3>() / polyhedron.points().len() as f32;
    let pyramids = polyhedron.faces().iter().filter(|face| face.num_vertices_or_edges > 4).flat_map(|face| {
        let get_vertex = move |eighth: u32| {
            let index = face.first_vertex_or_edge + eighth * face.num_vertices_or_edges / 8;
            polyhedron.points()[polyhedron.vertices_adj_to_face()[index as usize] as usize]
        };
        [[0, 2, 4, 6], [1, 3, 5, 7]].map(|eighths| {
            let [a, b, c, d] = eighths.map(get_vertex);
            SharedShape::convex_hull(&[a, b, c, d, center])
        })
    });
    let parts: Vec<_> =
        [hull.clone()].into_iter().chain(pyramids.flatten()).map(|part| (Pose::IDENTITY, part)).collect();
    if parts.len() == 1 { hull } else { SharedShape::compound(parts) }
}

/// Returns the shape of a body without its face supports.
pub fn get_main_shape(collider: &Collider) -> &dyn Shape {
    collider.shape().as_compound().map_or(collider.shape(), |compound| &*compound.shapes()[0].1)
}

fn sample_arc(center: Vec2, radius: f32, start: f32, end: f32) -> impl Iterator<Item = Vec2> {
    (0..=ARC_SEGMENTS).map(move |index| {
        center + radius * Vec2::from_angle(start + (end - start) * index as f32 / ARC_SEGMENTS as f32)
    })
}

/// Samples the arc from `-half_angle` to `half_angle`, at twice the resolution of one arc.
fn sample_symmetric_arc(center: Vec2, radius: f32, half_angle: f32) -> Vec<Vec2> {
    sample_arc(center, radius, -half_angle, 0.0)
        .chain(sample_arc(center, radius, 0.0, half_angle).skip(1))
        .collect()
}

impl TriangleMesh {
    /// Returns the surface that `profile`, a list of (radius, height), sweeps in `turns` about Y.
    fn revolve(profile: &[Vec2], turns: f32, scale: Vec3) -> Self {
        let directions = (0..=REVOLUTION_SEGMENTS).map(|index| {
            Vec2::from_angle(-TAU * (turns * index as f32 / REVOLUTION_SEGMENTS as f32).fract())
        });
        let vertices = directions.flat_map(|direction| {
            profile
                .iter()
                .map(move |point| Vec3::new(direction.x * point.x, point.y, direction.y * point.x) * scale)
        });
        let stride = profile.len() as u32;
        let quads = (0..REVOLUTION_SEGMENTS * stride).filter(|index| index % stride + 1 < stride);
        Self {
            vertices: vertices.collect(),
            triangles: quads
                .flat_map(|index| {
                    [[index, index + stride, index + 1], [index + 1, index + stride, index + stride + 1]]
                })
                .collect(),
        }
    }

    /// Reads the triangles of a baked mesh shape. Returns `None` if a corrupt bundle has damaged them.
    fn read_baked(block: &[Vector], scale: Vec3) -> Option<Self> {
        let header = MeshHeader::read(block.get(..MeshHeader::VECTOR_COUNT as usize)?);
        let records =
            block.get(header.triangles as usize..)?.chunks_exact(MeshTriangle::VECTOR_COUNT as usize);
        let triangles = records.take(header.triangle_count as usize).map(MeshTriangle::read);
        let vertices: Vec<_> = triangles
            .flat_map(|triangle| {
                [triangle.position_a, triangle.position_b, triangle.position_c]
                    .map(|position| position.truncate() * scale)
            })
            .collect();
        let triangles =
            (0..vertices.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
        vertices.iter().all(|vertex| vertex.is_finite()).then_some(Self { vertices, triangles })
    }

    fn into_shape(self) -> Option<SharedShape> {
        let flags = TriMeshFlags::MERGE_DUPLICATE_VERTICES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
        SharedShape::trimesh_with_flags(self.vertices, self.triangles, flags).ok()
    }
}

/// Returns six thick walls around a box. Bodies under pressure can pass through a shell of triangles.
fn create_box_container(half_extents: Vec3) -> SharedShape {
    let thickness = half_extents.max_element();
    let create_wall = |normal: Vec3| {
        let extents = half_extents + 2.0 * thickness - normal.abs() * (half_extents + thickness);
        (
            Pose::from_translation(normal * (half_extents + thickness)),
            SharedShape::cuboid(extents.x, extents.y, extents.z),
        )
    };
    SharedShape::compound(
        Vec3::AXES.into_iter().flat_map(|axis| [create_wall(axis), create_wall(-axis)]).collect(),
    )
}

impl ShapeCache {
    /// Discards or rebuilds what depends on assets of `program` that have changed.
    pub fn update(&mut self, program: &Program) {
        if !self.data.iter().map(Arc::as_ptr).eq(program.data.iter().map(Arc::as_ptr)) {
            *self = Self { data: program.data.clone(), revision: self.revision + 1, ..Self::default() };
        }
        for (layer, bodies) in program.body_layers().filter(|(_, bodies)| !bodies.hull.is_empty()) {
            if self.hulls.get(&layer).is_some_and(|hull| hull.points == bodies.hull) {
                continue;
            }
            let shape = create_convex_hull(bodies.hull.iter().copied());
            let planes = shape.iter().filter_map(|shape| shape.as_convex_polyhedron()).flat_map(|hull| {
                let compute_distance = |normal: Vec3| {
                    hull.points().iter().map(|point| point.dot(normal)).fold(f32::MIN, f32::max)
                };
                hull.faces().iter().map(move |face| face.normal.extend(compute_distance(face.normal)))
            });
            self.hulls.insert(
                layer,
                Hull { points: bodies.hull.clone(), planes: planes.take(MAX_HULL_PLANES as usize).collect() },
            );
        }
    }

    pub fn get_hull_planes(&self, layer: usize) -> &[Vec4] {
        self.hulls.get(&layer).map_or(&[], |hull| &hull.planes)
    }

    pub fn create_body_shape(&self, layer: usize, BodyShape { dimensions, kind }: BodyShape) -> SharedShape {
        let create_hull =
            || create_convex_hull(self.hulls.get(&layer)?.points.iter().map(|&point| point * dimensions));
        match kind {
            FORM_BOX => SharedShape::cuboid(dimensions.x, dimensions.y, dimensions.z),
            FORM_HULL => {
                create_hull().map_or_else(|| SharedShape::ball(0.5 * dimensions.x), add_face_supports)
            }
            _ => SharedShape::ball(dimensions.x),
        }
    }

    /// Returns `None` if the report has no valid shape.
    pub fn create_obstacle_shape(&mut self, report: &ObstacleReport) -> Option<SharedShape> {
        let (is_container, dimensions) =
            (report.is_container != 0, report.shape.dimensions * report.pose.scale);
        let Vec3 { x, y, z } = dimensions.max(Vec3::splat(MIN_THICKNESS));
        let (profile, scale): (Vec<_>, _) = match report.shape.kind {
            _ if !dimensions.is_finite() => return None,
            FORM_HALF_SPACE => {
                return Some(SharedShape::halfspace(
                    dimensions.try_normalize()? * if is_container { -1.0 } else { 1.0 },
                ));
            }
            FORM_BOX if is_container => return Some(create_box_container(Vec3::new(x, y, z))),
            FORM_BOX => return Some(SharedShape::cuboid(x, y, z)),
            FORM_BALL if !is_container => return Some(SharedShape::ball(x)),
            FORM_CAPSULE if !is_container => {
                return Some(SharedShape::capsule(-dimensions.with_z(0.0), dimensions.with_z(0.0), z));
            }
            FORM_FRUSTUM if !is_container && x == z => return Some(SharedShape::cylinder(y, x)),
            FORM_TRIANGLES => return self.get_mesh(report.mesh, dimensions),
            FORM_TORUS => {
                return TriangleMesh::revolve(&sample_symmetric_arc(vec2(x, 0.0), y, PI), 1.0, Vec3::ONE)
                    .into_shape();
            }
            FORM_RING => {
                return TriangleMesh::revolve(
                    &[vec2(x, 0.0), vec2(y, 0.0)],
                    report.shape.dimensions.z,
                    Vec3::ONE,
                )
                .into_shape();
            }
            FORM_BALL => (sample_symmetric_arc(Vec2::ZERO, x, FRAC_PI_2), Vec3::ONE),
            FORM_CAPSULE => {
                let [bottom, top] = [
                    sample_arc(vec2(0.0, -y), z, -FRAC_PI_2, 0.0),
                    sample_arc(vec2(0.0, y), z, 0.0, FRAC_PI_2),
                ];
                (bottom.chain(top).collect(), Vec3::ONE)
            }
            FORM_DOME => (
                [Vec2::ZERO].into_iter().chain(sample_arc(Vec2::ZERO, x, 0.0, FRAC_PI_2)).collect(),
                Vec3::ONE,
            ),
            FORM_FRUSTUM => (vec![vec2(0.0, -y), vec2(x, -y), vec2(z, y), vec2(0.0, y)], Vec3::ONE),
            FORM_DISC => (vec![vec2(1.0, -MIN_THICKNESS), vec2(1.0, 0.0)], Vec3::new(x, 1.0, z)),
            _ => return None,
        };
        let surface = TriangleMesh::revolve(&profile, 1.0, scale);
        if is_container {
            surface.into_shape()
        } else {
            create_convex_hull(surface.vertices.into_iter()).map(add_face_supports)
        }
    }

    /// Returns the scaled shape of the baked mesh at `offset` in the `data` buffer.
    fn get_mesh(&mut self, offset: u32, scale: Vec3) -> Option<SharedShape> {
        if self.meshes.len() > MAX_CACHED_MESHES {
            self.meshes.clear();
        }
        let mut blocks = self
            .data
            .iter()
            .scan(0, |start, block| Some((std::mem::replace(start, *start + block.len()), block)));
        let (_, block) = blocks.find(|(start, _)| *start == offset as usize)?;
        let create = || TriangleMesh::read_baked(block, scale)?.into_shape();
        self.meshes.entry((offset, bytemuck::cast(scale))).or_insert_with(create).clone()
    }
}
