//! The stack of sub-systems that the user has entered.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::document::{Effect, INNER_EFFECT, NodeId, Value};

/// One entered sub-system.
pub struct Level {
    /// The effect that contains `node`.
    pub parent: Effect,
    pub node: NodeId,
    /// For a sub-system stored in its own file: the canonical path, and the effect when it was entered.
    pub file: Option<(PathBuf, Effect)>,
}

#[derive(Default)]
pub struct SubsystemStack {
    /// Outermost first.
    pub(super) levels: Vec<Level>,
}

impl SubsystemStack {
    /// The number of entered sub-systems.
    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    /// The ids of the entered sub-system nodes, outermost first.
    pub fn node_path(&self) -> impl Iterator<Item = &NodeId> {
        self.levels.iter().map(|level| &level.node)
    }

    /// Each entered node's parent effect and id, outermost first.
    pub fn parents(&self) -> impl Iterator<Item = (&Effect, &NodeId)> {
        self.levels.iter().map(|level| (&level.parent, &level.node))
    }

    /// The paths of the entered sub-systems that are files, outermost first.
    pub fn file_paths(&self) -> impl Iterator<Item = &Path> {
        self.levels.iter().filter_map(|level| Some(&*level.file.as_ref()?.0))
    }

    /// The file that stores the innermost level. `None` if that is the document's own file.
    pub fn file_path(&self) -> Option<&Path> {
        self.file_paths().last()
    }

    /// Returns the root effect with `innermost` written back into it. Edited files become `Effect::drafts`.
    pub fn compose<'a>(&'a self, innermost: &'a Effect) -> Cow<'a, Effect> {
        let (mut current, mut drafts) = (Cow::Borrowed(innermost), Vec::new());
        for Level { parent, node, file } in self.levels.iter().rev() {
            let child = std::mem::replace(&mut current, Cow::Borrowed(parent));
            match file {
                Some((path, original)) => {
                    drafts.extend((*child != *original).then(|| (path.clone(), Arc::new(child.into_owned()))))
                }
                None => current.to_mut().set_value(
                    node,
                    INNER_EFFECT,
                    Some(Value::Effect(child.into_owned().into())),
                ),
            }
        }
        if !drafts.is_empty() {
            current.to_mut().drafts.extend(drafts);
        }
        current
    }

    /// Returns the innermost level of `document`, which is another version of the root effect.
    pub fn find_innermost<'a>(&'a self, document: &'a Effect) -> Option<&'a Effect> {
        self.levels.iter().try_fold(document, |parent, level| {
            match (&level.file, parent.node(&level.node)?.values.get(INNER_EFFECT)?) {
                (Some((path, original)), _) => {
                    Some(document.drafts.get(path).map_or(original, |draft| draft))
                }
                (None, Value::Effect(child)) => Some(&**child),
                _ => None,
            }
        })
    }
}
