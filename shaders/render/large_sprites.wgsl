// Ranks the sprites that were too large to splat.

// Writes `DrawArguments` at `job.result` that draw one quad for each set bit of the job's mask.
@compute @workgroup_size(WORKGROUP_SIZE)
fn list_large_sprites(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = scan_jobs[group.x];
    run_scan_job(job, thread);
    if thread == 0u {
        write_quad_arguments(job.result, count_set_bits(job.mask));
    }
}
