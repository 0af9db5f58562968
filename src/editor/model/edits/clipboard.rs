//! Copy, paste and duplicate. The clipboard holds preset text.

use eframe::egui::Pos2;

use crate::document::{Diagnostic, Effect, Value, resolve_path};
use crate::editor::model::layout::auto_layout::assign_missing_positions;
use crate::editor::model::paths::relative_path;
use crate::editor::model::workspace::Workspace;

#[derive(Debug, thiserror::Error)]
#[error("The clipboard text is not a valid preset: {0}.")]
pub struct PasteError(Box<Diagnostic>);

impl Workspace {
    /// Returns the selected nodes as preset text, or `None` if there are none. File references are absolute,
    /// so that the text can be pasted into any document.
    pub fn serialize_selection(&self) -> Option<String> {
        let mut excerpt = self.effect.excerpt(&self.selection);
        let directory = std::path::absolute(self.directory()).unwrap_or_default();
        excerpt.map_file_references(&|name| {
            Value::File(resolve_path(&directory, name).to_string_lossy().into())
        });
        (!excerpt.nodes.is_empty()).then(|| excerpt.to_ron())
    }

    /// Adds the nodes of the preset `text`, with their top-left corner at `position`, and selects them.
    pub fn paste_nodes(&mut self, text: &str, position: Pos2) -> Result<(), PasteError> {
        let (mut excerpt, _) =
            Effect::from_ron(text).map_err(|mut diagnostics| PasteError(diagnostics.remove(0).into()))?;
        let directory = self.directory().to_owned();
        excerpt.map_file_references(&|name| {
            Value::File(relative_path(&resolve_path(&directory, name), &directory))
        });
        assign_missing_positions(&self.catalog, &mut excerpt, &directory);
        let corner = excerpt.positions.values().map(Pos2::from).reduce(Pos2::min).unwrap_or_default();
        self.selection =
            self.effect.paste(excerpt, (position - corner).round().into()).into_values().collect();
        Ok(())
    }

    pub fn duplicate_selection(&mut self) {
        let excerpt = self.effect.excerpt(&self.selection);
        self.selection = self.effect.paste(excerpt, [30.0; 2]).into_values().collect();
    }
}
