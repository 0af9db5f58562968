//! Modal dialogs: file selection, confirmations and messages.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use eframe::egui;

use super::shortcut_sheet::show_shortcut_sheet;
use crate::bundle;
use crate::editor::commands::{DocumentReplacement, FilePurpose};
use crate::editor::model::workspace::Workspace;
use crate::editor::services::recovery::RecoveredDocument;
use crate::editor::ui::theme;

/// Without a desktop portal, the native dialog reports a cancellation at once. One that arrives sooner than
/// this falls back to the path prompt.
const MIN_CANCEL_TIME: Duration = Duration::from_millis(700);

/// How the user selects a file.
#[derive(Clone, Copy, PartialEq)]
pub enum FileDialogs {
    /// With the native dialog, or the path prompt if that is unavailable.
    Native,
    /// With the path prompt.
    Typed,
}

pub enum DialogResult {
    FileChosen(FilePurpose, PathBuf),
    SaveFirst(DocumentReplacement),
    DiscardChanges(DocumentReplacement),
    Recover(Box<RecoveredDocument>),
    DiscardRecovery(Box<RecoveredDocument>),
}

enum Dialog {
    Native { purpose: FilePurpose, receiver: Receiver<(Option<PathBuf>, Duration)> },
    Typed { purpose: FilePurpose, path: String, needs_focus: bool },
    Overwrite(FilePurpose, PathBuf, String),
    Unsaved(DocumentReplacement),
    Recovery(Box<RecoveredDocument>),
    Shortcuts,
    Message { title: &'static str, text: String },
}

pub struct Dialogs {
    style: FileDialogs,
    active: Option<Dialog>,
}

fn dialog_title(purpose: &FilePurpose) -> &'static str {
    match purpose {
        FilePurpose::Open => "Open an effect",
        FilePurpose::Save(_) => "Save the effect",
        FilePurpose::SaveSubsystem(_) => "Save the sub-system as a preset",
        FilePurpose::Insert => "Add a preset as a node",
        FilePurpose::Asset(..) => "Choose a file",
        FilePurpose::Export => "Export for a game",
        FilePurpose::Render(_) => "Render to a file",
    }
}

/// Returns the default extension of the file that `purpose` writes, or `None` if it writes none.
fn output_extension(purpose: &FilePurpose) -> Option<&'static str> {
    match purpose {
        FilePurpose::Save(_) | FilePurpose::SaveSubsystem(_) => Some("ron"),
        FilePurpose::Export => Some(bundle::EXTENSION),
        FilePurpose::Render(extensions) => extensions.first().copied(),
        _ => None,
    }
}

fn suggest_path(purpose: &FilePurpose, workspace: &Workspace) -> PathBuf {
    let directory = std::path::absolute(workspace.browse_directory()).unwrap_or_default();
    match (purpose, &workspace.files.path) {
        (FilePurpose::Save(_), Some(path)) => std::path::absolute(path).unwrap_or_default(),
        (FilePurpose::SaveSubsystem(id), _) => directory.join(id.0.replace(['/', '\\', ' '], "_") + ".ron"),
        _ => directory.join(
            output_extension(purpose)
                .map(|extension| format!("{}.{extension}", workspace.file_stem()))
                .unwrap_or_default(),
        ),
    }
}

impl Dialog {
    fn path_prompt(purpose: FilePurpose, workspace: &Workspace) -> Self {
        Self::Typed {
            path: suggest_path(&purpose, workspace).to_string_lossy().into(),
            purpose,
            needs_focus: true,
        }
    }
}

impl Dialogs {
    pub fn new(style: FileDialogs) -> Self {
        Self { style, active: None }
    }

    pub fn is_open(&self) -> bool {
        self.active.is_some()
    }

    pub fn confirm_unsaved_changes(&mut self, replacement: DocumentReplacement) {
        self.active = Some(Dialog::Unsaved(replacement));
    }

