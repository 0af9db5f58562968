//! The schema of `expected.json`, and comparisons that tolerate rounding differences between adapters.

use faisca::glam::DVec3;
use faisca::runtime::{LayerCounts, Light, Occurrence, Particle};
use image::RgbImage;
use serde::Deserialize;

/// Larger layers are sampled at a constant stride.
const MAX_SAMPLES_PER_LAYER: usize = 16;

/// The largest accepted difference of a value: this, times the larger of 1 and the expected magnitude.
#[derive(Clone, Copy)]
pub struct Tolerance(pub f32);

impl Tolerance {
    fn accepts(self, actual: &[f32], expected: &[f32]) -> bool {
        let magnitude = expected.iter().fold(1.0, |max, value| value.abs().max(max));
        actual.iter().zip(expected).all(|(actual, expected)| (actual - expected).abs() <= self.0 * magnitude)
    }
}

#[derive(Debug, Deserialize)]
pub struct Snapshot {
    pub layers: Vec<LayerRecord>,
    /// The counts of the copies of each spawned or attached sub-system.
    pub subsystems: Vec<LayerRecord>,
    pub events: Vec<EventRecord>,
    pub lights: Vec<LightRecord>,
    pub splatted_renderers: u32,
}

#[derive(Debug, Deserialize)]
pub struct LayerRecord {
    id: String,
    /// Alive, born, died and dropped.
    counts: [u64; 4],
    /// Of all particles, including those that are not sampled.
    mean_position: [f32; 3],
    samples: Vec<ParticleRecord>,
}

#[derive(Debug, Deserialize)]
struct ParticleRecord {
    instance: u32,
    id: u32,
    age: f32,
    lifetime: Option<f32>,
    position: [f32; 3],
    velocity: [f32; 3],
    color: [f32; 4],
    size: f32,
    rotation: [f32; 3],
    scale: [f32; 3],
}

#[derive(Debug, Deserialize)]
pub struct EventRecord {
    /// The index of the instance, in spawn order.
    instance: usize,
    name: String,
    time: f32,
    position: [f32; 3],
    velocity: [f32; 3],
    normal: [f32; 3],
    speed: f32,
}

#[derive(Debug, Deserialize)]
pub struct LightRecord {
    position: [f32; 3],
    color: [f32; 3],
    range: f32,
    radius: f32,
}

impl LayerRecord {
    pub fn new(counts: &LayerCounts, particles: &[Particle]) -> Self {
        let position_sum: DVec3 = particles.iter().map(|particle| particle.position.as_dvec3()).sum();
        let stride = particles.len().div_ceil(MAX_SAMPLES_PER_LAYER).max(1);
        Self {
            id: counts.id.clone(),
            counts: [counts.alive, counts.born, counts.died, counts.dropped],
            mean_position: (position_sum / particles.len().max(1) as f64).as_vec3().into(),
            samples: particles.iter().step_by(stride).map(Into::into).collect(),
        }
    }

    fn assert_matches(&self, expected: &Self, tolerance: Tolerance) {
        let id = &expected.id;
        assert_eq!(self.counts, expected.counts, "layer {id}: alive, born, died and dropped");
        assert_eq!(self.samples.len(), expected.samples.len(), "layer {id}: sample count");
        for (actual, expected) in self.samples.iter().zip(&expected.samples) {
            assert!(
                actual.matches(expected, tolerance),
                "layer {id}:\n  actual {actual:?}\nexpected {expected:?}"
            );
        }
        assert!(
            tolerance.accepts(&self.mean_position, &expected.mean_position),
            "layer {id}: the mean position is {:?}; expected {:?}",
            self.mean_position,
            expected.mean_position
        );
    }
}

impl From<&Particle> for ParticleRecord {
    fn from(particle: &Particle) -> Self {
        Self {
            instance: particle.instance,
            id: particle.id,
            age: particle.age,
            lifetime: particle.lifetime,
            position: particle.position.into(),
            velocity: particle.velocity.into(),
            color: particle.color.into(),
            size: particle.size,
            rotation: particle.rotation.into(),
            scale: particle.scale.into(),
        }
    }
}

impl ParticleRecord {
    fn matches(&self, expected: &Self, tolerance: Tolerance) -> bool {
        let [actual_lifetime, expected_lifetime] = [self, expected].map(|own| own.lifetime.unwrap_or(-1.0));
        let [actual_rotation, expected_rotation] =
            [self, expected].map(|own| own.rotation.map(f32::to_radians));
        (self.instance, self.id) == (expected.instance, expected.id)
            && tolerance.accepts(&[self.age, self.size], &[expected.age, expected.size])
            && tolerance.accepts(&[actual_lifetime], &[expected_lifetime])
            && tolerance.accepts(&self.position, &expected.position)
            && tolerance.accepts(&self.velocity, &expected.velocity)
            && tolerance.accepts(&self.color, &expected.color)
            && tolerance.accepts(&actual_rotation, &expected_rotation)
            && tolerance.accepts(&self.scale, &expected.scale)
    }
}

