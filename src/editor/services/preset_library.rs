//! The presets that the Library pane lists: recent files, the user's presets and the built-in ones.

use std::path::{Path, PathBuf};

use super::preset_thumbnails::PresetThumbnails;
use crate::compiler::FileFingerprints;
use crate::document::{Effect, find_unused_name};
use crate::editor::model::paths::is_preset_path;
use crate::editor::model::preset_ref::PresetRef;
use crate::editor::model::relocation::write_relocated_preset;
use crate::editor::model::save_error::SaveError;
use crate::editor::model::workspace::Workspace;
use crate::presets;

const MAX_RECENT_ENTRIES: usize = 4;
/// The minimum interval between directory scans, in seconds.
const SCAN_INTERVAL: f64 = 1.0;

pub struct LibraryEntry {
    pub preset: PresetRef,
    pub title: String,
    pub description: String,
}

/// The entries for a list of files, and the fingerprints of those files when they were read.
#[derive(Default)]
pub struct FileEntries {
    pub entries: Vec<LibraryEntry>,
    fingerprints: FileFingerprints,
}

pub struct PresetLibrary {
    pub recent: FileEntries,
    pub user: FileEntries,
    pub built_in: Vec<LibraryEntry>,
    pub thumbnails: PresetThumbnails,
    user_directory: PathBuf,
    last_scan_time: f64,
}

impl LibraryEntry {
    fn from_file(path: &Path) -> Self {
        let description = Effect::open(path)
            .map_or_else(|diagnostics| diagnostics[0].to_string(), |(effect, _)| effect.description);
        Self {
            preset: PresetRef::File(path.into()),
            title: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            description: format!("{description}\n{}", path.display()).trim().into(),
        }
    }

    /// Returns true if every word of `query` occurs in the title or description, ignoring case.
    pub fn matches_query(&self, query: &str) -> bool {
        let text = format!("{} {}", self.title, self.description).to_lowercase();
        query.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

impl PresetLibrary {
    pub fn new(home: &Path) -> Self {
        Self {
            recent: FileEntries::default(),
            user: FileEntries::default(),
            built_in: Vec::new(),
            thumbnails: PresetThumbnails::new(home.join("thumbnails")),
            user_directory: home.join("presets"),
            last_scan_time: f64::NEG_INFINITY,
        }
    }

    /// Saves a copy of the document among the user's presets, under an unused name.
    pub fn save_copy(&mut self, workspace: &Workspace) -> Result<(), SaveError> {
        let directory = &self.user_directory;
        std::fs::create_dir_all(directory)
            .map_err(|source| SaveError::Write { path: directory.clone(), source })?;
        let to_path = |name: &str| directory.join(format!("{name}.ron"));
        let path = to_path(&find_unused_name(&workspace.file_stem(), |name| to_path(name).exists()));
        let mut effect = workspace.compose_document().into_owned();
        write_relocated_preset(
            &mut effect,
            workspace.root_directory(),
            workspace.files.bundle.as_ref(),
            &path,
        )?;
        self.last_scan_time = f64::NEG_INFINITY;
        Ok(())
    }

    /// Scans for changed files if `SCAN_INTERVAL` has elapsed. `now` is egui's time in seconds.
    pub fn refresh(&mut self, recent_paths: &[PathBuf], now: f64) {
        if now - self.last_scan_time <= SCAN_INTERVAL {
            return;
        }
        self.last_scan_time = now;
        if self.built_in.is_empty() {
            let to_entry = |name| {
                let Effect { name: title, description, .. } = presets::effect(name)?;
                Some(LibraryEntry { preset: PresetRef::BuiltIn(name), title, description })
            };
            self.built_in = presets::names().filter_map(to_entry).collect();
        }
        let paths = self.user_directory.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut user_paths: Vec<_> = paths.filter(|path| is_preset_path(path)).collect();
        user_paths.sort();
        let recent_paths = recent_paths.iter().filter(|path| path.exists() && !user_paths.contains(path));
        let recent_paths = recent_paths.take(MAX_RECENT_ENTRIES).cloned().collect();
        for (paths, files) in [(recent_paths, &mut self.recent), (user_paths, &mut self.user)] {
            let fingerprints = FileFingerprints::from_paths(paths.clone());
            if fingerprints != files.fingerprints {
                let entries = paths.iter().map(|path| LibraryEntry::from_file(path)).collect();
                *files = FileEntries { entries, fingerprints };
                self.thumbnails.invalidate_files();
            }
        }
    }
}
