//! User settings, stored in `settings.ron`. The serialized names are a file format, and must not change.

use std::io::Write;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::document::replace_file;
use crate::editor::model::dock_layout::{Pane, default_dock_layout, is_valid_dock_layout};
use crate::preview::Backdrop;

const SETTINGS_FILE: &str = "settings.ron";
const MAX_RECENT_FILES: usize = 8;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum BackdropKind {
    Night,
    Day,
    Color,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub recent: Vec<PathBuf>,
    pub zoom: f32,
    #[serde(rename = "sky")]
    pub backdrop_kind: BackdropKind,
    #[serde(rename = "color")]
    pub backdrop_color: [f32; 3],
    pub shows_figure: bool,
    pub shows_handles: bool,
    pub panes: egui_tiles::Tree<Pane>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            zoom: 1.0,
            backdrop_kind: BackdropKind::Night,
            backdrop_color: [0.05; 3],
            shows_figure: false,
            shows_handles: true,
            panes: default_dock_layout(),
        }
    }
}

impl Settings {
    pub fn backdrop(&self) -> Backdrop {
        match self.backdrop_kind {
            BackdropKind::Night => Backdrop::Night,
            BackdropKind::Day => Backdrop::Day,
            BackdropKind::Color => Backdrop::Color(self.backdrop_color),
        }
    }
}

/// The settings, and the directory that stores them.
pub struct SettingsStore {
    settings: Settings,
    home: PathBuf,
}

impl SettingsStore {
    /// Reads the settings in `home`. Missing or invalid settings are replaced by the defaults.
    pub fn load(home: &Path) -> Self {
        let text = crate::text::read(&home.join(SETTINGS_FILE)).unwrap_or_default();
        let mut settings: Settings = ron::from_str(&text).unwrap_or_default();
        if !(0.5..=3.0).contains(&settings.zoom) {
            settings.zoom = 1.0;
        }
        if !is_valid_dock_layout(&settings.panes) {
            settings.panes = default_dock_layout();
        }
        Self { settings, home: home.into() }
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn add_recent_file(&mut self, path: Option<&Path>) {
        let Some(path) = path.and_then(|path| std::path::absolute(path).ok()) else { return };
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MAX_RECENT_FILES);
        self.save();
    }

    /// Writes the settings. Errors are ignored, because they do not justify a dialog.
    pub fn save(&self) {
        if let (Ok(text), Ok(())) = (ron::to_string(&self.settings), std::fs::create_dir_all(&self.home)) {
            _ = replace_file(&self.home.join(SETTINGS_FILE), |file| file.write_all(text.as_bytes()));
        }
    }
}

impl Deref for SettingsStore {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.settings
    }
}

impl DerefMut for SettingsStore {
    fn deref_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }
}
