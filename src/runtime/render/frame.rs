//! Records all the passes that draw one view.

use super::draw_context::DrawContext;
use super::draw_list::{DrawItem, VisibleEffect, build_draw_list, cull_effects};
use super::liquid::record_liquid;
use super::raster::{get_pipeline_key, record_raster_pass};
use super::splat::{find_resolve_pipeline, record_splats};
use super::view::{View, ViewInputs};
use crate::program::KernelId;
use crate::program::abi::entry_points::{ComputeEntry, RenderEntry};
use crate::runtime::gpu::{ComputePass, GpuProfiler};
use crate::runtime::pipelines::{EffectObjects, GpuContext};
use crate::runtime::simulation::GpuEffect;
use crate::runtime::types::{Camera, Target, Work};

/// What a [`Runtime::draw`](crate::runtime::Runtime::draw) recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawCounts {
    /// One for each renderer, whatever the number of instances.
    pub draws: u32,
    /// The number of those renderers that splat their small sprites.
    pub splatted: u32,
}

/// What a runtime contributes to a draw.
pub struct Scene<'a, Effects> {
    pub context: &'a GpuContext,
    pub effects: Effects,
    pub lights: &'a wgpu::Buffer,
    pub profiler: Option<&'a GpuProfiler>,
}

pub fn record_draw<'a>(
    Scene { context, effects, lights, profiler }: Scene<'a, impl Iterator<Item = VisibleEffect<'a>>>,
    encoder: &mut wgpu::CommandEncoder,
    view: &mut View,
    camera: &Camera,
    target: Target<'_>,
) -> DrawCounts {
    let Some(viewport) = view.resolve_viewport(target) else { return DrawCounts::default() };
    let effects = cull_effects(effects, camera, view.cull);
    let can_splat = view.can_splat(context, target, viewport);
    let mut items =
        build_draw_list(&effects, |effect| can_splat && find_resolve_pipeline(effect, view.format).is_some());
    create_overdraw_pipelines(view, &mut items);
    let inputs = ViewInputs {
        camera,
        target,
        viewport,
        lights,
        has_splats: items.iter().any(|item| item.is_splatted),
        reads_scene_color: items.iter().any(DrawItem::reads_scene_color),
        has_liquid: items.iter().any(|item| item.renderer.is_liquid()),
    };
    view.prepare(context, inputs);
    let groups = view.resources.bind_groups.as_ref().expect("`prepare` creates the bind groups");
    let draw = DrawContext { context, view, groups, target, viewport, profiler };

    if items.iter().any(|item| item.effect.storage.layout.renderers[item.index].draw_list.is_some()) {
        let mut pass = ComputePass::with_profiler(encoder, "faisca sort", profiler, None);
        pass.begin_scope(Work::Shared);
        effects
            .iter()
            .for_each(|visible| record_draw_lists(visible.effect, &mut pass, &groups.without_scene));
    }
    let is_same_run = |a: &DrawItem<'_>, b: &DrawItem<'_>| {
        !b.starts_pass && a.is_opaque() == b.is_opaque() && a.renderer.is_liquid() == b.renderer.is_liquid()
    };
    for run in items.chunk_by(is_same_run) {
        if run[0].reads_scene_color() {
            draw.copy_scene_color(encoder);
        }
        if run[0].renderer.is_liquid() && !view.count_overdraw {
            record_liquid(draw, encoder, run);
            continue;
        }
        record_splats(draw, encoder, run);
        // A profiler times whole passes, so each renderer gets its own.
        for items in run.chunk_by(|_, _| profiler.is_none()) {
            record_raster_pass(draw, encoder, items);
        }
    }
    DrawCounts {
        draws: items.len() as u32,
        splatted: items.iter().filter(|item| item.is_splatted).count() as u32,
    }
}

fn create_overdraw_pipelines(view: &mut View, items: &mut [DrawItem<'_>]) {
    for item in items.iter_mut().filter(|_| view.count_overdraw) {
        let (effect, key) = (item.effect, get_pipeline_key(item, RenderEntry::CountOverdraw, view.format));
        item.overdraw_objects = Some(
            EffectObjects::create(&effect.context.cache, &effect.label, &effect.program, [key])
                .unwrap_or_default(),
        );
    }
    view.overdraw_objects = items.iter().filter_map(|item| item.overdraw_objects.clone()).collect();
}

/// Lists and sorts the slots of each renderer of `effect` that has a draw list.
fn record_draw_lists(effect: &GpuEffect, pass: &mut ComputePass<'_>, view_group: &wgpu::BindGroup) {
    let mut has_lists = false;
    for (index, renderer) in effect.program.renderers.iter().enumerate() {
        if let Some(pipeline) =
            effect.objects.find_compute(Some(KernelId::Renderer(index)), ComputeEntry::ListParticles)
        {
            effect.dispatch_for_slots(
                pass,
                pipeline,
                &[&effect.bindings.groups.renderers[index].list_particles, view_group],
                renderer.layer,
            );
            has_lists = true;
        }
    }
    if has_lists {
        effect.bindings.draw_sorter.record(pass, &effect.objects);
    }
}
