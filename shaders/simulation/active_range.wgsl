// Writes the indirect arguments that cover every slot that a step can use.

// The first job has the live mask, and the offset of the `ActiveRange` in `result`. Every job has a number of
// births at `prefix_sums`.
@compute @workgroup_size(1)
fn find_active_range() {
    let job = scan_jobs[0];
    let capacity = 32u * job.mask.word_count;
    let live_count = count_set_bits(job.mask);
    var end = live_count;
    for (var index = 0u; index < arrayLength(&scan_jobs); index++) {
        end += min(metadata[scan_jobs[index].prefix_sums], capacity - end);
    }
    if live_count > 0u {
        end = max(end, find_slot_by_rank(job.mask, live_count - 1u) + 1u);
    }
    // The thread of slot 0 updates the spawn counters, so it always runs.
    store_active_range_workgroup_counts(job.result, vec3u((max(end, 1u) + WORKGROUP_SIZE - 1u) / WORKGROUP_SIZE, 1u, 1u));
    write_quad_arguments(job.result + ACTIVE_RANGE_DRAW, end);
}
