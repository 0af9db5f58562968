//! Adds presets, textures, meshes and vector fields to the graph.

use std::path::{Path, PathBuf};

use eframe::egui::Pos2;

use crate::document::{NodeId, PortRef, Value};
use crate::editor::model::layout::auto_layout::assign_missing_positions;
use crate::editor::model::paths::{is_preset_path, relative_path};
use crate::editor::model::preset_ref::PresetRef;
use crate::editor::model::workspace::Workspace;
use crate::source::Source;

#[derive(Debug, thiserror::Error)]
#[error("{} is not a preset, texture, mesh or vector field.", .0.display())]
pub struct UnsupportedFileError(PathBuf);

impl Workspace {
    /// Sets `port` to a relative reference to `file`.
    pub fn set_file_input(&mut self, port: &PortRef, file: &Path) {
        let value = Value::File(relative_path(file, self.directory()));
        self.effect.set_value(&port.node, &port.port, Some(value));
    }

    /// Adds `preset` as a sub-system node. A built-in preset is embedded, so that a later release cannot
    /// change the effect.
    pub fn add_preset(&mut self, preset: &PresetRef, position: Pos2) {
        let (name, inner) = match preset {
            PresetRef::BuiltIn(name) => {
                let mut effect = Source::built_in(name).unwrap_or_default().effect;
                assign_missing_positions(&self.catalog, &mut effect, self.directory());
                (name.to_string(), Value::Effect(effect.into()))
            }
            PresetRef::File(path) => (
                path.file_stem().unwrap_or_default().to_string_lossy().into(),
                Value::File(relative_path(path, self.directory())),
            ),
        };
        let id = self.effect.add_subsystem(&name, inner);
        self.effect.positions.insert(id.clone(), position.round().into());
        self.select_node(id);
    }

    /// Adds a preset as a sub-system. Assigns any other file to the first node that accepts its extension:
    /// `hovered_node`, the selected node, or a new node at `position`.
    pub fn import_file(
        &mut self,
        path: &Path,
        hovered_node: Option<NodeId>,
        position: Pos2,
    ) -> Result<(), UnsupportedFileError> {
        if is_preset_path(path) {
            self.add_preset(&PresetRef::File(path.into()), position);
            return Ok(());
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let find_file_port = |workspace: &Self, kind: &str| {
            let port = workspace
                .catalog
                .get(kind)?
                .inputs
                .iter()
                .find(|port| port.ty.file_extensions().contains(&&*extension))?;
            Some(port.name.clone())
        };
        let existing = hovered_node
            .into_iter()
            .chain(self.selected_node())
            .find_map(|id| Some((find_file_port(self, &self.effect.node(&id)?.kind)?, id)));
        let (port, id) = match existing {
            Some(target) => target,
            None => {
                let fallback = ["sprite", "mesh", "vector_field"]
                    .into_iter()
                    .find_map(|kind| Some((find_file_port(self, kind)?, kind)));
                let (port, kind) = fallback.ok_or_else(|| UnsupportedFileError(path.into()))?;
                let id = self.effect.add_node(kind);
                self.effect.positions.insert(id.clone(), position.round().into());
                (port, id)
            }
        };
        self.set_file_input(&PortRef::new(&id, &port), path);
        self.select_node(id);
        Ok(())
    }
}
