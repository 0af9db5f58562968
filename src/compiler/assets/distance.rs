//! Computes the signed distance field of a triangle soup, and the list of triangles near each cell.
//!
//! Grid points next to a triangle get their exact distance. Fast sweeping then propagates each point's
//! nearest triangle to its neighbours, so the time is linear in the triangle count plus the point count. A
//! point is inside only if its winding number is non-zero along all three axes, so an open mesh has no
//! interior.

use glam::{DVec2, IVec3, UVec3, Vec3A, Vec3Swizzles, Vec4};

use crate::program::abi::MESH_CELL_MARGIN;

const MAX_POINTS: f32 = 300_000.0;
const MAX_RESOLUTION: f32 = 192.0;
/// The padding around the mesh, in cells. The irregular fractions keep grid lines from coinciding with
/// axis-aligned faces.
const MARGIN: Vec3A = Vec3A::new(2.4137, 2.4713, 2.5319);

/// `sqrt(3) / 2`, rounded up.
const CELL_HALF_DIAGONAL: f32 = 0.867;
/// A cell with more triangles keeps the largest ones.
const MAX_TRIANGLES_PER_CELL: usize = 256;

type Triangle = [Vec3A; 3];

pub struct DistanceField {
    pub resolution: UVec3,
    pub origin: Vec3A,
    pub spacing: f32,
    /// For each grid point, the direction away from the nearest triangle, and the signed distance (negative
    /// inside).
    pub points: Vec<Vec4>,
    /// The start offset of each cell's list in this vector, then the end offset of the last, then the
    /// triangle indices.
    pub cell_triangles: Vec<u32>,
    /// The index of each interior point, and of its nearest triangle.
    pub interior_points: Vec<[u32; 2]>,
}

fn find_closest_point([a, b, c]: Triangle, point: Vec3A) -> Vec3A {
    let normal = (b - a).cross(c - a);
    let mut nearest = (f32::INFINITY, point - normal * ((point - a).dot(normal) / normal.length_squared()));
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let (edge, offset) = (to - from, point - from);
        if edge.cross(offset).dot(normal) < 0.0 {
            let on_edge = from + edge * (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
            let distance_squared = on_edge.distance_squared(point);
            nearest = if distance_squared < nearest.0 { (distance_squared, on_edge) } else { nearest };
        }
    }
    nearest.1
}

/// Iterates over the inclusive box from `min` to `max`, with X varying fastest.
fn iterate_box(min: IVec3, max: IVec3) -> impl Iterator<Item = IVec3> {
    (min.z..=max.z).flat_map(move |z| {
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec3::new(x, y, z)))
    })
}

/// The working state, in grid coordinates: the points are at the integers.
struct Grid {
    resolution: IVec3,
    triangles: Vec<Triangle>,
    /// For each point, the nearest triangle found so far and its squared distance.
    nearest: Vec<(u32, f32)>,
    /// The triangles near each cell, indexed by the cell's minimum corner.
    cell_triangles: Vec<Vec<u32>>,
}

impl Grid {
    fn index(&self, point: IVec3) -> usize {
        (point.x + self.resolution.x * (point.y + self.resolution.y * point.z)) as usize
    }

    fn points(&self) -> impl Iterator<Item = IVec3> + use<> {
        iterate_box(IVec3::ZERO, self.resolution - 1)
    }

    fn update_nearest(&mut self, point: IVec3, triangle: u32) {
        let index = self.index(point);
        if self.nearest[index].0 != triangle {
            let distance_squared = find_closest_point(self.triangles[triangle as usize], point.as_vec3a())
                .distance_squared(point.as_vec3a());
            if distance_squared < self.nearest[index].1 {
                self.nearest[index] = (triangle, distance_squared);
            }
        }
    }

