// Sorts a grid's inputs: a counting sort by bucket, and then by key within each bucket. The location of a
// bucket depends on thread order, but the results of a query and their order do not.
//
// `scratch[grid.counters]` is the number of particles. The `BucketColumns` follow it.

var<workgroup> workgroup_start: u32;

fn get_counter_offset(column: u32, bucket: u32) -> u32 {
    return grid.counters + 1u + column * grid.bucket_count + bucket;
}

fn get_input_bucket(input: u32, point: GridPosition) -> u32 {
    let cells_per_unit = load_grid_traits_cells_per_unit(get_input_offset(grid, GRID_COLUMNS_TRAITS, input)) * f32(grid.has_cells);
    return get_bucket(grid, get_cell(point.position, cells_per_unit), point.owner);
}

// The result has no owner if `input` is out of range.
fn load_input_position(input: u32) -> GridPosition {
    let point = load_grid_position(get_input_offset(grid, GRID_COLUMNS_POSITION, min(input, grid.capacity - 1u)));
    return GridPosition(point.position, select(0u, point.owner, input < grid.capacity));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn count_buckets(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let input = get_thread_index(thread, groups);
    if input == 0u {
        atomicStore(&scratch[grid.counters], 0u);
    }
    let point = load_input_position(input);
    if point.owner != 0u {
        atomicAdd(&scratch[get_counter_offset(BUCKET_COLUMNS_TOTAL, get_input_bucket(input, point))], 1u);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn allocate_buckets(
    @builtin(global_invocation_id) thread: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) local_index: u32,
) {
    let first = BUCKETS_PER_THREAD * get_thread_index(thread, groups);
    var counts = vec4u();
    for (var index = 0u; index < BUCKETS_PER_THREAD && first < grid.bucket_count; index++) {
        counts[index] = atomicLoad(&scratch[get_counter_offset(BUCKET_COLUMNS_TOTAL, first + index)]);
    }
    let thread_total = counts.x + counts.y + counts.z + counts.w;
    var start = scan_workgroup(local_index, thread_total);
    if local_index == WORKGROUP_SIZE - 1u {
        workgroup_start = atomicAdd(&scratch[grid.counters], start + thread_total);
    }
    start += workgroupUniformLoad(&workgroup_start);
    for (var index = 0u; index < BUCKETS_PER_THREAD && first < grid.bucket_count; index++) {
        store_grid_bucket(get_bucket_offset(grid, first + index), GridBucket(start, counts[index]));
        start += counts[index];
        if counts[index] != 0u {
            atomicStore(&scratch[get_counter_offset(BUCKET_COLUMNS_SAMPLED, first + index)], 0u);
            atomicStore(&scratch[get_counter_offset(BUCKET_COLUMNS_SKIPPED, first + index)], 0u);
            atomicStore(&scratch[get_counter_offset(BUCKET_COLUMNS_TOTAL, first + index)], 0u);
        }
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn scatter_to_buckets(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let input = get_thread_index(thread, groups);
    let point = load_input_position(input);
    if point.owner == 0u {
        return;
    }
    let bucket = get_input_bucket(input, point);
    let input_key = load_grid_motion_key(get_input_offset(grid, GRID_COLUMNS_MOTION, input));
    let range = load_grid_bucket(get_bucket_offset(grid, bucket));
    var index = range.start;
    // Sampling by key bounds the cost of an overfull bucket, and is repeatable.
    if range.count <= grid.max_bucket_size || input_key / grid.max_bucket_size < 0xffffffffu / range.count {
        index += atomicAdd(&scratch[get_counter_offset(BUCKET_COLUMNS_SAMPLED, bucket)], 1u);
    } else {
        index += range.count - 1u - atomicAdd(&scratch[get_counter_offset(BUCKET_COLUMNS_SKIPPED, bucket)], 1u);
    }
    store_grid_item(get_sorted_offset(grid, SORTING_COLUMNS_ITEM, index), GridItem(input, input_key, bucket));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn order_buckets(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    var index = get_thread_index(thread, groups);
    if index >= atomicLoad(&scratch[grid.counters]) {
        return;
    }
    let item = load_grid_item(get_sorted_offset(grid, SORTING_COLUMNS_ITEM, index));
    let start = load_grid_bucket_start(get_bucket_offset(grid, item.bucket));
    let sampled_count = atomicLoad(&scratch[get_counter_offset(BUCKET_COLUMNS_SAMPLED, item.bucket)]);
    let skipped_count = atomicLoad(&scratch[get_counter_offset(BUCKET_COLUMNS_SKIPPED, item.bucket)]);
    if index == start && skipped_count != 0u {
        store_grid_bucket_count(get_bucket_offset(grid, item.bucket), sampled_count);
    }
    if index < start + sampled_count {
        index = start;
        for (var other_index = start; other_index < start + sampled_count; other_index++) {
            let other = load_grid_item(get_sorted_offset(grid, SORTING_COLUMNS_ITEM, other_index));
            index += u32(other.key < item.key || (other.key == item.key && other.input < item.input));
        }
    }
    let weight = 1.0 + f32(skipped_count) / f32(max(sampled_count, 1u));
    copy_input_column(GRID_COLUMNS_POSITION, item.input, index);
    copy_input_column(GRID_COLUMNS_MOTION, item.input, index);
    let payload = load_grid_traits_payload(get_input_offset(grid, GRID_COLUMNS_TRAITS, item.input));
    store_sorted_traits(get_sorted_offset(grid, GRID_COLUMNS_TRAITS, index), SortedTraits(payload, weight));
}

fn copy_input_column(column: u32, input: u32, index: u32) {
    interaction_data[get_sorted_offset(grid, column, index)] = interaction_data[get_input_offset(grid, column, input)];
}
