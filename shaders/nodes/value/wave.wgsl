//! Wave
//!
//! A number that swings between two ends as time goes by.
//!
//! @role value
//! @search oscillator sine pulse lfo sawtooth triangle square
//! @reach between low high

struct Wave {
    /// Swings in a second.
    /// @default Float(1)
    /// @unit Hz
    /// @slider 0 10
    frequency: f32,
    /// One end.
    /// @default Float(0)
    /// @slider -10 10
    low: f32,
    /// The other end.
    /// @default Float(1)
    /// @slider -10 10
    high: f32,
    /// How it swings.
    /// @choices sine triangle sawtooth square
    shape: u32,
    /// How far through a swing it starts.
    /// @default Float(0)
    /// @slider 0 1
    phase: f32,
}

fn wave_value(node: Wave) -> f32 {
    let phase = fract(cycles(node.frequency) + node.phase);
    let waveforms = vec4f(0.5 + 0.5 * circle(phase).y, 1.0 - abs(2.0 * phase - 1.0), phase, f32(phase < 0.5));
    return mix(node.low, node.high, waveforms[node.shape]);
}
