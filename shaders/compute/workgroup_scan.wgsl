// Exclusive prefix sums within one workgroup. A module that calls `scan_in_place` defines
// `load_scan_value` and `store_scan_value`, which choose the buffer.

var<workgroup> thread_values: array<u32, WORKGROUP_SIZE>;
// The sum of each block of 16 threads.
var<workgroup> block_sums: array<u32, WORKGROUP_SIZE / 16u>;

// Returns the sum of `value` over the threads before `thread`.
fn scan_workgroup(thread: u32, value: u32) -> u32 {
    thread_values[thread] = value;
    workgroupBarrier();
    var sum = 0u;
    for (var other = thread & ~15u; other < thread; other++) {
        sum += thread_values[other];
    }
    if thread % 16u == 15u {
        block_sums[thread / 16u] = sum + value;
    }
    workgroupBarrier();
    for (var block = 0u; block < thread / 16u; block++) {
        sum += block_sums[block];
    }
    return sum;
}

// Replaces `count` values, starting at `first`, by their exclusive prefix sums, and appends their total.
fn scan_in_place(thread: u32, first: u32, count: u32) {
    let count_per_thread = (count + WORKGROUP_SIZE - 1u) / WORKGROUP_SIZE;
    let start = first + min(thread * count_per_thread, count);
    let end = first + min((thread + 1u) * count_per_thread, count);
    var thread_total = 0u;
    for (var offset = start; offset < end; offset++) {
        thread_total += load_scan_value(offset);
    }
    var sum = scan_workgroup(thread, thread_total);
    for (var offset = start; offset < end; offset++) {
        let value = load_scan_value(offset);
        store_scan_value(offset, sum);
        sum += value;
    }
    if thread == WORKGROUP_SIZE - 1u {
        store_scan_value(first + count, sum);
    }
    storageBarrier();
}
