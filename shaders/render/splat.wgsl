// Sums small additive billboards with atomics, and marks the others for the rasterizer.
//
// A splat marks the tile of its top-left pixel. From bit 0, the tile's word has a bit for each pair of columns
// that a splat touches, and from bit 16 for each pair of rows. The pairs can extend into the next tiles.

// In pixels.
const MAX_SPLAT_SIZE = 8.0;
const DITHER_SALT = 0x5bd1e995u;

// Adds `amount` to one channel of the `SplatSum` at `offset`. Returns the channel's bit if it overflowed.
fn add_to_splat_sum(offset: u32, channel: u32, amount: u32) -> u32 {
    return u32(amount != 0u && atomicAdd(&splat_sums[offset + SPLAT_SUM_COLOR + channel], amount) > ~amount) << channel;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn splat_particles(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let slot = get_thread_index(thread, groups);
    if slot >= layer.capacity {
        return;
    }
    let quad = project_billboard(slot, load_atomic_live_word(slot));
    if !quad.is_visible {
        return;
    }
    if any(quad.bounds.zw - quad.bounds.xy > vec2f(MAX_SPLAT_SIZE)) {
        atomicOr(&atomics[get_mask_word_offset(draw.large_sprites, slot)], get_slot_bit(slot));
        return;
    }

    let covered = vec4u(ceil(clamp_to_viewport(quad.bounds) - 0.5));
    let start = covered.xy;
    let end = covered.zw;
    let tile = start / SPLAT_TILE_SIZE;
    let tile_index = tile.x + tile.y * view.tiles_across;
    let first_pair = (start - tile * SPLAT_TILE_SIZE) / 2u;
    let last_pair = (end - 1u - tile * SPLAT_TILE_SIZE) / 2u;
    let pair_masks = (vec2u(2u) << last_pair) - (vec2u(1u) << first_pair);
    let touched = pair_masks.x | (pair_masks.y << 16u);
    if (atomicLoad(&splat_tiles[tile_index]) & touched) != touched {
        atomicOr(&splat_tiles[tile_index], touched);
    }
    // Stochastic rounding conserves the total light of sprites that are too dim for fixed point.
    let dither = random(DITHER_SALT) * 0.999;
    var point = start;
    loop {
        if view.depth_sign == 0.0 || (quad.depth - textureLoad(tested_depth, point + view.viewport_origin, 0).x) * view.depth_sign <= 0.0 {
            let amount = vec3u(shade_quad(quad, vec2f(point) + 0.5).rgb * LIGHT_SCALE + dither);
            let offset = SPLAT_SUM_LENGTH * (point.x + point.y * view.size.x);
            let overflow_mask = add_to_splat_sum(offset, 0u, amount.r) | add_to_splat_sum(offset, 1u, amount.g) | add_to_splat_sum(offset, 2u, amount.b);
            if overflow_mask != 0u {
                atomicOr(&splat_sums[offset + SPLAT_SUM_OVERFLOW_MASK], overflow_mask);
            }
        }
        point = select(vec2u(point.x + 1u, point.y), vec2u(start.x, point.y + 1u), point.x + 1u == end.x);
        if point.y >= end.y {
            break;
        }
    }
}
