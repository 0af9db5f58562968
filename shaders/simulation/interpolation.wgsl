// Turns a stored particle into the one that is drawn or inspected.

// Rewinds the loaded particle to `fraction` of the last step, applies its over-life nodes, and transforms it
// to world space.
fn interpolate_particle(fraction: f32) {
    let rewind = (1.0 - fraction) / step_rate;
    seek_to_moment(fraction);
    position -= drift * rewind;
    if SOLVER_ROTATES {
        rotation = angles_of(turn_after(turn_about(-spin * rewind), quaternion(rotation)));
    } else {
        rotation += spin * select(age, -rewind, INTEGRATES_ROTATION);
    }
    apply_over_life();
    size *= pose.scale * layer_space.scale;
    color *= load_scope_state_tint(get_scope_offset());
    if LOCAL_SPACE {
        position = point_from(layer_space, position);
        velocity = vector_from(layer_space, velocity);
        drift = vector_from(layer_space, drift);
        shape_normal = rotate(layer_space.rotation, shape_normal);
    }
}
