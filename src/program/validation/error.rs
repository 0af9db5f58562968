//! The validation error, and the checks that construct it.

use std::fmt::Debug;
use std::ops::RangeInclusive;

/// The first field of a program that has an invalid value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("invalid program: `{field}` is {value}; expected {expected}")]
pub struct ValidationError {
    /// The path of the field, such as `fluid_groups[0].kernel_radius`.
    pub field: String,
    /// Its value, formatted for display.
    pub value: String,
    pub expected: Expected,
}

/// The values that are valid for a field. Ranges are inclusive.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Expected {
    #[error("{0}")]
    Integer(u64),
    #[error("{min} to {max}")]
    IntegerRange { min: u64, max: u64 },
    #[error("{min:?} to {max:?}")]
    FloatRange { min: f32, max: f32 },
    #[error("an index below {length}")]
    Index { length: usize },
    #[error("a finite value")]
    Finite,
    /// A condition that involves other fields.
    #[error("{0}")]
    Condition(&'static str),
}

pub type Validation = Result<(), ValidationError>;

impl ValidationError {
    pub(super) fn new(field: &str, value: impl Debug, expected: Expected) -> Self {
        Self { field: field.into(), value: format!("{value:?}"), expected }
    }

    /// Prefixes the path with the field `parent`.
    pub(super) fn in_field(self, parent: &str) -> Self {
        let separator = if self.field.is_empty() || self.field.starts_with('[') { "" } else { "." };
        Self { field: format!("{parent}{separator}{}", self.field), ..self }
    }

    /// Prefixes the path with `list[index]`.
    pub(crate) fn in_element(self, list: &str, index: usize) -> Self {
        self.in_field(&format!("{list}[{index}]"))
    }
}

fn check_value(field: &str, value: impl Debug, is_valid: bool, expected: Expected) -> Validation {
    if is_valid { Ok(()) } else { Err(ValidationError::new(field, value, expected)) }
}

pub fn check_condition(field: &str, value: impl Debug, is_valid: bool, expected: &'static str) -> Validation {
    check_value(field, value, is_valid, Expected::Condition(expected))
}

pub fn check_equal(field: &str, value: usize, expected: u64) -> Validation {
    check_value(field, value, value as u64 == expected, Expected::Integer(expected))
}

pub fn check_integer(field: &str, value: u32, range: RangeInclusive<u32>) -> Validation {
    let expected = Expected::IntegerRange { min: (*range.start()).into(), max: (*range.end()).into() };
    check_value(field, value, range.contains(&value), expected)
}

pub fn check_count(field: &str, count: usize, range: RangeInclusive<usize>) -> Validation {
    let expected = Expected::IntegerRange { min: *range.start() as u64, max: *range.end() as u64 };
    check_value(field, count, range.contains(&count), expected)
}

pub fn check_float(field: &str, value: f32, range: RangeInclusive<f32>) -> Validation {
    let expected = Expected::FloatRange { min: *range.start(), max: *range.end() };
    check_value(field, value, range.contains(&value), expected)
}

pub fn check_finite(field: &str, value: f32) -> Validation {
    check_value(field, value, value.is_finite(), Expected::Finite)
}

pub fn check_index(field: &str, index: usize, length: usize) -> Validation {
    check_value(field, index, index < length, Expected::Index { length })
}

/// Calls `validate` with each index and element of the field `list`, and prefixes the path of its error.
pub fn check_each<T>(
    list: &str,
    elements: &[T],
    mut validate: impl FnMut(usize, &T) -> Validation,
) -> Validation {
    elements.iter().enumerate().try_for_each(|(index, element)| {
        validate(index, element).map_err(|error| error.in_element(list, index))
    })
}
