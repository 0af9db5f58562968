//! Autosaves unsaved work, and finds the recovery files of editors that crashed or were killed.
//!
//! Each editor holds a lock on a file beside its recovery file, so the file of a running editor is never
//! offered.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui;
use serde::{Deserialize, Serialize};

use crate::document::{Effect, replace_file};
use crate::editor::model::extracted_bundle::ExtractedBundle;
use crate::editor::model::paths::rebase_paths;
use crate::editor::model::workspace::Workspace;
use crate::source::Source;

const RECOVERY_DIRECTORY: &str = "recovery";
/// The delay in seconds from an edit to its autosave, which bounds the work that a kill can lose.
const AUTOSAVE_DELAY: f64 = 3.0;

/// The serialized field names are a file format, and must not change.
#[derive(Serialize, Deserialize)]
struct RecoveryFile {
    title: String,
    path: Option<PathBuf>,
    /// The directory that the file references of `effect` are relative to.
    #[serde(rename = "folder")]
    directory: PathBuf,
    effect: String,
    /// The content of `path` when it was last read or written.
    saved: String,
    drafts: Vec<(PathBuf, String)>,
    #[serde(default)]
    bundle: Option<ExtractedBundle>,
}

/// A recovery file whose lock this process holds.
struct LockedFile {
    file: PathBuf,
    _lock: File,
}

impl LockedFile {
    fn acquire(file: PathBuf) -> io::Result<Self> {
        let lock = File::create(file.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { file, _lock: lock })
    }

    fn discard(self) {
        let file = self.file.clone();
        _ = std::fs::remove_file(&file);
        drop(self);
        _ = std::fs::remove_file(file.with_extension("lock"));
    }
}

/// Unsaved work from an editor that is no longer running.
pub struct RecoveredDocument {
    pub title: String,
    path: Option<PathBuf>,
    effect: Effect,
    saved: String,
    bundle: Option<ExtractedBundle>,
    locked_file: LockedFile,
}

pub fn find_recovered_document(home: &Path) -> Option<RecoveredDocument> {
    let entries = home.join(RECOVERY_DIRECTORY).read_dir().ok()?.flatten();
    let mut files: Vec<_> =
        entries.map(|entry| entry.path()).filter(|file| file.extension() == Some("ron".as_ref())).collect();
    files.sort();
    files.into_iter().rev().find_map(|file| {
        let locked_file = LockedFile::acquire(file).ok()?;
        let contents: RecoveryFile = ron::from_str(&std::fs::read_to_string(&locked_file.file).ok()?).ok()?;
        let mut effect = Effect::from_ron(&contents.effect).ok()?.0;
        for (draft_path, text) in contents.drafts {
            effect.drafts.insert(draft_path, Arc::new(Effect::from_ron(&text).ok()?.0));
        }
        if contents.bundle.is_none() {
            rebase_paths(
                &mut effect,
                &contents.directory,
                crate::source::parent_directory(contents.path.as_deref()),
            );
        }
        Some(RecoveredDocument {
            title: contents.title,
            path: contents.path,
            effect,
            saved: contents.saved,
            bundle: contents.bundle,
            locked_file,
        })
    })
}

impl RecoveredDocument {
    /// Opens the document's file, and applies the recovered effect as an unsaved edit.
    pub fn to_workspace(&self) -> Workspace {
        let mut source = self.path.as_deref().and_then(|path| Source::open(path).ok()).unwrap_or_default();
        source.path.clone_from(&self.path);
        let mut workspace = Workspace::new(source);
        workspace.files.bundle.clone_from(&self.bundle);
        if self.path.is_some()
            && workspace.files.saved_effect().to_ron() != self.saved
            && !workspace.effect.nodes.is_empty()
        {
            workspace.files.conflict = Some(Ok(workspace.effect.clone()));
        }
        workspace.restore_recovered_effect(self.effect.clone());
        workspace
    }

    pub fn discard(self) {
        self.locked_file.discard();
    }
}

#[derive(Debug, thiserror::Error)]
#[error("Cannot write a recovery file in {}: {source}", directory.display())]
pub struct AutosaveError {
    directory: PathBuf,
    source: io::Error,
}

pub struct Autosave {
    /// The error of the last write.
    pub error: Option<AutosaveError>,
    directory: PathBuf,
    locked_file: Option<LockedFile>,
    last_written: Option<Effect>,
    /// When the next write is due, in egui time and in real time. egui time stops while the window is hidden.
    deadline: Option<(f64, Instant)>,
}

impl Autosave {
    pub fn new(home: &Path) -> Self {
        Self {
            error: None,
            directory: home.join(RECOVERY_DIRECTORY),
            locked_file: None,
            last_written: None,
            deadline: None,
        }
    }

    pub fn update(&mut self, ctx: &egui::Context, workspace: &Workspace, is_modified: bool) {
        let now = ctx.input(|input| input.time);
        match self.deadline {
            _ if !is_modified => self.remove_recovery_file(),
            Some((deadline, _)) if now < deadline => ctx.request_repaint_after_secs((deadline - now) as f32),
            Some(_) => _ = self.write(workspace),
            None if self.last_written.as_ref() != Some(&workspace.compose_document()) => {
                self.deadline =
                    Some((now + AUTOSAVE_DELAY, Instant::now() + Duration::from_secs_f64(AUTOSAVE_DELAY)));
                ctx.request_repaint_after_secs(AUTOSAVE_DELAY as f32);
            }
            None => {}
        }
    }

    pub fn write_if_overdue(&mut self, workspace: &Workspace) {
        if self.deadline.is_some_and(|(_, deadline)| Instant::now() >= deadline) {
            self.write(workspace);
        }
    }

    pub fn remove_recovery_file(&mut self) {
        (self.last_written, self.deadline, self.error) = (None, None, None);
        self.locked_file.take().into_iter().for_each(LockedFile::discard);
    }

    /// Writes the recovery file. Returns false and sets `error` on failure.
    pub fn write(&mut self, workspace: &Workspace) -> bool {
        let effect = workspace.compose_document().into_owned();
        let result = self.try_write(workspace, &effect);
        self.error = result.err().map(|source| AutosaveError { directory: self.directory.clone(), source });
        (self.last_written, self.deadline) = (Some(effect), None);
        self.error.is_none()
    }

    fn try_write(&mut self, workspace: &Workspace, effect: &Effect) -> io::Result<()> {
        let contents = RecoveryFile {
            title: workspace.title(),
            path: workspace.files.path.as_deref().map(std::path::absolute).transpose()?,
            directory: std::path::absolute(workspace.root_directory())?,
            effect: effect.to_ron(),
            bundle: workspace.files.bundle.clone(),
            saved: workspace.files.saved_effect().to_ron(),
            drafts: effect
                .drafts
                .iter()
                .map(|(draft_path, draft)| (draft_path.clone(), draft.to_ron()))
                .collect(),
        };
        let text = ron::to_string(&contents).map_err(io::Error::other)?;
        std::fs::create_dir_all(&self.directory)?;
        let locked_file = match self.locked_file.take() {
            Some(locked_file) => locked_file,
            None => {
                let timestamp = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
                LockedFile::acquire(self.directory.join(format!("{timestamp}-{}.ron", std::process::id())))?
            }
        };
        replace_file(&self.locked_file.insert(locked_file).file, |file| file.write_all(text.as_bytes()))
    }
}
