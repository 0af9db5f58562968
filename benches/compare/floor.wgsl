// The minimum work of a simulation step: read and write 32 bytes per particle.

@group(0) @binding(0) var<storage, read_write> columns: array<vec4f>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let count = arrayLength(&columns) / 2u;
    let slot = thread.x + thread.y * groups.x * 256u;
    if slot < count {
        let velocity = columns[count + slot] + 1.0;
        columns[slot] += velocity;
        columns[count + slot] = velocity;
    }
}
