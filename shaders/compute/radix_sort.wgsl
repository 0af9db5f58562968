// A stable radix sort of `SortItem`s, one byte at a time. It needs no subgroups, and no workgroup waits for
// another. One workgroup sorts a short list in one dispatch. A long list takes `count_digits`,
// `sum_digit_counts` and `scatter_items` for each byte. Both give the same order.

// The number of words in a mask with one bit for each thread.
const THREAD_MASK_LENGTH = WORKGROUP_SIZE / 32u;

// For each digit: its item count, or the index that its next item moves to. Thread n owns digit n.
var<workgroup> digit_counters: array<atomic<u32>, RADIX>;
// For each digit: a mask of the threads whose current item has it.
var<workgroup> digit_thread_masks: array<atomic<u32>, THREAD_MASK_LENGTH * RADIX>;
var<workgroup> shared_item_count: u32;

fn load_scan_value(offset: u32) -> u32 {
    return draw_lists[offset];
}

fn store_scan_value(offset: u32, value: u32) {
    draw_lists[offset] = value;
}

// Returns the number of items in the source of `radix_pass`, as a workgroup-uniform value.
fn get_item_count(radix_pass: RadixPass, thread: u32) -> u32 {
    if thread == 0u {
        shared_item_count = select(load_draw_list_header_item_count(radix_pass.header), radix_pass.capacity, radix_pass.is_first != 0u);
    }
    return workgroupUniformLoad(&shared_item_count);
}

fn load_source_item(radix_pass: RadixPass, index: u32, end: u32) -> SortItem {
    if index >= end {
        return SortItem(NO_SLOT, NO_SLOT);
    }
    var item = load_sort_item(radix_pass.source + SORT_ITEM_LENGTH * index);
    if radix_pass.new_keys != 0u {
        item.key = draw_lists[radix_pass.new_keys + item.slot];
    }
    return item;
}

fn get_digit(radix_pass: RadixPass, item: SortItem) -> u32 {
    return select((item.key >> radix_pass.shift) & (RADIX - 1u), 0u, radix_pass.shift >= 32u);
}

// Returns the number of items from `start` to `end` that have the digit of `thread`.
fn count_range_digits(radix_pass: RadixPass, start: u32, end: u32, thread: u32) -> u32 {
    atomicStore(&digit_counters[thread], 0u);
    workgroupBarrier();
    for (var index = start + thread; index < end; index += WORKGROUP_SIZE) {
        let item = load_source_item(radix_pass, index, end);
        if item.slot != NO_SLOT {
            atomicAdd(&digit_counters[get_digit(radix_pass, item)], 1u);
        }
    }
    workgroupBarrier();
    return atomicLoad(&digit_counters[thread]);
}

// Moves the items from `start` to `end`. The list has `total` items with the digit of `thread`, of which
// `preceding` are before `start`.
fn scatter_range(radix_pass: RadixPass, start: u32, end: u32, thread: u32, total: u32, preceding: u32) {
    let digit_start = scan_workgroup(thread, total);
    if thread == WORKGROUP_SIZE - 1u && start == 0u && radix_pass.is_first != 0u {
        let item_count = digit_start + total;
        let instance_count = (item_count + radix_pass.items_per_instance - 1u) / radix_pass.items_per_instance;
        store_draw_list_header_arguments(radix_pass.header, DrawArguments(radix_pass.vertices_per_instance, instance_count, 0u, 0u, 0u));
        store_draw_list_header_item_count(radix_pass.header, item_count);
    }
    atomicStore(&digit_counters[thread], digit_start + preceding);
    for (var word = 0u; word < THREAD_MASK_LENGTH; word++) {
        atomicStore(&digit_thread_masks[word * RADIX + thread], 0u);
    }
    workgroupBarrier();
    let thread_word = thread / 32u;
    let thread_bit = 1u << (thread % 32u);
    for (var first = start; first < end; first += WORKGROUP_SIZE) {
        let item = load_source_item(radix_pass, first + thread, end);
        let digit = get_digit(radix_pass, item);
        let has_item = item.slot != NO_SLOT;
        if has_item {
            atomicOr(&digit_thread_masks[thread_word * RADIX + digit], thread_bit);
        }
        workgroupBarrier();
        if has_item {
            var index = atomicLoad(&digit_counters[digit])
                + countOneBits(atomicLoad(&digit_thread_masks[thread_word * RADIX + digit]) & (thread_bit - 1u));
            for (var word = 0u; word < thread_word; word++) {
                index += countOneBits(atomicLoad(&digit_thread_masks[word * RADIX + digit]));
            }
            store_sort_item(radix_pass.destination + SORT_ITEM_LENGTH * index, item);
        }
        workgroupBarrier();
        // Other threads may already be setting the bits of their next items, but none touches this bit.
        if has_item {
            atomicAnd(&digit_thread_masks[thread_word * RADIX + digit], ~thread_bit);
            atomicAdd(&digit_counters[digit], 1u);
        }
    }
}

fn get_tile_count(radix_pass: RadixPass) -> u32 {
    return (radix_pass.capacity + SORT_TILE_SIZE - 1u) / SORT_TILE_SIZE;
}

fn get_digit_counts_offset(radix_pass: RadixPass, digit: u32) -> u32 {
    return radix_pass.digit_counts + digit * (get_tile_count(radix_pass) + 1u);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn count_digits(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let radix_pass = radix_passes[group.y];
    let start = group.x * SORT_TILE_SIZE;
    let end = min(start + SORT_TILE_SIZE, get_item_count(radix_pass, thread));
    if group.x < get_tile_count(radix_pass) {
        draw_lists[get_digit_counts_offset(radix_pass, thread) + group.x] = count_range_digits(radix_pass, start, end, thread);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn sum_digit_counts(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let radix_pass = radix_passes[group.y];
    if get_tile_count(radix_pass) > MAX_UNSUMMED_TILES {
        scan_in_place(thread, get_digit_counts_offset(radix_pass, group.x), get_tile_count(radix_pass));
    }
}

// The number of items with one digit: in all tiles, and in those before one tile.
struct DigitCount {
    total: u32,
    preceding: u32,
}

fn get_digit_count(radix_pass: RadixPass, digit: u32, tile: u32) -> DigitCount {
    let offset = get_digit_counts_offset(radix_pass, digit);
    if get_tile_count(radix_pass) > MAX_UNSUMMED_TILES {
        return DigitCount(draw_lists[offset + get_tile_count(radix_pass)], draw_lists[offset + tile]);
    }
    var sums: DigitCount;
    for (var other = 0u; other < get_tile_count(radix_pass); other++) {
        let count = draw_lists[offset + other];
        sums.total += count;
        sums.preceding += count * u32(other < tile);
    }
    return sums;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn scatter_items(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let radix_pass = radix_passes[group.y];
    let start = group.x * SORT_TILE_SIZE;
    let end = min(start + SORT_TILE_SIZE, get_item_count(radix_pass, thread));
    if start < end {
        let count = get_digit_count(radix_pass, thread, group.x);
        scatter_range(radix_pass, start, end, thread, count.total, count.preceding);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn sort_short_lists(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var index = 0u; index < radix_passes[MAX_RADIX_PASSES * group.y].remaining_pass_count; index++) {
        let radix_pass = radix_passes[MAX_RADIX_PASSES * group.y + index];
        let end = get_item_count(radix_pass, thread);
        scatter_range(radix_pass, 0u, end, thread, count_range_digits(radix_pass, 0u, end, thread), 0u);
        storageBarrier();
        workgroupBarrier();
    }
}
