// The cues of a sequence are a function of its scope's clock alone, so they need no state.

const NEVER = -1.0;

// Returns the period of a sequence in steps, or 0. `loop_length` is its own loop in seconds, or 0.
fn get_sequence_period(loop_length: f32) -> u32 {
    return select(loop_steps, max(u32(round(clock_steps(loop_length))), 1u), loop_length > 0.0);
}

// Returns the number of steps from `seconds` in the sequence to `steps_before_end` before the end of this step.
fn get_steps_since_cue(seconds: f32, period: u32, steps_before_end: f32) -> f32 {
    let sequence_clock = select(clock, clock % max(period, 1u), period != 0u);
    return f32(sequence_clock) - clock_lag - steps_before_end - clock_steps(seconds);
}

fn get_cue_moment(seconds: f32, loop_length: f32) -> f32 {
    let period = get_sequence_period(loop_length);
    var elapsed = get_steps_since_cue(seconds, period, 0.0);
    if elapsed < 0.0 && clock >= period && clock_steps(seconds) <= f32(period) {
        elapsed += f32(period);
    }
    return select(NEVER, 1.0 - elapsed, instance_state == PLAYING && elapsed >= 0.0 && elapsed < 1.0);
}

fn get_ramp_fraction(seconds: f32, duration: f32, loop_length: f32) -> f32 {
    let period = get_sequence_period(loop_length);
    var now = get_steps_since_cue(0.0, period, 0.5);
    if now < 0.0 {
        now = select(0.0, now + f32(period), period != 0u && clock >= period);
    }
    let elapsed = now - clock_steps(seconds);
    return select(saturate(elapsed / max(clock_steps(duration), 1e-6)), f32(elapsed >= 0.0), duration <= 0.0);
}
