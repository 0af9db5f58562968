//! Determines why a layer is invisible, from the counts and particle samples read back since the last edit.

use crate::capacity::LayerTiming;
use crate::editor::services::player::Player;
use crate::preview::compute_camera;
use crate::program::{Blend, EventSource, PrimitiveKind, Program, Renderer, SpawnSource, Viewpoint};
use crate::runtime::{LayerCounts, Particle};

/// The number of samples needed for a hint during playback, because particles can briefly have zero size or
/// alpha.
const MIN_SAMPLES_WHILE_PLAYING: u32 = 5;
/// How long after the earliest possible spawn time a layer is reported as never spawning, in seconds.
const SPAWN_TIMEOUT: f64 = 3.0;

#[derive(Clone, Default)]
pub struct LayerObservations {
    /// The latest simulation time of a count readback, including the prewarm.
    last_count_time: Option<f64>,
    has_spawned: bool,
    /// True if a particle died before the layer's last possible death.
    died_early: bool,
    /// The number of count readbacks with live particles. A particle that spawns at the end of a step is
    /// always alive in that step's readback.
    nonzero_count_readbacks: u32,
    had_age: bool,
    is_alive: bool,
    /// The number of non-empty particle samples.
    sample_count: u32,
    had_size: bool,
    had_alpha: bool,
    was_in_view: bool,
    sampled_viewpoint: Option<Viewpoint>,
}

fn layer_renderers(program: &Program, layer: usize) -> impl Iterator<Item = &Renderer> {
    program.renderers.iter().filter(move |renderer| renderer.layer == layer)
}

impl LayerObservations {
    pub fn record_counts(&mut self, counts: &LayerCounts, time: f64, timing: LayerTiming) {
        self.last_count_time = Some(self.last_count_time.unwrap_or(0.0).max(time));
        self.is_alive = counts.alive > 0;
        self.died_early |= counts.died > 0 && time < timing.last_birth + timing.max_lifetime;
        self.has_spawned |= counts.born > 0;
        self.nonzero_count_readbacks += u32::from(self.is_alive);
    }

    pub fn needs_sample(&self, viewpoint: Viewpoint) -> bool {
        self.is_alive
            && !(self.had_age
                && self.had_size
                && self.had_alpha
                && self.was_in_view
                && self.sampled_viewpoint == Some(viewpoint))
    }

    pub fn record_sample(
        &mut self,
        particles: &[Particle],
        program: &Program,
        layer: usize,
        player: &Player,
    ) {
        if self.sampled_viewpoint.replace(player.camera.viewpoint) != Some(player.camera.viewpoint) {
            (self.was_in_view, self.sample_count) = (false, 0);
        }
        let view = compute_camera(&player.camera.viewpoint, player.renderer.image_size().unwrap_or([16, 9]));
        let is_in_view = |particle: &Particle| {
            let clip = view.view_to_clip * view.world_to_view * particle.position.extend(1.0);
            let radius =
                particle.size * particle.scale.abs().max_element() * view.view_to_clip.y_axis.y.max(1.0);
            clip.x.abs().max(clip.y.abs()) <= clip.w + radius
        };
        let any_renderer =
            |predicate: &dyn Fn(&Renderer) -> bool| layer_renderers(program, layer).any(predicate);
        self.had_age |= particles.iter().any(|particle| particle.age > 0.0);
        self.sample_count += u32::from(!particles.is_empty());
        self.had_size |= any_renderer(&|renderer| !renderer.reads_size)
            || particles
                .iter()
                .any(|particle| particle.size * particle.scale.x.abs().max(particle.scale.y.abs()) > 0.0);
        self.had_alpha |= any_renderer(&|renderer| renderer.blend == Blend::Opaque)
            || particles.iter().any(|particle| particle.color.w > 0.0);
        self.was_in_view |= any_renderer(&|renderer| {
            matches!(renderer.primitive, PrimitiveKind::Strips { .. } | PrimitiveKind::Lights { .. })
        }) || particles.iter().any(is_in_view);
    }

    pub fn diagnose(
        &self,
        program: &Program,
        index: usize,
        timing: LayerTiming,
        player: &Player,
    ) -> Option<&'static str> {
        let (layer, step) = (&program.layers[index], 1.0 / f64::from(program.step_rate));
        let spawn_info = &layer.spawn_info;
        // The compiler already warns about a layer with no spawn source.
        if layer.subsystem_table().is_some() || spawn_info.sources.is_empty() {
            return None;
        }
        if layer_renderers(program, index).next().is_none() {
            let is_emitted_by_layer = |source: &EventSource| matches!(*source, EventSource::Particles { layer, .. } if layer == index);
            let is_event_source = program.event_queues.iter().any(|queue| is_emitted_by_layer(&queue.source));
            return (!is_event_source).then_some("Nothing draws it: wire a Sprite after Simulate.");
        }
        let time = self.last_count_time?;
        let is_overdue = time > (timing.first_birth + SPAWN_TIMEOUT).min(timing.last_birth + 0.15);
        let is_scheduled = spawn_info.activation.starts.is_empty()
            && program.table_of(index) == 0
            && spawn_info.sources.iter().all(|source| matches!(source, SpawnSource::Scheduled(_)));
        let has_enough_samples =
            self.sample_count >= if player.transport.is_paused() { 1 } else { MIN_SAMPLES_WHILE_PLAYING };
        Some(match self {
            Self { has_spawned: false, .. } if is_overdue && is_scheduled => {
                "Nothing is born: its rate or count is 0, or it needs the effect to move."
            }
            Self { has_spawned: false, .. } if is_overdue => {
                "Nothing is born: the event that it waits for has not happened."
            }
            Self { has_spawned: true, .. } if timing.max_lifetime < step => {
                "Its particles die at birth: their lifetime is less than a step."
            }
            Self { died_early: true, had_age: false, .. }
                if timing.can_be_killed
                    && (self.nonzero_count_readbacks <= 1
                        || self.sample_count >= MIN_SAMPLES_WHILE_PLAYING)
                    && is_scheduled =>
            {
                "Its particles are killed at birth, by a collider or a Kill node."
            }
            Self { had_size: false, .. } if has_enough_samples => "Its particles have no size.",
            Self { had_alpha: false, .. } if has_enough_samples => {
                "Its particles are clear: their alpha is 0."
            }
            Self { was_in_view: false, .. } if has_enough_samples => {
                "Its particles are out of view. Zoom out, or reset the camera."
            }
            _ => return None,
        })
    }
}
