//! An upper bound on the number of births or events in a time window.

/// At most `burst + rate * duration` occurrences in any window of that duration, and `total` overall.
#[derive(Clone, Copy, Debug, Default)]
pub struct RateBound {
    pub burst: f64,
    /// Per second.
    pub rate: f64,
    pub total: f64,
    /// Whether the values are heuristic, because the graph gives no bound.
    pub is_estimate: bool,
}

/// Returns `a * b`, with `0 * infinity` defined as 0 instead of NaN.
pub fn multiply_counts(a: f64, b: f64) -> f64 {
    if a == 0.0 || b == 0.0 { 0.0 } else { a * b }
}

impl RateBound {
    /// Returns the bound of `count` simultaneous occurrences.
    pub fn from_burst(count: f64) -> Self {
        Self { burst: count, total: count, ..Self::default() }
    }

    /// Returns the maximum number of occurrences in a window of `duration` seconds, rounded up.
    pub fn count_within(self, duration: f64) -> f64 {
        (self.burst + multiply_counts(self.rate, duration)).min(self.total).ceil()
    }

    /// Adds `factor` occurrences for each one of `other`.
    pub fn add_scaled(&mut self, other: RateBound, factor: f64) {
        self.burst += multiply_counts(other.burst, factor);
        self.rate += multiply_counts(other.rate, factor);
        self.total += multiply_counts(other.total, factor);
        self.is_estimate |= other.is_estimate && factor > 0.0;
    }

    /// Returns the bound after each occurrence is delayed by 0 to `max_delay` seconds, which lets more coincide.
    pub fn with_jitter(self, max_delay: f64) -> Self {
        Self { burst: self.burst + multiply_counts(self.rate, max_delay), ..self }
    }

    /// Returns the bound when each of `starts` begins a new run of `self`, and at most `max_concurrent` runs
    /// overlap.
    pub fn repeat_per_start(self, starts: RateBound, max_concurrent: f64) -> Self {
        Self {
            burst: multiply_counts(self.burst, max_concurrent.max(starts.burst.min(starts.total))),
            rate: multiply_counts(self.rate, max_concurrent) + multiply_counts(self.burst, starts.rate),
            total: multiply_counts(self.total, starts.total),
            is_estimate: self.is_estimate,
        }
    }
}
