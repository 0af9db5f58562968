//! Undo and redo. The history stores the composed document, so it spans sub-system levels.

use super::workspace::Workspace;
use crate::editor::model::layout::auto_layout::resolve_growth_overlaps;

impl Workspace {
    pub fn undo(&mut self) {
        self.commit();
        self.modify_document(|effect, history| history.undo(effect));
    }

    pub fn redo(&mut self) {
        self.modify_document(|effect, history| history.redo(effect));
    }

    /// Discards the changes made since the last commit.
    pub fn revert(&mut self) {
        self.modify_document(|effect, history| history.revert(effect));
    }

    /// Ends an undo step. Nodes that grew during it first push away the nodes that they now overlap.
    pub fn commit(&mut self) {
        match self.subsystems.find_innermost(self.history.current_state()) {
            Some(before) if *before == self.effect && self.subsystems.depth() == 0 => return,
            Some(before)
                if before.nodes != self.effect.nodes
                    || before.wires != self.effect.wires
                    || before.folded != self.effect.folded =>
            {
                let positions =
                    resolve_growth_overlaps(&self.catalog, before, &self.effect, self.directory());
                self.effect.positions.extend(positions);
            }
            _ => {}
        }
        self.push_history_state();
    }

    pub(super) fn push_history_state(&mut self) {
        self.history.commit(&self.subsystems.compose(&self.effect));
    }
}
