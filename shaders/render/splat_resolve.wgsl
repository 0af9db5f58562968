// Adds the splat sums to the target and clears them. Each tile draws one quad around its touched pixels.

// Returns the masks of the column pairs and row pairs of `tile` that the splats of `tile - shift` touch.
fn get_touched_pairs(tile: vec2u, shift: vec2u) -> vec2u {
    let source = max(tile, shift) - shift;
    let word = splat_tiles[source.x + source.y * view.tiles_across];
    let masks = (vec2u(word, word >> 16u) >> (shift * (SPLAT_TILE_SIZE / 2u))) & vec2u((1u << (SPLAT_TILE_SIZE / 2u)) - 1u);
    return select(vec2u(), masks, all(masks != vec2u()) && all(tile >= shift));
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) instance_index: u32) -> @builtin(position) vec4f {
    let index = get_quad_index(vertex_index, instance_index);
    let tile = vec2u(index % view.tiles_across, index / view.tiles_across);
    let masks = get_touched_pairs(tile, vec2u()) | get_touched_pairs(tile, vec2u(1u, 0u))
        | get_touched_pairs(tile, vec2u(0u, 1u)) | get_touched_pairs(tile, vec2u(1u));
    if masks.x == 0u || tile.y * SPLAT_TILE_SIZE >= view.size.y {
        return CULLED_POSITION;
    }
    let pair = select(firstTrailingBit(masks), firstLeadingBit(masks) + 1u, get_quad_corner(vertex_index));
    let corner = min(tile * SPLAT_TILE_SIZE + 2u * pair, view.size);
    return vec4f(convert_pixel_to_ndc(vec2f(corner)), 0.0, 1.0);
}

@fragment
fn resolve_splats(@builtin(position) fragment_position: vec4f) -> @location(0) vec4f {
    let point = vec2u(get_viewport_pixel(fragment_position));
    let offset = SPLAT_SUM_LENGTH * (point.x + point.y * view.size.x);
    let sum = load_splat_sum(offset);
    if any(vec4u(sum.color, sum.overflow_mask) != vec4u()) {
        store_splat_sum(offset, SplatSum());
    }
    let has_overflowed = (vec3u(sum.overflow_mask) & vec3u(1u, 2u, 4u)) != vec3u();
    let radiance = min(vec3f(sum.color) / LIGHT_SCALE, vec3f(BRIGHTEST));
    return vec4f(select(radiance, vec3f(BRIGHTEST), has_overflowed), 0.0);
}
