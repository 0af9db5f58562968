// One step of a layer, with one thread for each slot. A live slot advances, and the free slot of rank k takes
// birth k.

var<private> current_slot: u32;

// An age at which a slot is never drawn.
const HIDDEN_AGE = -1.0;

// A newborn or teleported particle fills the whole ring, so that no earlier position stays in it.
fn record_history(slot: u32) {
    var previous = load_history_point(get_history_offset(slot, 1u));
    if is_newborn || was_moved {
        previous = HistoryPoint(select(setting_out.position, position, was_moved), 0.0);
        for (var column = 0u; column < layer.history_length; column++) {
            store_history_point(get_column_offset(HISTORY_COLUMN + column, slot), previous);
        }
    }
    store_history_point(get_history_offset(slot, 0u), HistoryPoint(position, previous.path_length + distance(position, previous.position)));
}

// Loads the particle in `slot` at the start of its step, for the kernels that run before `step_particles`.
// Returns false if there is none, or if its instance skips this step.
fn load_stepping_particle(slot: u32) -> bool {
    if !contains_slot(layer.live_mask, slot) {
        return false;
    }
    current_slot = slot;
    alive = true;
    load_particle(slot);
    set_moment(0.0);
    begin_neighbour_queries();
    return instance_state != PAUSED && instance_state != INACTIVE;
}

// Simulates the rest of the step, or as much of it as the particle's lifetime allows. Durations are in steps.
fn update_particle(slot: u32) {
    setting_out = Waypoint(position, velocity, moment);
    begin_neighbour_queries();
    alive &= instance_state != DETACHED || lifetime < ENDLESS;
    let duration = 1.0 - moment;
    let remaining_life = get_lifetime_in_steps() - age_in_steps;
    let final_age = age_in_steps + duration;
    var elapsed = select(0.0, clamp(remaining_life, 0.0, duration), alive);
    if elapsed > 0.0 {
        elapsed *= advance_particle(elapsed / step_rate);
    }
    set_age(age_in_steps + elapsed);
    seek_to_moment(1.0 - duration + elapsed);
    step_time = elapsed / step_rate;
    if INTEGRATES_ROTATION && !SOLVER_ROTATES {
        rotation += spin * step_time;
    }
    // A particle that is born at the end of the step has its first update in the next one.
    if alive && (elapsed > 0.0 || remaining_life <= 0.0) {
        apply_update_nodes();
    }
    let lost_steps = life_lost * step_rate;
    // This tests the bits, because a shader compiler may assume that no float is infinite or NaN.
    let is_non_finite = any((bitcast<vec3u>(position) & vec3u(0x7f800000u)) == vec3u(0x7f800000u));
    let is_killed = !alive || is_non_finite || (lost_steps > 0.0 && remaining_life - lost_steps <= duration);
    alive = !is_killed && remaining_life > duration;
    emit_events(slot);

    // A particle that dies of age is extrapolated to the end of the step, because frames before its death
    // rewind from there.
    position += drift * ((duration - elapsed) / step_rate);
    age_in_steps = select(final_age + lost_steps, HIDDEN_AGE, is_killed);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn step_particles(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let slot = get_thread_index(thread, groups);
    if slot >= layer.capacity {
        return;
    }
    if slot == 0u {
        update_spawn_counters();
    }

    let was_alive = contains_slot(layer.live_mask, slot);
    current_slot = slot;
    begin_solver_step(was_alive);
    alive = true;
    if was_alive {
        load_particle(slot);
        if instance_state == PAUSED {
            return;
        }
        set_moment(0.0);
    } else {
        if !begin_birth(slot) {
            return;
        }
        is_newborn = true;
        set_age(0.0);
        // Birth nodes see the instance's pose at the moment of the birth.
        let end_pose = pose;
        let start_pose = previous_pose;
        pose = blend_poses(pose, previous_pose, way_to_go());
        previous_pose = pose;
        initialize_particle();
        pose = end_pose;
        previous_pose = start_pose;
        drift = velocity;
        store_constant_attributes(slot);
        if layer.has_instance_indices != 0u {
            instance_indices[slot] = current_row;
        }
    }

    if instance_state == INACTIVE {
        alive = false;
        age_in_steps = HIDDEN_AGE;
    } else {
        update_particle(slot);
    }
    store_particle_position(get_column_offset(PARTICLE_COLUMNS_POSITION, slot), ParticlePosition(position, age_in_steps));
    store_particle_motion(get_column_offset(PARTICLE_COLUMNS_MOTION, slot), ParticleMotion(velocity, id));
    store_changing_attributes(slot);
    end_solver_step();
    if HAS_HISTORY {
        record_history(slot);
    }
    if alive != was_alive {
        atomicXor(&atomics[get_mask_word_offset(layer.live_mask, slot)], get_slot_bit(slot));
    }
}
