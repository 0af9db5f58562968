// The clock of the current instance or sub-system. It counts whole steps, so its precision does not fall with time.

// The current step ends `clock - clock_lag` steps after the clock started.
var<private> clock: u32;
var<private> clock_lag: f32;
// As `clock`, but counted from the start of the current loop.
var<private> loop_clock: u32;
// The length of a loop in steps, or 0 for no loop.
var<private> loop_steps: u32;
// Steps per host second, and clock seconds per host second.
var<private> host_rate: u32;
var<private> clock_scale: f32;
// Steps per second of the particle's time, and the particle's seconds per host second.
var<private> step_rate: f32;
var<private> time_scale: f32;
// The elapsed fraction of the step, from 0 to 1.
var<private> moment: f32;
// In seconds. It wraps at 4,096, to keep its precision.
var<private> time: f32;
// The number of seconds of this step for which the particle has been simulated.
var<private> step_time: f32;

fn set_clock(steps: u32, lag: f32) {
    clock = steps;
    clock_lag = lag;
    loop_clock = clock;
    if loop_steps != 0u && clock != 0u {
        loop_clock = (clock - 1u) % loop_steps + 1u;
    }
}

fn clock_seconds(steps: f32) -> f32 {
    return steps / f32(host_rate) * clock_scale;
}

fn seconds_past_whole() -> f32 {
    return clock_seconds(f32(clock % host_rate) - 1.0 + moment - clock_lag);
}

fn set_moment(fraction: f32) {
    moment = fraction;
    time = f32(clock / host_rate * u32(clock_scale * 1048576.0)) / 1048576.0 + seconds_past_whole();
    time += select(0.0, 4096.0, time < 0.0 && clock > host_rate);
}

// Returns true in the first step of every loop but the first.
fn loop_restarts() -> bool {
    return loop_clock == 1u && clock > 1u;
}

// Returns the number of seconds since the start of the effect, or of its current loop.
fn loop_time() -> f32 {
    return clock_seconds(f32(loop_clock) - 1.0 + moment - clock_lag);
}

// Returns the clock's seconds times `per_second`, minus a multiple of 256, without loss of precision.
fn cycles(per_second: f32) -> f32 {
    let fixed_point = u32(fract(abs(per_second * clock_scale) / 256.0) * 4294967296.0);
    let whole = f32(clock / host_rate * fixed_point) / 16777216.0;
    return sign(per_second) * whole + per_second * seconds_past_whole();
}

// Rounds `steps` if it is almost whole, because a time such as 0.1 s has no exact f32 value.
fn on_a_step(steps: f32) -> f32 {
    return select(steps, round(steps), abs(steps - round(steps)) < max(1e-4, abs(steps) * 2.5e-7));
}

// Converts seconds of the particle's time to steps.
fn in_steps(seconds: f32) -> f32 {
    return on_a_step(seconds * step_rate);
}

// Converts seconds of the clock to steps.
fn clock_steps(seconds: f32) -> f32 {
    return on_a_step(seconds * f32(host_rate) / clock_scale);
}

// Returns the number of steps from when `loop_time()` was `seconds` to the end of this step.
fn steps_since(seconds: f32) -> f32 {
    return f32(loop_clock) - clock_lag - clock_steps(seconds);
}