impl EventRecord {
    pub fn new(instance: usize, occurrence: &Occurrence) -> Self {
        Self {
            instance,
            name: occurrence.name.to_string(),
            time: occurrence.time.as_secs_f32(),
            position: occurrence.position.into(),
            velocity: occurrence.velocity.into(),
            normal: occurrence.normal.into(),
            speed: occurrence.speed,
        }
    }

    fn matches(&self, expected: &Self, tolerance: Tolerance) -> bool {
        (self.instance, &self.name) == (expected.instance, &expected.name)
            && tolerance.accepts(&[self.time], &[expected.time])
            && tolerance.accepts(&self.position, &expected.position)
            && tolerance.accepts(&self.velocity, &expected.velocity)
            && tolerance.accepts(&self.normal, &expected.normal)
            && tolerance.accepts(&[self.speed], &[expected.speed])
    }
}

impl From<&Light> for LightRecord {
    fn from(light: &Light) -> Self {
        let Light { position, color, range, radius } = *light;
        Self { position: position.into(), color: color.into(), range, radius }
    }
}

impl LightRecord {
    fn matches(&self, expected: &Self, tolerance: Tolerance) -> bool {
        tolerance.accepts(&self.position, &expected.position)
            && tolerance.accepts(&self.color, &expected.color)
            && tolerance.accepts(&[self.range], &[expected.range])
            && tolerance.accepts(&[self.radius], &[expected.radius])
    }
}

impl Snapshot {
    pub fn assert_matches(&self, expected: &Self, tolerance: Tolerance) {
        for (actual, expected) in [(&self.layers, &expected.layers), (&self.subsystems, &expected.subsystems)]
        {
            let [actual_ids, expected_ids] =
                [actual, expected].map(|layers| layers.iter().map(|layer| &layer.id).collect::<Vec<_>>());
            assert_eq!(actual_ids, expected_ids, "layer ids");
            actual
                .iter()
                .zip(expected)
                .for_each(|(actual, expected)| actual.assert_matches(expected, tolerance));
        }
        assert_same_items(&self.events, &expected.events, |actual, expected| {
            actual.matches(expected, tolerance)
        });
        assert_same_items(&self.lights, &expected.lights, |actual, expected| {
            actual.matches(expected, tolerance)
        });
        assert_eq!(self.splatted_renderers, expected.splatted_renderers, "number of splatted renderers");
    }
}

/// Asserts that `actual` is a permutation of `expected`. The order of near ties depends on rounding.
fn assert_same_items<T: std::fmt::Debug>(actual: &[T], expected: &[T], matches: impl Fn(&T, &T) -> bool) {
    let mut unmatched: Vec<_> = actual.iter().collect();
    for expected in expected {
        let index = unmatched.iter().position(|actual| matches(actual, expected));
        unmatched.remove(index.unwrap_or_else(|| panic!("expected {expected:?} among {unmatched:?}")));
    }
    assert!(unmatched.is_empty(), "unexpected {unmatched:?}");
}

/// Compares two images in sRGB levels. Adapters disagree on single pixels at edges, so a few outliers
/// are accepted; the limit on each tile's mean detects a change that is confined to one small renderer.
pub fn assert_images_match(actual: &RgbImage, expected: &RgbImage) {
    const OUTLIER_THRESHOLD: u8 = 8;
    const MAX_OUTLIER_PIXELS: usize = 40;
    const TILE_SIZE: u32 = 10;
    const MAX_TILE_MEAN_DIFFERENCE: f32 = 4.0;

    assert_eq!(actual.dimensions(), expected.dimensions());
    let get_difference = |x, y, channel: usize| actual[(x, y)][channel].abs_diff(expected[(x, y)][channel]);
    let outlier_count = expected
        .enumerate_pixels()
        .filter(|&(x, y, _)| (0..3).any(|channel| get_difference(x, y, channel) > OUTLIER_THRESHOLD))
        .count();
    assert!(
        outlier_count <= MAX_OUTLIER_PIXELS,
        "{outlier_count} pixels differ by more than {OUTLIER_THRESHOLD} levels; the maximum is {MAX_OUTLIER_PIXELS}"
    );
    for top in (0..expected.height()).step_by(TILE_SIZE as usize) {
        for left in (0..expected.width()).step_by(TILE_SIZE as usize) {
            let pixels =
                (0..TILE_SIZE.pow(2)).map(|index| (left + index % TILE_SIZE, top + index / TILE_SIZE));
            let differences =
                pixels.flat_map(|(x, y)| (0..3).map(move |channel| get_difference(x, y, channel)));
            let mean = differences.map(f32::from).sum::<f32>() / (3 * TILE_SIZE.pow(2)) as f32;
            assert!(
                mean <= MAX_TILE_MEAN_DIFFERENCE,
                "the tile at ({left}, {top}) differs by {mean} levels on average; the maximum is {MAX_TILE_MEAN_DIFFERENCE}"
            );
        }
    }
}
