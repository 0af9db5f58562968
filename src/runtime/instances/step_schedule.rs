//! Divides the host's frames into fixed steps. Time is an integer, so the frame rate changes no result.

use std::time::Duration;

use crate::program::abi::FrameSchedule;

/// The length of a step, in the ticks that this module counts.
const STEP_TICKS: i64 = 1_000_000_000;
/// The tolerance within which frame durations add up to a whole number of steps.
const TOLERANCE_TICKS: i64 = STEP_TICKS / 1000;
/// A step can end after the host's frame, so the host's motion is extrapolated, by at most this many frames.
const MAX_EXTRAPOLATION: f64 = 4.0;

/// The steps of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StepSchedule {
    pub frame: FrameSchedule,
    /// How far the simulation is ahead of the host after these steps.
    ticks_ahead: i64,
}

impl StepSchedule {
    /// The schedule before step 0, which ends when a clock starts.
    pub fn initial() -> Self {
        Self { ticks_ahead: -STEP_TICKS, ..Self::default() }
    }

    /// Returns `step_count` steps during which the host's transform is constant.
    pub fn for_prewarm(step_count: u32) -> Self {
        Self { frame: FrameSchedule { step_count, ..FrameSchedule::default() }, ticks_ahead: 0 }
    }

    /// Returns the schedule of the next frame, which lasts `elapsed`.
    pub fn advance(self, elapsed: Duration, step_rate: u32) -> Self {
        let elapsed_ticks = elapsed.as_nanos() as i64 * i64::from(step_rate);
        let step_count =
            ((elapsed_ticks - self.ticks_ahead - TOLERANCE_TICKS).max(0) as u64).div_ceil(STEP_TICKS as u64);
        let step_duration = 1.0 / (elapsed_ticks as f64 / STEP_TICKS as f64).max(1.0 / MAX_EXTRAPOLATION);
        Self {
            frame: FrameSchedule {
                step_count: step_count as u32,
                first_step_end: ((self.ticks_ahead as f64 / STEP_TICKS as f64 + 1.0) * step_duration) as f32,
                step_duration: step_duration as f32,
            },
            ticks_ahead: self.ticks_ahead + step_count as i64 * STEP_TICKS - elapsed_ticks,
        }
    }

    pub fn step_count(self) -> u32 {
        self.frame.step_count
    }

    /// Returns the number of steps by which the simulation is ahead of the host, from 0 to 1.
    pub fn interpolation_offset(self) -> f64 {
        if self.ticks_ahead < TOLERANCE_TICKS { 0.0 } else { self.ticks_ahead as f64 / STEP_TICKS as f64 }
    }
}
