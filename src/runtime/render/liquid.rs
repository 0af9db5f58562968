//! Draws the particles of every Liquid node in a view as one surface.

use super::draw_context::{DrawContext, draw_quads};
use super::draw_list::DrawItem;
use crate::program::abi::entry_points::RenderEntry;
use crate::runtime::gpu::{DepthAccess, RenderPassOptions};
use crate::runtime::pipelines::ObjectKey;
use crate::runtime::types::Work;

/// Horizontal and vertical, three times.
const SMOOTHING_PASS_COUNT: u32 = 6;

/// Draws the droplets of `items` to intermediate textures, smooths them, and shades the result on the target.
pub fn record_liquid(draw: DrawContext<'_>, encoder: &mut wgpu::CommandEncoder, items: &[DrawItem<'_>]) {
    let (first, objects) = (&items[0], &items[0].effect.objects);
    let (Some(targets), Some(smooth_pipeline), Some(surface_pipeline)) = (
        &draw.view.resources.liquid,
        objects.find_render(ObjectKey::for_liquid_pass(first.index, RenderEntry::SmoothLiquid)),
        objects.find_render(ObjectKey::for_liquid_surface(draw.view.format)),
    ) else {
        return;
    };
    let surface_depth = draw.target.depth.map_or(DepthAccess::None, DepthAccess::ReadWrite);
    let surface_pass = draw.describe_target_pass(surface_depth, Work::Drawing(first.renderer.layer));
    let describe_intermediate_pass = |color, depth| RenderPassOptions {
        color: Some(color),
        depth,
        clear_color: Some(wgpu::Color::TRANSPARENT),
        viewport: None,
        ..surface_pass
    };

    for (entry, color, depth) in [
        (RenderEntry::DropletFront, &targets.fronts, DepthAccess::ReadWrite(&targets.depth)),
        (RenderEntry::DropletThickness, &targets.thickness, DepthAccess::None),
    ] {
        let mut pass = describe_intermediate_pass(color, depth).begin(encoder, "faisca liquid droplets");
        pass.set_bind_group(1, &draw.groups.with_occluders, &[]);
        draw.bind_quad_indices(&mut pass);
        for item in items {
            let Some(pipeline) =
                item.effect.objects.find_render(ObjectKey::for_liquid_pass(item.index, entry))
            else {
                continue;
            };
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &item.bind_groups().draw, &[]);
            draw_quads(&mut pass, item.effect.slot_count(item.renderer.layer));
        }
    }

    for index in 0..=SMOOTHING_PASS_COUNT {
        let [(destination, _), (_, source_group)] =
            [index, index + 1].map(|index| &targets.smoothed[index as usize % 2]);
        let (options, pipeline, view_group) = match index {
            SMOOTHING_PASS_COUNT => (surface_pass, surface_pipeline, &draw.groups.with_scene_color),
            _ => (
                describe_intermediate_pass(destination, DepthAccess::None),
                smooth_pipeline,
                &draw.groups.with_occluders,
            ),
        };
        let mut pass = options.begin(encoder, "faisca liquid surface");
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, source_group, &[]);
        pass.set_bind_group(1, view_group, &[]);
        // The shader derives the index of the pass from the indices of its triangle's vertices.
        pass.draw(3 * index..3 * index + 3, 0..1);
    }
}
