//! The state of the open document, and read access to it.
//!
//! The panes edit one level at a time: the root effect, or a sub-system that has been entered.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::document::Document;
use super::document_files::DocumentFiles;
use super::paths::rebase_paths;
use super::subsystem_stack::SubsystemStack;
use crate::catalog::{Catalog, Kind};
use crate::compiler::Compiler;
use crate::document::{Diagnostic, Effect, History, Node, NodeId};
use crate::editor::model::layout::auto_layout::assign_missing_positions;
use crate::source::parent_directory;

pub struct Workspace {
    pub catalog: Catalog,
    /// The level being edited.
    pub effect: Effect,
    pub subsystems: SubsystemStack,
    pub files: DocumentFiles,
    pub history: History,
    pub selection: HashSet<NodeId>,
    /// The diagnostics of the whole document, from the last compilation.
    pub diagnostics: Vec<Diagnostic>,
}

impl Workspace {
    pub fn new(document: impl Into<Document>) -> Self {
        let Document { source, bundle } = document.into();
        let catalog = Compiler::default().load_catalog(&source.effect, source.directory()).clone();
        let mut effect = source.effect.clone();
        assign_missing_positions(&catalog, &mut effect, source.directory());
        // A bundle has no preset file, so saving it asks for a path.
        let mut files = DocumentFiles::new(source.path.filter(|_| bundle.is_none()), effect.clone());
        files.bundle = bundle;
        Self {
            catalog,
            subsystems: SubsystemStack::default(),
            files,
            history: History::new(effect.clone()),
            selection: HashSet::new(),
            diagnostics: Vec::new(),
            effect,
        }
    }

    /// Returns the root effect with the edits of every entered level applied.
    pub fn compose_document(&self) -> Cow<'_, Effect> {
        self.subsystems.compose(&self.effect)
    }

    /// The root effect, without the edits made in sub-systems since they were entered.
    pub fn root_effect(&self) -> &Effect {
        self.subsystems.levels.first().map_or(&self.effect, |level| &level.parent)
    }

    /// The directory that the root effect's file references are relative to.
    pub fn root_directory(&self) -> &Path {
        self.files
            .bundle
            .as_ref()
            .map_or(parent_directory(self.files.path.as_deref()), |bundle| &bundle.directory)
    }

    /// The directory that the current level's file references are relative to.
    pub fn directory(&self) -> &Path {
        self.subsystems.file_path().map_or(self.root_directory(), |path| parent_directory(Some(path)))
    }

    /// The directory in which file dialogs start: `directory`, or that of the bundle instead of its extraction.
    pub fn browse_directory(&self) -> &Path {
        match (&self.files.bundle, self.subsystems.file_path()) {
            (Some(bundle), None) => parent_directory(Some(&bundle.path)),
            _ => self.directory(),
        }
    }

    pub fn resolve_kind(&self, node: &Node) -> Option<Arc<Kind>> {
        self.catalog.resolve_kind(node, self.directory())
    }

    pub fn title(&self) -> String {
        if let Some(bundle) = &self.files.bundle {
            return format!("{} (from a bundle)", bundle.stem());
        }
        match (self.files.path.as_deref().and_then(Path::file_name), &*self.root_effect().name) {
            (Some(file_name), _) => file_name.to_string_lossy().into(),
            (None, "") => "Untitled".into(),
            (None, name) => name.into(),
        }
    }

    /// The default name, without an extension, for files derived from the document.
    pub fn file_stem(&self) -> String {
        if let Some(bundle) = &self.files.bundle {
            return bundle.stem();
        }
        match self.files.path.as_deref().and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into(),
            None => self.title().to_lowercase().replace(|character: char| !character.is_alphanumeric(), "_"),
        }
    }

    pub fn select_node(&mut self, node: NodeId) {
        self.selection = [node].into();
    }

    /// The selected node, if exactly one is selected.
    pub fn selected_node(&self) -> Option<NodeId> {
        self.selection
            .iter()
            .next()
            .filter(|id| self.selection.len() == 1 && self.effect.node(id).is_some())
            .cloned()
    }

    /// Returns the runtime layer id of `node`, a node of the current level, such as `explosion/sparks`.
    pub fn layer_id(&self, node: &NodeId) -> String {
        self.subsystems.node_path().chain([node]).map(|id| &*id.0).collect::<Vec<_>>().join("/")
    }

    /// Returns the effect in the sub-system node `id`, with its file references relative to `directory`.
    pub fn subsystem_effect(&self, id: &NodeId, directory: &Path) -> Option<Effect> {
        let inner = self.catalog.subsystem_content(self.effect.node(id)?, self.directory())?.ok()?;
        let mut effect = Effect::clone(&inner.effect);
        rebase_paths(&mut effect, &inner.directory, directory);
        Some(effect)
    }
}
