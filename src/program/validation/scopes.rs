//! Checks that instance tables and scopes form a tree, and that each scope fits in its row.

use std::iter::successors;

use super::error::{Validation, check_condition, check_equal, check_float, check_index, check_integer};
use super::references::{MAX_CUES, validate_activation, validate_range_id};
use crate::program::abi::{HostRowHeader, Record, ScopeParameter, ScopeState, SubsystemRowHeader};
use crate::program::effect::{Program, Scope, TableInfo};

/// In vectors.
const MAX_ROW_LENGTH: u32 = 1 << 20;
const MAX_NESTING_DEPTH: usize = 16;

fn get_row_header_length(table: usize) -> u32 {
    if table == 0 { HostRowHeader::VECTOR_COUNT } else { SubsystemRowHeader::VECTOR_COUNT }
}

pub fn validate_table(program: &Program, index: usize, table: &TableInfo) -> Validation {
    let min_row_length = get_row_header_length(index) + ScopeState::VECTOR_COUNT;
    check_integer("row_length", table.row_length, min_row_length..=MAX_ROW_LENGTH)?;
    check_integer("cue_count", table.cue_count, 0..=MAX_CUES)?;
    if index == 0 {
        check_condition("layer", table.layer, table.layer.is_none(), "None for the host's table")?;
        return check_equal("parent", table.parent, 0);
    }
    check_index("parent", table.parent, index)?;
    let layer = table.layer.and_then(|layer| program.layers.get(layer));
    let is_linked = layer.is_some_and(|layer| layer.subsystem_table() == Some(index));
    check_condition("layer", table.layer, is_linked, "the layer that contains this table's instances")?;
    let layer_table = layer.and_then(|layer| program.scopes.get(layer.scope)).map(|scope| scope.table);
    check_condition(
        "parent",
        table.parent,
        layer_table == Some(table.parent),
        "the table that spawns `layer`",
    )
}

pub fn validate_scope(program: &Program, index: usize, scope: &Scope) -> Validation {
    check_index("table", scope.table, program.tables.len())?;
    let table = &program.tables[scope.table];
    let max_offset = table.row_length - ScopeState::VECTOR_COUNT;
    check_integer("offset", scope.offset, get_row_header_length(scope.table)..=max_offset)?;
    if let Some(parent) = scope.parent {
        check_index("parent", parent, index)?;
        let is_nested = [scope.table, table.parent].contains(&program.scopes[parent].table);
        check_condition("table", scope.table, is_nested, "the table of `parent`, or one that it spawns")?;
        let depth = successors(Some(parent), |&ancestor| program.scopes[ancestor].parent).count();
        check_condition("parent", parent, depth <= MAX_NESTING_DEPTH, "a nesting depth of at most 16")?;
    } else {
        check_condition("parent", scope.parent, index == 0, "a parent for every scope after the first")?;
        check_equal("table", scope.table, 0)?;
        let max_parameter_count = (max_offset - scope.offset) / ScopeParameter::VECTOR_COUNT;
        let has_space = program.parameters.len() <= max_parameter_count as usize;
        check_condition(
            "offset",
            scope.offset,
            has_space,
            "space for the parameters in the rest of the row",
        )?;
    }
    check_float("time_scale", scope.time_scale, 1e-3..=1e3)?;
    validate_range_id(program, "delay", scope.delay)?;
    // The capacity analysis evaluates scopes in order, so only an earlier one can start or stop this one.
    validate_activation(program, &scope.activation, index)
}
