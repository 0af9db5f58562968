// Linear thread indices. A long dispatch wraps into rows of workgroups.

fn get_thread_index(thread: vec3u, groups: vec3u) -> u32 {
    return thread.x + thread.y * groups.x * WORKGROUP_SIZE;
}
