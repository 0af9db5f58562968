//! Views and drawing.

use std::collections::HashSet;

use super::runtime::Runtime;
use crate::runtime::ids::EffectId;
use crate::runtime::registry::EffectEntry;
use crate::runtime::render::{DrawCounts, Scene, View, record_draw};
use crate::runtime::types::{Camera, Target, TargetFormat};

impl Runtime {
    /// Creates a view. Create views before loading effects: for a new format, the effects that are playing
    /// compile during this call, on this thread.
    pub fn create_view(&mut self, format: TargetFormat) -> View {
        if !self.loader.formats.contains(&format) {
            self.loader.formats.push(format);
            self.effects.values_mut().for_each(|entry| entry.compile_for_new_format(&mut self.loader));
        }
        View::new(self.context(), format)
    }

    /// Draws every instance over `target`, as of the last [`update`](Self::update) or [`record`](Self::record).
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        view: &mut View,
        camera: &Camera,
        target: Target<'_>,
    ) -> DrawCounts {
        let scene = Scene {
            context: self.context(),
            effects: self.effects.values().filter_map(EffectEntry::as_visible),
            lights: &self.resources.lights.buffer,
            profiler: self.resources.profiler.as_ref(),
        };
        record_draw(scene, encoder, view, camera, target)
    }

    /// Excludes the layers with these ids from drawing and from the lights. They are still simulated.
    pub fn hide_layers(&mut self, effect: EffectId, ids: HashSet<String>) {
        if let Some(entry) = self.effects.get_mut(effect) {
            entry.hidden_layers = ids;
        }
    }
}
