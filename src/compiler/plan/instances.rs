//! Assigns scopes to instance tables.
//!
//! A spawned sub-system has its own table, with one row per instance. Any other sub-system is stored inline
//! in the row of its parent, and needs no dispatch of its own.

use super::index::TableIndex;
use crate::catalog::WireType;
use crate::compiler::graph::{Graph, IndexVec, ScopeIndex};

const MIN_TIME_SCALE: f32 = 1e-3;
const MAX_TIME_SCALE: f32 = 1e3;

#[derive(Clone, Default)]
pub struct ScopeLayout {
    pub table: TableIndex,
    /// The parent scope, if this scope is stored in the same row.
    pub inline_parent: Option<ScopeIndex>,
    /// The offset of the scope in its row, in vectors.
    pub offset: u32,
    /// The offset of the activation state in the scope, if the scope can be started or stopped.
    pub activation_offset: Option<u32>,
    /// Scope seconds per host second.
    pub time_scale: f32,
    pub loop_steps: u32,
}

#[derive(Clone, Copy, Default)]
pub struct TableLayout {
    /// The table of the scope that spawns the instances.
    pub parent: TableIndex,
    /// In vectors.
    pub row_length: u32,
}

pub struct InstanceLayout {
    pub scopes: IndexVec<ScopeIndex, ScopeLayout>,
    pub tables: IndexVec<TableIndex, TableLayout>,
}

impl InstanceLayout {
    /// Offsets and row lengths are left at 0. They are assigned once the layers are known.
    pub fn new(graph: &Graph<'_>) -> Self {
        let mut layout =
            Self { scopes: IndexVec::default(), tables: IndexVec::from_iter([TableLayout::default()]) };
        let step_rate = graph.effect(ScopeIndex::ROOT).step_rate as f32;
        for (index, graph_scope) in graph.scopes.iter_enumerated() {
            let mut scope = ScopeLayout { time_scale: 1.0, ..ScopeLayout::default() };
            if let Some(subsystem) = graph_scope.parent_node.map(|node| &graph.nodes[node]) {
                scope = ScopeLayout {
                    inline_parent: Some(subsystem.scope),
                    ..layout.scopes[subsystem.scope].clone()
                };
                scope.time_scale = (scope.time_scale * subsystem.get_number("time_scale"))
                    .clamp(MIN_TIME_SCALE, MAX_TIME_SCALE);
                let is_spawned = [WireType::Spawn, WireType::Live]
                    .into_iter()
                    .any(|ty| subsystem.sources_of_type(ty).next().is_some());
                if is_spawned {
                    scope.table = layout.tables.push(TableLayout { parent: scope.table, row_length: 0 });
                    (scope.inline_parent, scope.loop_steps) = (None, 0);
                }
            }
            let loop_length = graph.effect(index).loop_length;
            if loop_length > 0.0 {
                scope.loop_steps = (loop_length * step_rate / scope.time_scale).round().max(1.0) as u32;
            }
            layout.scopes.push(scope);
        }
        layout
    }

    /// Returns the number of parent links from the table of `from` to the table of `to`, or `None` if the
    /// latter is neither the same table nor an ancestor. An instance has one parent, but can have many
    /// children.
    pub fn table_distance(&self, from: ScopeIndex, to: ScopeIndex) -> Option<usize> {
        let get_parent = |&table: &TableIndex| (table != TableIndex::HOST).then(|| self.tables[table].parent);
        std::iter::successors(Some(self.scopes[from].table), get_parent)
            .position(|table| table == self.scopes[to].table)
    }
}
