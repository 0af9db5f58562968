// Copies a range of slots out for the host, after the over-life nodes.

@compute @workgroup_size(WORKGROUP_SIZE)
fn inspect_particles(@builtin(global_invocation_id) thread: vec3u) {
    let slot = inspect.first_slot + thread.x;
    if slot >= layer.capacity || (read_only_atomics[get_mask_word_offset(layer.live_mask, slot)] & get_slot_bit(slot)) == 0u {
        return;
    }
    load_particle(slot);
    interpolate_particle(1.0);
    inspected_particles[thread.x] =
        InspectedParticle(position, age, velocity * time_scale, lifetime, color, rotation, size, scale, id, current_row, 1u);
}
