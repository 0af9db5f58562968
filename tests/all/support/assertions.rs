//! Assertions with tolerances, and statistics of particles.

use faisca::document::{Diagnostic, DiagnosticKind};
use faisca::glam::Vec3;
use faisca::runtime::Particle;

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_vec3_near(actual: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!(actual.distance(expected) <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_contains_all(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{text:?} must contain all of {parts:?}");
}

#[track_caller]
pub fn assert_diagnostic(actual: &Diagnostic, expected_node: &str, expected_kind: DiagnosticKind) {
    assert_eq!((&actual.node, &actual.kind), (&Some(expected_node.into()), &expected_kind));
}

pub fn compute_mean(particles: &[Particle], get_value: impl Fn(&Particle) -> f32) -> f32 {
    (particles.iter().map(|particle| f64::from(get_value(particle))).sum::<f64>() / particles.len() as f64)
        as f32
}

/// Returns the fraction of `particles` whose position satisfies `predicate`.
pub fn compute_fraction(particles: &[Particle], predicate: impl Fn(Vec3) -> bool) -> f32 {
    particles.iter().filter(|particle| predicate(particle.position)).count() as f32 / particles.len() as f32
}