    /// Adds `triangle` to the list of `cell` if it is near, and updates the nearest triangle of the cell's
    /// corners.
    fn add_to_cell(&mut self, cell: IVec3, triangle: u32) {
        let (index, center) = (self.index(cell), cell.as_vec3a() + 0.5);
        let is_near = || {
            find_closest_point(self.triangles[triangle as usize], center).distance(center)
                < CELL_HALF_DIAGONAL + MESH_CELL_MARGIN
        };
        if self.cell_triangles[index].last() != Some(&triangle) && is_near() {
            self.cell_triangles[index].push(triangle);
            (0..8).for_each(|corner| {
                self.update_nearest(cell + IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2), triangle)
            });
        }
    }

    /// Adds `triangle` to every cell that it passes near.
    fn rasterize_triangle(&mut self, triangle: u32) {
        let mut corners = self.triangles[triangle as usize];
        // Sample lines fan out from the corner opposite the shortest edge, which minimizes their count for
        // slivers.
        let shortest = (0..3).min_by_key(|&index| {
            corners[(index + 1) % 3].distance_squared(corners[(index + 2) % 3]).to_bits()
        });
        corners.rotate_left(shortest.unwrap_or(0));
        let [tip, left, right] = corners;
        let count_segments = |length: f32| length.ceil().max(1.0) as u32;
        let (line_count, sample_count) = (
            count_segments(left.distance(right)),
            count_segments(tip.distance(left).max(tip.distance(right))),
        );
        let (min, max) = (
            (tip.min(left).min(right) - MESH_CELL_MARGIN).as_ivec3(),
            (tip.max(left).max(right) + MESH_CELL_MARGIN).as_ivec3(),
        );
        let mut last = IVec3::MIN;
        for line in 0..=line_count {
            let end = left.lerp(right, line as f32 / line_count as f32);
            for sample in 0..=sample_count {
                let cell = tip
                    .lerp(end, sample as f32 / sample_count as f32)
                    .as_ivec3()
                    .clamp(IVec3::ZERO, self.resolution - 2);
                if std::mem::replace(&mut last, cell) != cell {
                    iterate_box((cell - 1).max(min), (cell + 1).min(max))
                        .for_each(|neighbor| self.add_to_cell(neighbor, triangle));
                }
            }
        }
    }

    fn sweep(&mut self, direction: IVec3) {
        for step in self.points() {
            let point = IVec3::select(direction.cmpgt(IVec3::ZERO), step, self.resolution - 1 - step);
            for axis in (0..3).filter(|&axis| step[axis] > 0) {
                let (triangle, distance_squared) =
                    self.nearest[self.index(point - direction * IVec3::AXES[axis])];
                if distance_squared.is_finite() {
                    self.update_nearest(point, triangle);
                }
            }
        }
    }

    /// Clears `inside` for each point whose winding number along `axis` is 0, or whose line crosses an open
    /// surface.
    fn apply_winding_test(&self, axis: usize, inside: &mut [bool]) {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        let to_index = |z: i32, x: i32, y: i32| {
            self.index(IVec3::AXES[axis] * z + IVec3::AXES[u] * x + IVec3::AXES[v] * y)
        };
        let mut crossings = vec![0i32; inside.len()];
        for triangle in &self.triangles {
            let projected = triangle
                .map(|corner| glam::DVec3::new(corner[u].into(), corner[v].into(), corner[axis].into()));
            let [a, b, c] = projected.map(|corner| corner.xy());
            let (min, max) = (a.min(b).min(c).ceil().as_ivec2(), a.max(b).max(c).as_ivec2());
            for (x, y) in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| (x, y))) {
                let line = DVec2::new(x.into(), y.into());
                let weights = glam::DVec3::from(
                    [(b, c), (c, a), (a, b)].map(|(from, to)| (from - line).perp_dot(to - line)),
                );
                if weights.min_element() > 0.0 || weights.max_element() < 0.0 {
                    let depth = weights.dot(projected.map(|corner| corner.z).into()) / weights.element_sum();
                    crossings[to_index(depth.ceil() as i32, x, y)] += weights.x.signum() as i32;
                }
            }
        }
        for (x, y) in (0..self.resolution[v]).flat_map(|y| (0..self.resolution[u]).map(move |x| (x, y))) {
            let line = || (0..self.resolution[axis]).map(|z| to_index(z, x, y));
            let closed = line().map(|index| crossings[index]).sum::<i32>() == 0;
            let mut winding = 0;
            for index in line() {
                winding += crossings[index];
                inside[index] &= closed && winding != 0;
            }
        }
    }
}

impl DistanceField {
    /// Every triangle must have a non-zero area.
    pub fn new(triangles: &[Triangle]) -> Self {
        let corners = || triangles.iter().flatten().copied();
        let (min, max) = (corners().fold(Vec3A::MAX, Vec3A::min), corners().fold(Vec3A::MIN, Vec3A::max));
        let compute_resolution = |spacing: f32| ((max - min) / spacing + 2.0 * MARGIN).ceil() + 1.0;
        let mut spacing = (max - min).max_element() / MAX_RESOLUTION;
        while compute_resolution(spacing).element_product() > MAX_POINTS {
            spacing *= 1.03;
        }
        let resolution = compute_resolution(spacing).as_ivec3();
        let mut grid = Grid {
            resolution,
            triangles: triangles
                .iter()
                .map(|triangle| triangle.map(|corner| (corner - min) / spacing + MARGIN))
                .collect(),
            nearest: vec![(u32::MAX, f32::INFINITY); resolution.element_product() as usize],
            cell_triangles: vec![Vec::new(); resolution.element_product() as usize],
        };
        (0..triangles.len() as u32).for_each(|triangle| grid.rasterize_triangle(triangle));
        for octant in [0, 7, 1, 6, 2, 5, 3, 4] {
            grid.sweep(IVec3::new(octant & 1, octant >> 1 & 1, octant >> 2) * 2 - 1);
        }
        let mut inside = vec![true; grid.nearest.len()];
        (0..3).for_each(|axis| grid.apply_winding_test(axis, &mut inside));

        let area = |&triangle: &u32| {
            let [a, b, c] = grid.triangles[triangle as usize];
            std::cmp::Reverse((b - a).cross(c - a).length_squared().to_bits())
        };
        for list in grid.cell_triangles.iter_mut().filter(|list| list.len() > MAX_TRIANGLES_PER_CELL) {
            list.sort_by_key(area);
            list.truncate(MAX_TRIANGLES_PER_CELL);
        }
        let first = grid.cell_triangles.len() as u32 + 1;
        let ends = grid.cell_triangles.iter().scan(first, |end, list| {
            *end += list.len() as u32;
            Some(*end)
        });
        let cell_triangles =
            [first].into_iter().chain(ends).chain(grid.cell_triangles.iter().flatten().copied()).collect();

        let interior_points = (0..)
            .zip(&grid.nearest)
            .filter(|(index, _)| inside[*index as usize])
            .map(|(index, nearest)| [index, nearest.0])
            .collect();
        let points = grid.points().zip(&grid.nearest).zip(inside).map(|((point, &(triangle, _)), inside)| {
            let nearest = grid
                .triangles
                .get(triangle as usize)
                .map_or(MARGIN, |&triangle| find_closest_point(triangle, point.as_vec3a()));
            let offset = point.as_vec3a() - nearest;
            offset.normalize_or(Vec3A::Y).extend(offset.length() * if inside { -spacing } else { spacing })
        });
        Self {
            resolution: resolution.as_uvec3(),
            origin: min - MARGIN * spacing,
            spacing,
            points: points.collect(),
            cell_triangles,
            interior_points,
        }
    }
}
