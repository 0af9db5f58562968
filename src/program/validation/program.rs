//! The order of the checks, and those of the program's own fields.

use super::error::{
    Validation, ValidationError, check_condition, check_count, check_each, check_finite, check_float,
    check_index, check_integer,
};
use super::{kernels, layers, renderers, scopes};
use crate::program::effect::{LevelOfDetail, Program};
use crate::program::layer::MAX_BODY_LAYERS;
use crate::program::parameter::Parameter;
use crate::program::value_range::{RangeValue, ValueRange};

const MAX_STEP_RATE: u32 = 10_000;
/// In seconds.
const MAX_PREWARM: u32 = 3600;
/// The root scope and 1,000 sub-systems. A scope has at most one table.
const MAX_SCOPES: usize = 1001;
const MAX_PARTICLE_LAYERS: usize = 256;
const MAX_RENDERERS: usize = 256;
/// A node has at most one event queue, and two event names.
const MAX_NODES: usize = 20_000;

impl Program {
    /// Checks that the runtime can play the program safely, and returns the first invalid field if not.
    ///
    /// It parses no more WGSL than the declarations of each kernel, so it is cheap enough for every reload.
    pub fn validate(&self) -> Result<(), ValidationError> {
        // Each step relies on the indices that earlier steps have checked.
        validate_counts(self)?;
        check_each("parameters", &self.parameters, |_, parameter| validate_parameter(parameter))?;
        check_each("ranges", &self.ranges, |_, range| validate_range(self, range))?;
        check_each("tables", &self.tables, |index, table| scopes::validate_table(self, index, table))?;
        check_each("scopes", &self.scopes, |index, scope| scopes::validate_scope(self, index, scope))?;
        check_each("event_queues", &self.event_queues, |_, queue| layers::validate_event_queue(self, queue))?;
        check_each("layers", &self.layers, |index, layer| layers::validate_layer(self, index, layer))?;
        check_each("fluid_groups", &self.fluid_groups, |index, group| {
            layers::validate_fluid_group(self, index, group)
        })?;
        check_each("renderers", &self.renderers, |_, renderer| renderers::validate_renderer(self, renderer))?;
        let has_colliders = self.body_layers().any(|(_, bodies)| bodies.collider_count > 0);
        check_each("data", &self.data, |_, block| layers::validate_data_block(block, has_colliders))?;
        if let Some(level_of_detail) = self.level_of_detail {
            validate_level_of_detail(level_of_detail).map_err(|error| error.in_field("level_of_detail"))?;
        }
        if let Some(viewpoint) = self.viewpoint {
            let expected = "a finite `eye` and `target` that differ, and a `fov` of 1 to 179";
            check_condition("viewpoint", viewpoint, viewpoint.validate().is_ok(), expected)?;
        }
        kernels::validate_kernels(self)
    }
}

fn validate_counts(program: &Program) -> Validation {
    check_integer("step_rate", program.step_rate, 1..=MAX_STEP_RATE)?;
    // The extra second allows for rounding.
    check_integer("prewarm_steps", program.prewarm_steps, 0..=(MAX_PREWARM + 1) * program.step_rate)?;
    check_count("scopes.len()", program.scopes.len(), 1..=MAX_SCOPES)?;
    check_count("tables.len()", program.tables.len(), 1..=program.scopes.len())?;
    // Each table after the first has one layer of sub-system instances.
    check_count("layers.len()", program.layers.len(), 0..=MAX_PARTICLE_LAYERS + program.tables.len() - 1)?;
    check_count("renderers.len()", program.renderers.len(), 0..=MAX_RENDERERS)?;
    check_count("event_queues.len()", program.event_queues.len(), 0..=MAX_NODES)?;
    check_count("event_names.len()", program.event_names.len(), 0..=2 * MAX_NODES)?;
    check_count("body_layers().count()", program.body_layers().count(), 0..=MAX_BODY_LAYERS)
}

fn validate_parameter(parameter: &Parameter) -> Validation {
    parameter
        .default
        .to_vec4()
        .to_array()
        .into_iter()
        .try_for_each(|value| check_finite("default", value))?;
    parameter.range.map_or(Ok(()), |(min, max)| validate_interval("range", min, max))
}

fn validate_interval(field: &str, min: f32, max: f32) -> Validation {
    let is_valid = min.is_finite() && max.is_finite() && min <= max;
    check_condition(field, (min, max), is_valid, "a finite minimum and maximum, in that order")
}

fn validate_range(program: &Program, range: &ValueRange) -> Validation {
    check_condition("len()", range.len(), !range.is_empty(), "at least 1")?;
    check_each("", range, |_, value| match *value {
        RangeValue::Constant(value) => check_finite("", value),
        RangeValue::Parameter(index, min, max) => {
            check_index("parameter", index, program.parameters.len())?;
            validate_interval("parameter", min, max)
        }
    })
}

fn validate_level_of_detail(LevelOfDetail { near, far, min_factor }: LevelOfDetail) -> Validation {
    check_float("near", near, 0.0..=f32::MAX)?;
    check_float("far", far, 0.0..=f32::MAX)?;
    check_float("min_factor", min_factor, 0.0..=1.0)
}
