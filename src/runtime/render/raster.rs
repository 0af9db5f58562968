//! Draws renderers with the rasteriser.

use std::mem::offset_of;

use super::draw_context::{DrawContext, draw_quads};
use super::draw_list::DrawItem;
use crate::program::abi::ActiveRange;
use crate::program::abi::entry_points::RenderEntry;
use crate::program::{KernelId, PrimitiveKind};
use crate::runtime::gpu::{DepthAccess, words_to_bytes};
use crate::runtime::pipelines::ObjectKey;
use crate::runtime::types::{TargetFormat, Work};

/// Returns the key of the pipeline that draws `item` with the fragment shader `entry`.
pub fn get_pipeline_key(item: &DrawItem<'_>, entry: RenderEntry, format: TargetFormat) -> ObjectKey {
    ObjectKey::Render(Some(KernelId::Renderer(item.index)), entry, format)
}

/// Draws `items` in one render pass. Either all or none of them are opaque.
pub fn record_raster_pass(draw: DrawContext<'_>, encoder: &mut wgpu::CommandEncoder, items: &[DrawItem<'_>]) {
    let (depth, view_group) = match draw.target.depth {
        Some(depth) if items[0].is_opaque() => (DepthAccess::ReadWrite(depth), &draw.groups.without_scene),
        Some(depth) => (DepthAccess::ReadOnly(depth), &draw.groups.with_scene),
        None => (DepthAccess::None, &draw.groups.with_scene),
    };
    let mut pass = draw
        .describe_target_pass(depth, Work::Drawing(items[0].renderer.layer))
        .begin(encoder, "faisca draw");
    pass.set_bind_group(1, view_group, &[]);
    for item in items {
        let (effect, groups) = (item.effect, item.bind_groups());
        let pipeline = match &item.overdraw_objects {
            Some(objects) => {
                objects.find_render(get_pipeline_key(item, RenderEntry::CountOverdraw, draw.view.format))
            }
            None => effect.objects.find_render(get_pipeline_key(item, RenderEntry::Shade, draw.view.format)),
        };
        let Some(pipeline) = pipeline else { continue };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, if item.is_splatted { &groups.draw_large_sprites } else { &groups.draw }, &[]);
        match effect.objects.find_index_buffer(item.index) {
            Some(indices) => pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32),
            None => draw.bind_quad_indices(&mut pass),
        }
        let (storage, layer) = (&effect.storage, item.renderer.layer);
        let offsets = &storage.layout.renderers[item.index];
        if let Some(list) = offsets.draw_list {
            match item.renderer.primitive {
                PrimitiveKind::Strips { .. } => {
                    pass.draw_indirect(&storage.draw_lists, words_to_bytes(list.header))
                }
                _ => pass.draw_indexed_indirect(&storage.draw_lists, words_to_bytes(list.header)),
            }
        } else if item.is_splatted {
            pass.draw_indexed_indirect(&storage.metadata, words_to_bytes(offsets.large_sprite_arguments));
        } else if let Some(active_range) = effect.find_active_range(layer) {
            pass.draw_indexed_indirect(
                &storage.metadata,
                active_range + offset_of!(ActiveRange, draw) as u64,
            );
        } else {
            draw_quads(&mut pass, effect.slot_count(layer));
        }
    }
}