    pub fn confirm_overwrite(&mut self, purpose: FilePurpose, path: PathBuf, reason: String) {
        self.active = Some(Dialog::Overwrite(purpose, path, reason));
    }

    pub fn offer_recovery(&mut self, recovered: Option<RecoveredDocument>) {
        self.active = recovered.map(|recovered| Dialog::Recovery(recovered.into()));
    }

    pub fn show_shortcuts(&mut self) {
        self.active = Some(Dialog::Shortcuts);
    }

    pub fn show_message(&mut self, title: &'static str, text: String) {
        self.active = Some(Dialog::Message { title, text });
    }

    pub fn choose_file(&mut self, ctx: &egui::Context, purpose: FilePurpose, workspace: &Workspace) {
        if self.style == FileDialogs::Typed {
            self.active = Some(Dialog::path_prompt(purpose, workspace));
            return;
        }
        let directory = std::path::absolute(workspace.browse_directory()).unwrap_or_default();
        let dialog = rfd::AsyncFileDialog::new().set_title(dialog_title(&purpose)).set_directory(directory);
        let name =
            suggest_path(&purpose, workspace).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let selection_future: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match purpose {
            FilePurpose::Open => {
                Box::pin(dialog.add_filter("Effects", &["ron", bundle::EXTENSION]).pick_file())
            }
            FilePurpose::Insert => Box::pin(dialog.add_filter("Effects", &["ron"]).pick_file()),
            FilePurpose::Save(_) | FilePurpose::SaveSubsystem(_) => {
                Box::pin(dialog.add_filter("Effects", &["ron"]).set_file_name(name).save_file())
            }
            FilePurpose::Export => {
                Box::pin(dialog.add_filter("Bundles", &[bundle::EXTENSION]).set_file_name(name).save_file())
            }
            FilePurpose::Render(extensions) => {
                Box::pin(dialog.add_filter(extensions[0], extensions).set_file_name(name).save_file())
            }
            FilePurpose::Asset(_, extensions) => Box::pin(
                dialog
                    .add_filter(extensions.join(", "), extensions)
                    .add_filter("All files", &["*"])
                    .pick_file(),
            ),
        };
        let (sender, receiver) = mpsc::channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let opened_at = Instant::now();
            let path = pollster::block_on(selection_future).map(|file| file.path().to_owned());
            _ = sender.send((path, opened_at.elapsed()));
            ctx.request_repaint();
        });
        self.active = Some(Dialog::Native { purpose, receiver });
    }

    /// Adds the default extension to an output `path` that has none. Asks before overwriting a file, unless
    /// the native dialog has confirmed that exact path.
    fn accept_path(
        &mut self,
        purpose: FilePurpose,
        path: PathBuf,
        is_overwrite_confirmed: bool,
    ) -> Option<DialogResult> {
        let extension = output_extension(&purpose).filter(|_| path.extension().is_none());
        let full_path = extension.map_or(path.clone(), |extension| path.with_extension(extension));
        if output_extension(&purpose).is_some()
            && full_path.exists()
            && !(is_overwrite_confirmed && full_path == path)
        {
            let reason = format!("{} exists already.", full_path.display());
            self.confirm_overwrite(purpose, full_path, reason);
            return None;
        }
        Some(DialogResult::FileChosen(purpose, full_path))
    }

    pub fn show(&mut self, ctx: &egui::Context, workspace: &Workspace) -> Option<DialogResult> {
        let mut dialog = self.active.take()?;
        let pressed_button = match &mut dialog {
            Dialog::Native { purpose, receiver } => match receiver.try_recv() {
                Ok((Some(path), _)) => return self.accept_path(purpose.clone(), path, true),
                Ok((None, open_duration)) => {
                    self.active = (open_duration < MIN_CANCEL_TIME)
                        .then(|| Dialog::path_prompt(purpose.clone(), workspace));
                    ctx.request_repaint();
                    return None;
                }
                Err(_) => show_modal(ctx, dialog_title(purpose), &["Type a path instead", "Cancel"], |ui| {
                    _ = ui.label("Waiting for the file dialog.")
                }),
            },
            Dialog::Typed { purpose, path, needs_focus } => {
                show_modal(ctx, dialog_title(purpose), &["OK", "Cancel"], |ui| {
                    let label = ui.label("Path");
                    let field = ui
                        .add(egui::TextEdit::singleline(path).desired_width(f32::INFINITY))
                        .labelled_by(label.id);
                    if !ui.is_sizing_pass() && std::mem::take(needs_focus) {
                        field.request_focus();
                    }
                })
            }
            Dialog::Overwrite(_, _, reason) => {
                show_modal(ctx, "Replace the file?", &["Replace", "Cancel"], |ui| _ = ui.label(&*reason))
            }
            Dialog::Unsaved(_) => {
                show_modal(ctx, "Save your changes?", &["Save", "Discard", "Cancel"], |ui| {
                    ui.label(format!("{} has changes that are not saved.", workspace.title()));
                })
            }
            Dialog::Recovery(recovered) => {
                show_modal(ctx, "Recover unsaved work?", &["Recover", "Discard", "Not now"], |ui| {
                    ui.label(format!(
                        "faisca stopped while {} had changes that were not saved.",
                        recovered.title
                    ));
                })
            }
            Dialog::Shortcuts => show_modal(ctx, "Shortcuts", &["Close"], |ui| {
                ui.set_width(1180f32.min(ctx.content_rect().width() - 60.0));
                show_shortcut_sheet(ui)
            }),
            Dialog::Message { title, text } => show_modal(ctx, title, &["OK"], |ui| {
                egui::ScrollArea::vertical()
                    .max_height(300.0)
                    .show(ui, |ui| ui.colored_label(theme::ERROR, &*text));
            }),
        };
        match (dialog, pressed_button) {
            (dialog, None) => self.active = Some(dialog),
            (Dialog::Native { purpose, .. }, Some(0)) => {
                self.active = Some(Dialog::path_prompt(purpose, workspace))
            }
            (Dialog::Typed { purpose, path, .. }, Some(0)) => {
                return self.accept_path(purpose, path.trim().into(), false);
            }
            (Dialog::Overwrite(purpose, path, _), Some(0)) => {
                return Some(DialogResult::FileChosen(purpose, path));
            }
            (Dialog::Unsaved(replacement), Some(0)) => return Some(DialogResult::SaveFirst(replacement)),
            (Dialog::Unsaved(replacement), Some(1)) => {
                return Some(DialogResult::DiscardChanges(replacement));
            }
            (Dialog::Recovery(recovered), Some(0)) => return Some(DialogResult::Recover(recovered)),
            (Dialog::Recovery(recovered), Some(1)) => return Some(DialogResult::DiscardRecovery(recovered)),
            _ => {}
        }
        None
    }
}

/// Returns the index of the pressed button. Enter presses the first, and Escape the last.
fn show_modal(
    ctx: &egui::Context,
    title: &str,
    buttons: &[&str],
    body: impl FnOnce(&mut egui::Ui),
) -> Option<usize> {
    let response = egui::Modal::new(egui::Id::new(title)).show(ctx, |ui| {
        ui.set_width(460.0);
        ui.heading(title);
        body(ui);
        ui.add_space(8.0);
        let clicks =
            ui.horizontal(|ui| buttons.iter().map(|&label| ui.button(label).clicked()).collect::<Vec<_>>());
        clicks.inner.into_iter().position(|clicked| clicked)
    });
    let is_pressed = |key| ctx.input(|input| input.key_pressed(key));
    response
        .inner
        .or(is_pressed(egui::Key::Enter).then_some(0))
        .or(is_pressed(egui::Key::Escape).then_some(buttons.len() - 1))
}
