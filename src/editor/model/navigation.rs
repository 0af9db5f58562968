//! Entering and leaving sub-systems.

use std::path::Path;

use super::subsystem_stack::Level;
use super::workspace::Workspace;
use crate::document::{Effect, History, INNER_EFFECT, NodeId, Value, resolve_path};

impl Workspace {
    /// Makes the sub-system node `id` the current level. Returns false if `id` is not a sub-system, or if its
    /// file is unreadable or already entered.
    pub fn enter_subsystem(&mut self, id: &NodeId) -> bool {
        let (child, file) = match self.effect.node(id).and_then(|node| node.values.get(INNER_EFFECT)) {
            Some(Value::Effect(child)) => (Effect::clone(child), None),
            Some(Value::File(name)) => {
                let path = resolve_path(self.directory(), name).canonicalize().ok();
                let path = path.filter(|path| self.subsystems.file_paths().all(|entered| entered != path));
                let Some((child, path)) =
                    path.and_then(|path| Some((self.open_subsystem_file(&path)?, path)))
                else {
                    return false;
                };
                (child.clone(), Some((path, child)))
            }
            _ => return false,
        };
        let parent = std::mem::replace(&mut self.effect, child);
        self.subsystems.levels.push(Level { parent, node: id.clone(), file });
        self.selection.clear();
        true
    }

    /// Returns the unsaved draft of `path` if there is one, and otherwise the content of the file.
    pub(super) fn open_subsystem_file(&mut self, path: &Path) -> Option<Effect> {
        if let Some(draft) = self.compose_document().drafts.get(path) {
            return Some(Effect::clone(draft));
        }
        self.files.load_subsystem(path, &self.catalog)
    }

    /// Leaves sub-systems until `depth` remain entered, and selects the outermost node that was left.
    pub fn leave_to_depth(&mut self, depth: usize) {
        let exited_node = self.subsystems.node_path().nth(depth).cloned();
        self.modify_and_reenter(depth, |_, _| {});
        self.selection = exited_node.into_iter().collect();
    }

    /// Applies `modify` to the composed root effect, then enters the same sub-systems again as far as they exist.
    pub(super) fn modify_document(&mut self, modify: impl FnOnce(&mut Effect, &mut History)) {
        self.modify_and_reenter(usize::MAX, modify);
    }

    fn modify_and_reenter(&mut self, max_depth: usize, modify: impl FnOnce(&mut Effect, &mut History)) {
        self.effect = self.compose_document().into_owned();
        let (stack, selection) = (std::mem::take(&mut self.subsystems), std::mem::take(&mut self.selection));
        modify(&mut self.effect, &mut self.history);
        _ = stack.node_path().take(max_depth).all(|node| self.enter_subsystem(node));
        self.selection = selection;
    }
}
