//! Draws small additive sprites with a compute pass, and lists the larger ones for the rasteriser.

use super::draw_context::{DrawContext, draw_quads};
use super::draw_list::DrawItem;
use super::view_bindings::SplatBuffers;
use crate::program::KernelId;
use crate::program::abi::entry_points::{ComputeEntry, RenderEntry};
use crate::runtime::gpu::{ComputePass, DepthAccess};
use crate::runtime::pipelines::ObjectKey;
use crate::runtime::simulation::GpuEffect;
use crate::runtime::types::{TargetFormat, Work};

/// Returns the pipeline that adds splat sums to a target of `format`, if the device and the format allow one.
pub fn find_resolve_pipeline(effect: &GpuEffect, format: TargetFormat) -> Option<&wgpu::RenderPipeline> {
    effect.objects.find_render(ObjectKey::Render(None, RenderEntry::ResolveSplats, format))
}

/// Sums the small sprites of the splatted `items`, if there are any, and adds the sums to the target.
pub fn record_splats(draw: DrawContext<'_>, encoder: &mut wgpu::CommandEncoder, items: &[DrawItem<'_>]) {
    let splatted = items.iter().filter(|item| item.is_splatted);
    let resolve_pipeline =
        splatted.clone().find_map(|item| find_resolve_pipeline(item.effect, draw.view.format));
    let (Some(resolve_pipeline), Some(buffers), Some([splat_group, resolve_group])) =
        (resolve_pipeline, &draw.groups.resources.splats, &draw.groups.splats)
    else {
        return;
    };
    encoder.clear_buffer(&buffers.tiles, 0, None);
    let mut pass = ComputePass::with_profiler(encoder, "faisca splat", draw.profiler, None);
    for item in splatted {
        let (effect, layer) = (item.effect, item.renderer.layer);
        pass.begin_scope(Work::Drawing(layer));
        let pipeline = effect.objects.kernel(KernelId::Renderer(item.index), ComputeEntry::Splat);
        effect.dispatch_for_active_slots(
            &mut pass,
            pipeline,
            &[&item.bind_groups().splat, splat_group],
            layer,
        );
        if let Some(scan) = &effect.bindings.large_sprite_scans[item.index] {
            scan.dispatch_scan(&mut pass, &effect.objects, ComputeEntry::ListLargeSprites);
        }
    }
    drop(pass);

    let mut pass =
        draw.describe_target_pass(DepthAccess::None, Work::Shared).begin(encoder, "faisca resolve splats");
    pass.set_pipeline(resolve_pipeline);
    pass.set_bind_group(0, resolve_group, &[]);
    draw.bind_quad_indices(&mut pass);
    draw_quads(&mut pass, SplatBuffers::count_tiles(buffers.size));
}
