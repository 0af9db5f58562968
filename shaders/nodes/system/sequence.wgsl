//! Sequence
//!
//! A list of times at which to send named events, start and stop layers and sub-systems, and set or
//! ramp parameters.
//!
//! @role sequence
//! @search timeline schedule cue script keyframe choreography

struct Sequence {
    /// What happens when.
    cues: Cues,
    /// The time after which it starts again, to the nearest step. At 0 it loops only if the effect
    /// does.
    /// @default Float(0)
    /// @unit s
    /// @slider 0 10
    /// @limits 0 3600
    /// @fixed
    loop_length: f32,
}

fn sequence(node: Sequence) {}
