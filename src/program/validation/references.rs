//! Checks references to value ranges, event names and cues.

use super::error::{Validation, check_count, check_each, check_index};
use crate::program::effect::Program;
use crate::program::events::{ActivationTriggers, Signal};
use crate::program::value_range::RangeId;

/// The maximum number of cues in one instance table, and of signals in one list.
pub const MAX_CUES: u32 = 1 << 16;

pub fn validate_range_id(program: &Program, field: &str, range: RangeId) -> Validation {
    check_index(field, range.0, program.ranges.len())
}

/// A cue must belong to one of the first `scope_count` scopes.
pub fn validate_signals(
    program: &Program,
    field: &str,
    signals: &[Signal],
    scope_count: usize,
) -> Validation {
    check_count("len()", signals.len(), 0..=MAX_CUES as usize).map_err(|error| error.in_field(field))?;
    check_each(field, signals, |_, signal| match *signal {
        Signal::Host(name) => check_index("host", name, program.event_names.len()),
        Signal::Cue { scope, time, period } => {
            check_index("scope", scope, scope_count)?;
            validate_range_id(program, "time", time)?;
            validate_range_id(program, "period", period)
        }
    })
}

pub fn validate_activation(
    program: &Program,
    activation: &ActivationTriggers,
    scope_count: usize,
) -> Validation {
    validate_signals(program, "activation.starts", &activation.starts, scope_count)?;
    validate_signals(program, "activation.stops", &activation.stops, scope_count)
}
