//! Undo and redo. Each step is a snapshot of the whole document, so every kind of edit is covered.

use super::model::Effect;

const MAX_UNDO_STEPS: usize = 1000;

pub struct History {
    undo_stack: Vec<Effect>,
    current_state: Effect,
    redo_stack: Vec<Effect>,
}

impl History {
    pub fn new(effect: Effect) -> Self {
        Self { undo_stack: Vec::new(), current_state: effect, redo_stack: Vec::new() }
    }

    /// Records all changes since the last commit as one undo step. Call it between gestures.
    pub fn commit(&mut self, effect: &Effect) {
        if *effect != self.current_state {
            self.undo_stack.push(std::mem::replace(&mut self.current_state, effect.clone()));
            self.undo_stack.drain(..self.undo_stack.len().saturating_sub(MAX_UNDO_STEPS));
            self.redo_stack.clear();
        }
    }

    /// Returns every snapshot, for a change that must apply to all of them.
    pub fn states_mut(&mut self) -> impl Iterator<Item = &mut Effect> {
        self.undo_stack.iter_mut().chain([&mut self.current_state]).chain(&mut self.redo_stack)
    }

    /// Undoes the changes since the last commit.
    pub fn revert(&mut self, effect: &mut Effect) {
        if *effect != self.current_state {
            self.undo(effect);
        }
    }

    /// Returns the snapshot of the last commit.
    pub fn current_state(&self) -> &Effect {
        &self.current_state
    }

    pub fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    pub fn undo(&mut self, effect: &mut Effect) {
        self.commit(effect);
        if let Some(previous) = self.undo_stack.pop() {
            self.redo_stack.push(std::mem::replace(&mut self.current_state, previous));
            effect.clone_from(&self.current_state);
        }
    }

    pub fn redo(&mut self, effect: &mut Effect) {
        self.commit(effect);
        if let Some(next) = self.redo_stack.pop() {
            self.undo_stack.push(std::mem::replace(&mut self.current_state, next));
            effect.clone_from(&self.current_state);
        }
    }
}
