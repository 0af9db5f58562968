//! Seeded property tests on random effects.

use fastrand::Rng;

use super::simulation::{TestEffect, TestSource};
use crate::capacity::{CapacityBounds, RequiredCapacity, compute_layer_timing};
use crate::program::EventSource;
use crate::program::EventTrigger;

const CASE_COUNT: u64 = 500;
/// In seconds.
const TIME_TOLERANCE: f64 = 1e-5;

fn generate_cases() -> impl Iterator<Item = (TestEffect, Rng)> {
    (0..CASE_COUNT).map(Rng::with_seed).map(|mut random| (TestEffect::generate(&mut random), random))
}

#[test]
fn bounds_are_never_below_the_simulated_peak() {
    let (mut layer_count, mut tight_count) = (0, 0);
    for (effect, mut random) in generate_cases() {
        let (program, lives) = (effect.build_program(), effect.simulate(&mut random));
        let bounds = CapacityBounds::of(&program);
        for (index, (layer, lives)) in
            bounds.layers[effect.first_layer_index()..].iter().zip(&lives).enumerate()
        {
            let peak = effect.count_peak_slots(lives.iter().copied());
            assert!(peak <= layer.max_alive, "layer {index}: {peak} > {} in {effect:#?}", layer.max_alive);
            layer_count += u32::from(peak > 0);
            tight_count += u32::from(peak > 0 && layer.max_alive <= 2 * peak);
        }
        for (queue, queue_bounds) in program.event_queues.iter().zip(&bounds.event_queues) {
            let EventSource::Particles { layer, trigger } = queue.source else { continue };
            let times = lives[layer - effect.first_layer_index()]
                .iter()
                .map(|&(birth, death)| if trigger == EventTrigger::Birth { birth } else { death });
            let peak = effect.count_peak_slots(times.map(|time| (time, time)));
            assert!(
                peak <= queue_bounds.per_step,
                "{queue:?}: {peak} > {} in {effect:#?}",
                queue_bounds.per_step
            );
        }
    }
    // An excessively large bound would pass the assertions above.
    assert!(2 * tight_count > layer_count, "{tight_count} of {layer_count} bounds are within a factor of 2");
}

#[test]
fn spans_and_timings_contain_every_simulated_life() {
    for (effect, mut random) in generate_cases() {
        let program = effect.build_program();
        let (span, timings) = (CapacityBounds::of(&program).instance_span(), compute_layer_timing(&program));
        for (timing, lives) in timings[effect.first_layer_index()..].iter().zip(effect.simulate(&mut random))
        {
            let birth_times = timing.first_birth - TIME_TOLERANCE..=timing.last_birth + TIME_TOLERANCE;
            for (birth, death) in lives {
                assert!(birth_times.contains(&birth), "birth at {birth}: {timing:?} in {effect:#?}");
                assert!(death - birth <= timing.max_lifetime + TIME_TOLERANCE, "{timing:?} in {effect:#?}");
                let is_contained = span.first_birth <= birth + TIME_TOLERANCE
                    && death <= span.last_birth + span.tail + TIME_TOLERANCE;
                assert!(is_contained, "life from {birth} to {death}: {span:?} in {effect:#?}");
            }
        }
    }
}

#[test]
fn bounds_are_monotonic_in_rate_and_lifetime() {
    let mut increase_count = 0;
    for (effect, mut random) in generate_cases() {
        let (layer, factor) = (random.usize(..effect.layers.len()), 1.0 + 2.0 * random.f32());
        let (mut faster, mut longer) = (effect.clone(), effect.clone());
        for source in &mut faster.layers[layer].sources {
            match source {
                TestSource::Stream { rate, .. } => *rate *= factor,
                TestSource::Bursts { size: count, .. }
                | TestSource::ParentBirth { count, .. }
                | TestSource::ParentDeath { count, .. } => *count += 1,
            }
        }
        longer.layers[layer].max_lifetime *= factor;

        let original = CapacityBounds::of(&effect.build_program());
        for changed in [faster, longer] {
            let bounds = CapacityBounds::of(&changed.build_program());
            for (before, after) in original.layers.iter().zip(&bounds.layers) {
                assert!(before.max_alive <= after.max_alive, "{before:?} > {after:?} in {changed:#?}");
                increase_count += u64::from(before.max_alive < after.max_alive);
            }
        }
    }
    assert!(increase_count > CASE_COUNT, "{increase_count}");
}

#[test]
fn subtracting_instances_in_any_order_reverses_adding_them() {
    for (mut effect, mut random) in generate_cases().take(100) {
        let program = effect.build_program();
        let mut required = RequiredCapacity::zero(&program);
        (0..3).for_each(|_| required.add(&CapacityBounds::of(&program)));
        assert_eq!(required, RequiredCapacity::for_instances(&program, 3));

        let mut instances = Vec::new();
        for _ in 0..5 {
            effect.layers[0].max_lifetime += random.f32();
            instances.push(CapacityBounds::of(&effect.build_program()));
        }
        instances.iter().for_each(|bounds| required.add(bounds));
        random.shuffle(&mut instances);
        instances.iter().for_each(|bounds| required.subtract(bounds));
        assert_eq!(required, RequiredCapacity::for_instances(&program, 3));
    }
}
