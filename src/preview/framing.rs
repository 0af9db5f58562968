//! Computes a viewpoint that frames an effect.

use std::sync::Arc;

use glam::Vec3;

use super::camera::DEFAULT_VIEWPOINT;
use super::device::Gpu;
use super::playback::Playback;
use crate::capacity::CapacityBounds;
use crate::program::{Program, Viewpoint};
use crate::runtime::{Error, Runtime};

/// Simulates the start of `program`, and returns a viewpoint that frames its particles from the 1st to
/// the 99th percentile on each axis. Returns [`DEFAULT_VIEWPOINT`] if there are no particles.
pub fn compute_framing_viewpoint(gpu: &Gpu, program: Arc<Program>) -> Result<Viewpoint, Error> {
    const SAMPLE_COUNT: u32 = 6;
    const MAX_PARTICLES_PER_SAMPLE: usize = 2000;
    let (start, duration) = CapacityBounds::of(&program).active_interval();

    let mut playback = Playback::start(gpu, Runtime::new(&gpu.device, &gpu.queue), program, 0)?;
    let (mut min_corners, mut max_corners) = (Vec::new(), Vec::new());
    for index in 0..SAMPLE_COUNT {
        playback.play_to(start + duration * (f64::from(index) + 0.5) / f64::from(SAMPLE_COUNT), 4.0, |_| {});
        let particles = playback.runtime.particles(playback.effect)?.concat();
        for particle in particles.iter().step_by(particles.len() / MAX_PARTICLES_PER_SAMPLE + 1) {
            min_corners.push(particle.position - particle.size / 2.0);
            max_corners.push(particle.position + particle.size / 2.0);
        }
    }
    if min_corners.is_empty() {
        return Ok(DEFAULT_VIEWPOINT);
    }
    // Use quantiles, so that outliers do not enlarge the bounds.
    let quantile = |points: &mut [Vec3], fraction: f32| {
        let rank = ((points.len() - 1) as f32 * fraction).round() as usize;
        Vec3::from(
            [0, 1, 2]
                .map(|axis| points.select_nth_unstable_by(rank, |a, b| a[axis].total_cmp(&b[axis])).1[axis]),
        )
    };
    let (min, max) = (quantile(&mut min_corners, 0.01), quantile(&mut max_corners, 0.99));
    let (target, half_extent) = ((min + max) / 2.0, (max - min) / 2.0);
    let fov = DEFAULT_VIEWPOINT.fov;
    let distance = 1.2 * half_extent.y.max(0.8 * half_extent.x).max(0.05) / (fov.to_radians() / 2.0).tan()
        + 0.7 * half_extent.z;
    let viewpoint = Viewpoint { eye: target + Vec3::new(0.0, 0.2, 1.0) * distance, target, fov };
    Ok(if viewpoint.validate().is_ok() { viewpoint } else { DEFAULT_VIEWPOINT })
}
