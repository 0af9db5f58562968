// Translates positions when the host shifts the world's origin. Each is the first three words of a vector.

@compute @workgroup_size(WORKGROUP_SIZE)
fn shift_origin(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let index = get_thread_index(thread, groups);
    if index < origin_shift.count {
        let offset = origin_shift.first + index * origin_shift.stride;
        let vector = shifted_vectors[offset];
        shifted_vectors[offset] = vec4u(bitcast<vec3u>(bitcast<vec3f>(vector.xyz) + origin_shift.offset), vector.w);
    }
}
