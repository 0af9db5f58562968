// Reads and writes a layer's pool: columns of `layer.capacity` vectors that all instances share. A particle
// keeps its slot for life.

// An age that is counted in steps grows without rounding error.
var<private> age_in_steps: f32;

fn get_column_offset(column: u32, slot: u32) -> u32 {
    return column * layer.capacity + slot;
}

fn load_column(column: u32, slot: u32) -> vec4f {
    return bitcast<vec4f>(particles[get_column_offset(column, slot)]);
}

fn store_column(column: u32, slot: u32, value: vec4f) {
    particles[get_column_offset(column, slot)] = bitcast<vec4u>(value);
}

// The last columns are a ring buffer with a `HistoryPoint` for each step.
fn get_history_offset(slot: u32, steps_ago: u32) -> u32 {
    let length = layer.history_length;
    return get_column_offset(HISTORY_COLUMN + (get_host_clock() % length + length - steps_ago) % length, slot);
}

fn set_age(steps: f32) {
    age_in_steps = steps;
    age = steps / step_rate;
}

// The result is slightly short, so that a lifetime of a whole number of steps ends in its last step.
fn get_lifetime_in_steps() -> f32 {
    return lifetime * step_rate * 0.9999995;
}

// Loads the attributes of the particle in `slot`, and enters its instance.
fn load_particle(slot: u32) {
    let point = load_particle_position(get_column_offset(PARTICLE_COLUMNS_POSITION, slot));
    let motion = load_particle_motion(get_column_offset(PARTICLE_COLUMNS_MOTION, slot));
    var row = 0u;
    if layer.has_instance_indices != 0u {
        row = instance_indices[slot];
    }
    enter_instance(row);
    set_particle_id(motion.id);
    set_age(point.age_in_steps);
    position = point.position;
    velocity = motion.velocity;
    drift = velocity;
    load_attributes(slot);
}
