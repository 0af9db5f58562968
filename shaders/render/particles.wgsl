// Loads particles at the time that is drawn.

// The number of steps by which the particle's instance is ahead of the time that is drawn.
var<private> interpolation_offset: f32;

// Loads and interpolates the particle in `slot`. Returns false if there is none at the time that is drawn.
// `live_word` is the current word of the live mask that holds the slot's bit.
fn load_render_particle(slot: u32, live_word: u32) -> bool {
    // A particle that died in the last step is still in the scanned mask, and is drawn until its death.
    if slot >= layer.capacity || ((live_word | load_scanned_word(layer.live_mask, slot)) & get_slot_bit(slot)) == 0u {
        return false;
    }
    load_particle(slot);
    interpolation_offset = effect.interpolation_offset;
    if effect.instance_interpolation_offsets != 0u {
        interpolation_offset = bitcast<f32>(metadata[effect.instance_interpolation_offsets + get_host_row()]);
    }
    set_age(age_in_steps - interpolation_offset);
    if age_in_steps < 0.0 || age_in_steps >= get_lifetime_in_steps() {
        return false;
    }
    let stored_size = size;
    interpolate_particle(1.0 - interpolation_offset);
    size_factor = select(pose.scale * layer_space.scale, size / stored_size, stored_size > 0.0);
    return true;
}

// For entry points that bind `read_only_atomics`.
fn load_live_word(slot: u32) -> u32 {
    return read_only_atomics[get_mask_word_offset(layer.live_mask, min(slot, layer.capacity - 1u))];
}

// For entry points that bind `atomics`.
fn load_atomic_live_word(slot: u32) -> u32 {
    return atomicLoad(&atomics[get_mask_word_offset(layer.live_mask, slot)]);
}
