//! Periodic noise functions, so that textures tile and animations loop.

use faisca::glam::{IVec3, Vec3};

/// Hashes a lattice cell to three values in `0..1`. The lattice repeats every `period` cells.
pub fn hash_cell(cell: IVec3, period: IVec3, seed: u32) -> Vec3 {
    let mut state =
        cell.rem_euclid(period).as_uvec3().dot([1, 1024, 1 << 20].into()) ^ seed.wrapping_mul(0x9e37_79b9);
    Vec3::from([(); 3].map(|()| {
        state = (state ^ state >> 16).wrapping_add(0x7f4a_7c15).wrapping_mul(0x7feb_352d);
        state = (state ^ state >> 15).wrapping_mul(0x846c_a68b);
        ((state ^ state >> 16) >> 8) as f32 / 16_777_216.0
    }))
}

fn iterate_cells(resolution: i32) -> impl Iterator<Item = IVec3> {
    (0..resolution.pow(3)).map(move |index| {
        IVec3::new(index % resolution, index / resolution % resolution, index / resolution / resolution)
    })
}

/// Returns gradient noise in about `-1..1`, with `period` cells per unit of `point`.
pub fn gradient_noise(point: Vec3, period: IVec3, seed: u32) -> f32 {
    let point = point * period.as_vec3();
    let (cell, fraction) = (point.floor().as_ivec3(), point - point.floor());
    let fade = fraction * fraction * fraction * (fraction * (fraction * 6.0 - 15.0) + 10.0);
    let corner = |corner: IVec3| {
        let gradient = hash_cell(cell + corner, period, seed) * 2.0 - 1.0;
        gradient.dot(fraction - corner.as_vec3()) * (1.0 - (corner.as_vec3() - fade).abs()).element_product()
    };
    1.8 * iterate_cells(2).map(corner).sum::<f32>()
}

/// Returns Worley noise: the distances to the two nearest feature points, in cells.
pub fn cellular_noise(point: Vec3, period: IVec3, seed: u32) -> [f32; 2] {
    let point = point * period.as_vec3();
    let cells = iterate_cells(3).map(|corner| point.floor().as_ivec3() + corner - 1);
    let distances = cells.map(|cell| point.distance(cell.as_vec3() + hash_cell(cell, period, seed)));
    distances.fold([9.0; 2], |[first, second], next: f32| [first.min(next), second.min(first.max(next))])
}

/// Returns the weighted mean of `octaves` octaves. Each doubles the frequency and scales by `gain`.
pub fn sum_octaves(octaves: u32, gain: f32, octave: impl Fn(i32, u32) -> f32) -> f32 {
    let weights = || (0..octaves).map(|index| gain.powi(index as i32));
    weights().zip(0..).map(|(weight, index)| weight * octave(1 << index, index)).sum::<f32>()
        / weights().sum::<f32>()
}

pub fn fractal_noise(point: Vec3, period: IVec3, octaves: u32, seed: u32) -> f32 {
    sum_octaves(octaves, 0.55, |frequency, index| {
        gradient_noise(point, period * frequency, seed + 31 * index)
    })
}

pub fn smoothstep(edge_0: f32, edge_1: f32, x: f32) -> f32 {
    let t = ((x - edge_0) / (edge_1 - edge_0)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A periodic scalar field on the unit cube, stored as `resolution`³ samples and interpolated trilinearly.
pub struct Volume {
    resolution: i32,
    values: Vec<f32>,
}

impl Volume {
    pub fn new(resolution: i32, value: impl Fn(Vec3) -> f32) -> Self {
        Self {
            resolution,
            values: iterate_cells(resolution).map(|cell| value(cell.as_vec3() / resolution as f32)).collect(),
        }
    }

    pub fn sample(&self, point: Vec3) -> f32 {
        let point = point * self.resolution as f32;
        let (cell, fraction) = (point.floor().as_ivec3(), point - point.floor());
        let corner = |corner: IVec3| {
            let index = (cell + corner)
                .rem_euclid(IVec3::splat(self.resolution))
                .dot([1, self.resolution, self.resolution * self.resolution].into());
            self.values[index as usize] * (1.0 - (corner.as_vec3() - fraction).abs()).element_product()
        };
        iterate_cells(2).map(corner).sum()
    }
}
