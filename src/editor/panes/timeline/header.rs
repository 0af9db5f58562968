//! The left part of a track's row.

use eframe::egui::{self, Rect, Sense, vec2};
use egui_phosphor::regular as icon;

use super::track::Track;
use crate::editor::commands::Command;
use crate::editor::model::workspace::Workspace;
use crate::editor::services::monitor::Monitor;
use crate::editor::services::player::Player;
use crate::editor::ui::{theme, widgets};

/// Shows a track's name, its mute and solo toggles, and its particle count.
pub fn show_track_header(
    ui: &mut egui::Ui,
    rect: Rect,
    track: &Track,
    workspace: &mut Workspace,
    player: &mut Player,
    monitor: &Monitor,
    commands: &mut Vec<Command>,
) {
    let response = ui.interact(rect, egui::Id::new(("track", &track.id)), Sense::click());
    widgets::set_accessible_label(&response, &format!("Track {}", track.id));
    if response.clicked() {
        workspace.select_node(track.id.clone());
        commands.push(if response.double_clicked() {
            Command::EnterSubsystem(track.id.clone())
        } else {
            Command::FrameSelection
        });
    }
    let builder = egui::UiBuilder::new().id_salt(&track.id).max_rect(rect.shrink2(vec2(6.0, 1.0)));
    let ui = &mut ui.new_child(builder.layout(egui::Layout::right_to_left(egui::Align::Center)));
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.x, spacing.button_padding, spacing.interact_size.y) = (2.0, vec2(3.0, 0.0), 18.0);
    let layer_id = workspace.layer_id(&track.id);
    if let Some([alive, _]) = monitor.total_counts(&layer_id) {
        let mute_icon = if player.visibility.muted.contains(&layer_id) { icon::EYE_SLASH } else { icon::EYE };
        let toggles = [
            (&mut player.visibility.soloed, icon::HEADPHONES, "Solo", "Shows this alone"),
            (
                &mut player.visibility.muted,
                mute_icon,
                "Mute",
                "Hides it here. It still plays, and is saved as it was",
            ),
        ];
        for (set, symbol, verb, hint) in toggles {
            if widgets::icon_toggle(
                ui,
                &mut set.contains(&layer_id),
                symbol,
                &format!("{verb} {}", track.id),
                hint,
            ) && !set.remove(&layer_id)
            {
                set.insert(layer_id.clone());
            }
        }
        ui.add_space(4.0);
        ui.label(egui::RichText::new(indicatif::HumanCount(alive).to_string()).size(11.0).weak());
    }
    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
        ui.colored_label(track.color(), theme::role_icon(track.role));
        ui.add_space(4.0);
        ui.add(egui::Label::new(&track.id.0).truncate());
    });
}
