// Selects and samples the frames of a renderer's texture.

// Choices of `RendererPorts.flipbook`.
const FLIPBOOK_AT_A_RATE = 1u;
const FLIPBOOK_RANDOM_CELL = 2u;

const FLIPBOOK_SALT = 0x7ed55d16u;

struct FlipbookFrames {
    current: f32,
    next: f32,
    // The weight of `next`.
    blend: f32,
}

fn pack_flipbook_frames(frames: FlipbookFrames) -> vec3f {
    return vec3f(frames.current, frames.next, frames.blend);
}

fn unpack_flipbook_frames(vector: vec3f) -> FlipbookFrames {
    return FlipbookFrames(vector.x, vector.y, vector.z);
}

// Returns the numbers of columns and of rows.
fn get_flipbook_grid() -> vec2f {
    let from_ports = vec2f(f32(renderer_ports.columns), f32(renderer_ports.rows));
    return select(from_ports, renderer_ports.texture.grid, all(from_ports == vec2f(1.0)));
}

fn get_flipbook_frames() -> FlipbookFrames {
    let ports = renderer_ports;
    let grid = get_flipbook_grid();
    let count = select(min(f32(ports.frames), grid.x * grid.y), grid.x * grid.y, ports.frames == 0u);
    if ports.flipbook == FLIPBOOK_RANDOM_CELL {
        return FlipbookFrames(floor(random(FLIPBOOK_SALT) * count), 0.0, 0.0);
    }
    var frame = life_fraction() * count;
    var next = min(floor(frame) + 1.0, count - 1.0);
    if ports.flipbook == FLIPBOOK_AT_A_RATE {
        // The age of an endless particle loses the precision that counting frames needs.
        let loop_count = select(age * ports.frame_rate / count, cycles(ports.frame_rate / count), lifetime >= ENDLESS);
        frame = fract(loop_count + random(FLIPBOOK_SALT) * f32(ports.random_start)) * count;
        next = (floor(frame) + 1.0) % count;
    }
    return FlipbookFrames(min(floor(frame), count - 1.0), next, fract(frame) * f32(ports.blend_frames));
}

fn sample_flipbook_frame(frame: f32) -> vec4f {
    let grid = get_flipbook_grid();
    let cell_size = texels_of(renderer_ports.texture) / grid;
    var level = min(level_for(pixel.footprint * cell_size), log2(max(min(cell_size.x, cell_size.y), 1.0)));
    var cell_uv = select(pixel.uv, fract(pixel.uv), pixel.repeats);
    if renderer_ports.pixelated && level < 0.5 {
        cell_uv = (floor(cell_uv * cell_size) + 0.5) / cell_size;
        level = 0.0;
    }
    // A margin of half a texel of the coarser level keeps adjacent cells and the opposite edge out of the filter.
    let wraps = pixel.repeats & (grid.x * grid.y == 1.0);
    let margin = min(0.5 * exp2(ceil(level)) / cell_size, vec2f(0.5)) * f32(!wraps);
    let row = floor((frame + 0.5) / grid.x);
    let cell = vec2f(frame - row * grid.x, row);
    return texel_at_level(renderer_ports.texture, (cell + clamp(cell_uv, margin, 1.0 - margin)) / grid, level);
}
