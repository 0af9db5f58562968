// Addresses an unbounded grid. Cells are hashed to buckets in blocks of 4 x 4 x 4, so that adjacent cells are
// close in memory. Within a bucket, particles are in order of key.

// The sorted indices from `start` up to, but not including, `end`.
struct IndexRange {
    start: u32,
    end: u32,
}

fn get_input_offset(grid: GridLayout, column: u32, input: u32) -> u32 {
    return grid.inputs + column * grid.capacity + input;
}

fn get_sorted_offset(grid: GridLayout, column: u32, index: u32) -> u32 {
    return grid.sorted + column * grid.capacity + index;
}

fn get_bucket_offset(grid: GridLayout, bucket: u32) -> u32 {
    return grid.buckets + GRID_BUCKET_LENGTH * bucket;
}

fn get_cell(point: vec3f, cells_per_unit: f32) -> vec3i {
    return vec3i(floor(clamp(point * cells_per_unit, vec3f(-1e9), vec3f(1e9))));
}

fn get_bucket(grid: GridLayout, cell: vec3i, owner: u32) -> u32 {
    let block = bitcast<vec3u>(cell >> vec3u(2u)) * vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    let in_block = bitcast<vec3u>(cell) & vec3u(3u);
    return (hash(block.x + block.y + block.z) + owner * 0x9e3779b1u + in_block.x + 4u * in_block.y + 16u * in_block.z) & (grid.bucket_count - 1u);
}

// Returns the range of the bucket of `cell`. It can also hold particles of other cells and other owners.
fn get_bucket_range(grid: GridLayout, cell: vec3i, owner: u32) -> IndexRange {
    let bucket = load_grid_bucket(get_bucket_offset(grid, get_bucket(grid, cell, owner)));
    return IndexRange(bucket.start, bucket.start + bucket.count);
}
