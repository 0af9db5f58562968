//! The status bar below the panes.

use eframe::egui::{self, RichText};
use egui_phosphor::regular as icon;

use crate::editor::commands::Command;
use crate::editor::model::workspace::Workspace;
use crate::editor::panes::graph::WireError;
use crate::editor::ui::theme;

/// How long a notice is shown, in seconds.
const NOTICE_DURATION: f64 = 2.0;

#[derive(Default)]
pub struct StatusBar {
    notice: String,
    /// In egui time.
    notice_end_time: f64,
}

impl StatusBar {
    /// Shows `text`, the confirmation of a command, for `NOTICE_DURATION`.
    pub fn set_notice(&mut self, ctx: &egui::Context, text: &str) {
        (self.notice, self.notice_end_time) = (text.into(), ctx.input(|input| input.time) + NOTICE_DURATION);
    }

    /// Shows the notice, then the first of: `wire_error`, `service_error`, the most severe diagnostic, a usage hint.
    pub fn show(
        &self,
        ui: &mut egui::Ui,
        workspace: &mut Workspace,
        wire_error: Option<&WireError>,
        service_error: Option<&dyn std::error::Error>,
        commands: &mut Vec<Command>,
    ) {
        ui.horizontal(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            let remaining_time = self.notice_end_time - ui.input(|input| input.time);
            if remaining_time > 0.0 {
                ui.colored_label(theme::STRONG_TEXT, &self.notice);
                ui.ctx().request_repaint_after_secs(remaining_time as f32);
            }
            let most_severe =
                workspace.diagnostics.iter().min_by_key(|diagnostic| diagnostic.severity).cloned();
            if let Some(error) = wire_error {
                ui.colored_label(theme::ERROR, format!("{} Not connected: {error}", icon::PROHIBIT));
            } else if let Some(error) = service_error {
                ui.colored_label(theme::ERROR, format!("{} {error}", icon::WARNING));
            } else if let Some(diagnostic) = most_severe {
                let suffix = match workspace.diagnostics.len() - 1 {
                    0 => String::new(),
                    other_count => format!(" (and {other_count} more)"),
                };
                let text = RichText::new(format!("{} {diagnostic}{suffix}", icon::WARNING))
                    .color(theme::severity_color(diagnostic.severity));
                if ui.add(egui::Button::new(text).frame(false)).clicked() {
                    workspace.reveal_diagnostic(&diagnostic);
                    commands.push(Command::FrameSelection);
                }
            } else {
                ui.weak(
                    "Right-click or Space adds a node. Drag between sockets to wire. F1 lists the shortcuts.",
                );
            }
        });
    }
}
