// Ranks masks and turns counts into prefix sums. No workgroup waits for another: `count_mask_bits` works
// within groups of words, and one workgroup for each job then scans the groups' totals.

fn load_scan_value(offset: u32) -> u32 {
    return metadata[offset];
}

fn store_scan_value(offset: u32, value: u32) {
    metadata[offset] = value;
}

fn rank_mask_group(job: ScanJob, group: u32, thread: u32) {
    let word = group * WORKGROUP_SIZE + thread;
    var bits = 0u;
    if word < job.mask.word_count {
        bits = atomicLoad(&atomics[job.mask.bits + word]);
        if job.clears_mask != 0u && bits != 0u {
            atomicStore(&atomics[job.mask.bits + word], 0u);
        }
    }
    let rank = scan_workgroup(thread, countOneBits(bits));
    if word < job.mask.word_count {
        store_ranked_word(get_ranked_word_offset(job.mask, word), RankedWord(bits, rank));
    }
    if thread == WORKGROUP_SIZE - 1u {
        metadata[job.mask.group_sums + group] = rank + countOneBits(bits);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn count_mask_bits(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = scan_jobs[group.y];
    if get_group_count(job.mask) > MAX_SHORT_MASK_GROUPS && group.x < get_group_count(job.mask) {
        rank_mask_group(job, group.x, thread);
    }
}

fn run_scan_job(job: ScanJob, thread: u32) {
    let unranked_group_count = select(0u, get_group_count(job.mask), get_group_count(job.mask) <= MAX_SHORT_MASK_GROUPS);
    for (var group = 0u; group < unranked_group_count; group++) {
        rank_mask_group(job, group, thread);
        storageBarrier();
        workgroupBarrier();
    }
    scan_in_place(thread, job.prefix_sums, job.length);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn compute_prefix_sums(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    run_scan_job(scan_jobs[group.x], thread);
}

// Adds the number of set bits of each job's mask to `atomics[job.result]`. It leaves the ranks unchanged.
@compute @workgroup_size(WORKGROUP_SIZE)
fn count_alive(@builtin(global_invocation_id) thread: vec3u) {
    let job = scan_jobs[thread.y];
    if thread.x < job.mask.word_count {
        atomicAdd(&atomics[job.result], countOneBits(atomicLoad(&atomics[job.mask.bits + thread.x])));
    }
}

// Writes the counts of the `DrawArguments` at `offset` so that they draw `quad_count` quads.
fn write_quad_arguments(offset: u32, quad_count: u32) {
    store_draw_arguments_index_count(offset, INDICES_PER_QUAD * QUADS_PER_INSTANCE);
    store_draw_arguments_instance_count(offset, (quad_count + QUADS_PER_INSTANCE - 1u) / QUADS_PER_INSTANCE);
}
