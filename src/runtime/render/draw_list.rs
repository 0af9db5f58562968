//! Culls the effects, and orders their renderers.
//!
//! Opaque renderers are drawn first, and then the others by `order`, the furthest effect first.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::program::{Blend, Renderer};
use crate::runtime::instances::InstanceTable;
use crate::runtime::pipelines::EffectObjects;
use crate::runtime::readback::BoundsTracker;
use crate::runtime::resources::RendererBindGroups;
use crate::runtime::simulation::GpuEffect;
use crate::runtime::types::Camera;

/// Splats have a fixed cost for each run of renderers, and a smaller one for each renderer.
const MIN_SPLATS_PER_RUN: u64 = 32_768;
const MIN_SPLATS_PER_RENDERER: u32 = 512;

/// An effect that has instances.
#[derive(Clone, Copy)]
pub struct VisibleEffect<'a> {
    pub effect: &'a GpuEffect,
    pub instances: &'a InstanceTable,
    pub bounds: &'a BoundsTracker,
    /// The ids of the layers that are not drawn.
    pub hidden_layers: &'a HashSet<String>,
}

/// One renderer of one effect.
pub struct DrawItem<'a> {
    pub effect: &'a GpuEffect,
    /// The index of `renderer` in its program.
    pub index: usize,
    pub renderer: &'a Renderer,
    pub is_splatted: bool,
    /// Whether it is preceded by work that cannot be in a render pass.
    pub starts_pass: bool,
    /// Holds its overdraw pipeline, in a view that counts overdraw.
    pub overdraw_objects: Option<EffectObjects>,
}

impl<'a> VisibleEffect<'a> {
    /// Returns the renderers of the layers that are not hidden, with their indices.
    pub fn list_renderers(self) -> impl Iterator<Item = (usize, &'a Renderer)> {
        let program = &self.effect.program;
        program
            .renderers
            .iter()
            .enumerate()
            .filter(move |(_, renderer)| !self.hidden_layers.contains(&program.layers[renderer.layer].id))
    }
}

impl DrawItem<'_> {
    pub fn is_opaque(&self) -> bool {
        self.renderer.blend == Blend::Opaque
    }

    pub fn reads_scene_color(&self) -> bool {
        self.renderer.refracts || self.renderer.is_liquid()
    }

    pub fn bind_groups(&self) -> &RendererBindGroups {
        &self.effect.bindings.groups.renderers[self.index]
    }

    fn max_splat_count(&self) -> u32 {
        if self.renderer.can_splat() { self.effect.max_alive(self.renderer.layer) } else { 0 }
    }
}

/// Returns the effects that can be in view, or all of them if `cull` is false, the furthest first.
pub fn cull_effects<'a>(
    effects: impl Iterator<Item = VisibleEffect<'a>>,
    camera: &Camera,
    cull: bool,
) -> Vec<VisibleEffect<'a>> {
    let (world_to_clip, eye) = (camera.world_to_clip(), camera.position());
    let mut in_view: Vec<_> = effects
        .filter(|effect| !cull || effect.bounds.can_be_visible(effect.instances, &world_to_clip))
        .collect();
    if in_view.len() > 1 {
        in_view.sort_by_cached_key(|effect| {
            Reverse(effect.instances.compute_center().distance_squared(eye).to_bits())
        });
    }
    in_view
}

/// Returns the renderers of `effects` in draw order. `can_splat` tells whether an effect can splat on the target.
pub fn build_draw_list<'a>(
    effects: &[VisibleEffect<'a>],
    can_splat: impl Fn(&GpuEffect) -> bool,
) -> Vec<DrawItem<'a>> {
    let mut items = Vec::new();
    for visible in effects {
        let drawn = visible.list_renderers().filter(|(_, renderer)| !renderer.is_light());
        items.extend(drawn.map(|(index, renderer)| DrawItem {
            effect: visible.effect,
            index,
            renderer,
            is_splatted: false,
            starts_pass: false,
            overdraw_objects: None,
        }));
    }
    // All liquids form one surface, which is drawn at their lowest order, before other renderers of that order.
    let liquid_order = items
        .iter()
        .filter(|item| item.renderer.is_liquid())
        .map(|item| item.renderer.order)
        .fold(f32::MAX, f32::min);
    let get_order =
        |item: &DrawItem<'_>| if item.renderer.is_liquid() { liquid_order } else { item.renderer.order };
    items.sort_by(|a, b| {
        (b.is_opaque().cmp(&a.is_opaque()))
            .then(get_order(a).total_cmp(&get_order(b)))
            .then(b.renderer.is_liquid().cmp(&a.renderer.is_liquid()))
    });
    // A run of additive renderers shares one splat pass, and a run of refracting ones one copy of the scene.
    let is_same_run =
        |a: &Renderer, b: &Renderer| (a.is_additive() && b.is_additive()) || (a.refracts && b.refracts);
    for run in items.chunk_by_mut(|a, b| is_same_run(a.renderer, b.renderer)) {
        if run.iter().map(|item| u64::from(item.max_splat_count())).sum::<u64>() >= MIN_SPLATS_PER_RUN {
            for item in run.iter_mut() {
                item.is_splatted =
                    item.max_splat_count() >= MIN_SPLATS_PER_RENDERER && can_splat(item.effect);
            }
        }
        run[0].starts_pass = run[0].renderer.refracts || run.iter().any(|item| item.is_splatted);
    }
    items
}
