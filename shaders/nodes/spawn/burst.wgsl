//! Burst
//!
//! Spawns many particles at one moment, once or again and again.
//!
//! @shows count
//! @fresh count Int(50)
//! @role spawn
//! @search explosion once instant one-shot pop repeat pulse

struct Burst {
    /// How many particles are born.
    /// @default Int(1)
    /// @slider 1 100000
    /// @limits 0 1e9
    /// @bounds births_at_once
    count: u32,
    /// When they are born.
    /// @default Float(0)
    /// @unit s
    /// @slider 0 10
    /// @limits 0
    /// @bounds begins
    time: f32,
    /// How many bursts there are. At 0 they never end.
    /// @default Int(1)
    /// @slider 0 20
    /// @limits 0 1e9
    /// @bounds times
    times: u32,
    /// The time from one burst to the next, and at least one step.
    /// @default Float(1)
    /// @unit s
    /// @slider 0 5
    /// @limits 0
    /// @bounds interval
    interval: f32,
}

// `memory.x` is the number of bursts fired. `memory.y` is the steps since the last one, as `f32` bits.
fn burst(node: Burst, memory: ptr<function, vec4u>) -> Births {
    if loop_restarts() {
        *memory = vec4u();
    }
    let burst_count = (*memory).x;
    let steps_since_burst = bitcast<f32>((*memory).y) + 1.0;
    let elapsed_steps = select(steps_since_burst - max(clock_steps(node.interval), 1.0), steps_since(node.time), burst_count == 0u);
    // A repeat exactly at the end of a loop fires in the next loop.
    let is_at_loop_end = burst_count != 0u && elapsed_steps < 1e-3 && loop_clock == loop_steps;
    if elapsed_steps < 0.0 || is_at_loop_end || (node.times != 0u && burst_count >= node.times) {
        (*memory).y = bitcast<u32>(steps_since_burst);
        return Births();
    }
    *memory = vec4u(burst_count + 1u, bitcast<u32>(min(elapsed_steps, 1.0)), 0u, 0u);
    return Births(node.count, elapsed_steps, 0.0);
}
