// Counts the live particles of each instance, for a layer that limits them. One thread for each mask word.

@compute @workgroup_size(WORKGROUP_SIZE)
fn count_occupancy(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= layer.live_mask.word_count {
        return;
    }
    var bits = atomicLoad(&atomics[layer.live_mask.bits + thread.x]);
    if layer.has_instance_indices == 0u {
        atomicAdd(&atomics[layer.occupancy], countOneBits(bits));
        return;
    }
    for (; bits != 0u; bits &= bits - 1u) {
        atomicAdd(&atomics[layer.occupancy + instance_indices[thread.x * 32u + firstTrailingBit(bits)]], 1u);
    }
}
