//! The layout of the timeline pane, and its visible time range.

use eframe::egui::{self, Rangef, Rect, Sense, vec2};
use egui_phosphor::regular as icon;

use super::header::show_track_header;
use super::lane::{TimeDrag, show_lane};
use super::ruler::show_ruler;
use super::time_scale::TimeScale;
use super::track::{Track, collect_track_ids};
use crate::editor::commands::Command;
use crate::editor::model::workspace::Workspace;
use crate::editor::services::monitor::Monitor;
use crate::editor::services::player::Player;
use crate::editor::ui::theme;

const HEADER_WIDTH: f32 = 210.0;
const TRACK_HEIGHT: f32 = 21.0;
/// The visible duration for an endless effect, in seconds.
const ENDLESS_VIEW_DURATION: f64 = 10.0;

#[derive(Default)]
pub struct TimelinePane {
    /// The visible duration in seconds, if the user has zoomed.
    custom_length: Option<f64>,
    start: f64,
    length: f64,
    drag: Option<TimeDrag>,
}

impl TimelinePane {
    fn update_scale(
        &mut self,
        ui: &egui::Ui,
        area: Rect,
        workspace: &Workspace,
        player: &Player,
    ) -> TimeScale {
        // The scale is frozen during a drag, because rescaling would move the bar away from the pointer.
        if !ui.input(|input| input.pointer.any_down()) || self.length == 0.0 {
            let loop_length =
                Some(f64::from(workspace.root_effect().loop_length)).filter(|&length| length > 0.0);
            let effect_duration = player
                .transport
                .end_time()
                .map(|end| (end + 0.25) * 1.08)
                .or(loop_length.map(|length| 2.0 * length));
            self.length = self.custom_length.or(effect_duration).unwrap_or(ENDLESS_VIEW_DURATION).max(0.1);
            if !(self.start..=self.start + self.length).contains(&player.transport.seconds()) {
                self.start = (player.transport.seconds() / self.length).floor() * self.length;
            }
        }
        let x_range = Rangef::new(
            area.left() + HEADER_WIDTH + 8.0,
            (area.right() - 30.0).max(area.left() + HEADER_WIDTH + 20.0),
        );
        let (zoom, pan) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta.x));
        if ui.rect_contains_pointer(area) && (zoom != 1.0 || pan != 0.0) {
            let length = (self.length / f64::from(zoom)).clamp(0.1, 3600.0);
            let zoomed_start =
                player.transport.seconds() - (player.transport.seconds() - self.start) * length / self.length;
            self.start = (zoomed_start - f64::from(pan / x_range.span()) * length).max(0.0);
            (self.length, self.custom_length) = (length, Some(length));
        }
        TimeScale { start: self.start, length: self.length, x_range }
    }

    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        workspace: &mut Workspace,
        player: &mut Player,
        monitor: &Monitor,
        commands: &mut Vec<Command>,
    ) {
        let area = ui.available_rect_before_wrap();
        let scale = self.update_scale(ui, area, workspace, player);
        ui.spacing_mut().item_spacing.y = 0.0;
        let (top, _) = ui.allocate_exact_size(vec2(area.width(), 26.0), Sense::hover());
        let mut corner = ui.new_child(egui::UiBuilder::new().max_rect(top.shrink2(vec2(6.0, 3.0))));
        if corner
            .button(format!("{} Add a layer", icon::PLUS))
            .on_hover_text("One that works, to start from")
            .clicked()
        {
            commands.push(Command::AddLayer);
        }
        let lanes = area.with_min_x(area.left() + HEADER_WIDTH);
        ui.painter().rect_filled(lanes, 0, theme::CANVAS_FILL);
        show_ruler(ui, top.with_min_x(lanes.left()), lanes, scale, &mut player.transport);

        let ids = collect_track_ids(workspace);
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, TRACK_HEIGHT, ids.len(), |ui, rows| {
            for id in &ids[rows] {
                let Some(track) = Track::new(workspace, player, monitor, id) else { continue };
                let (row, _) = ui.allocate_exact_size(vec2(area.width(), TRACK_HEIGHT), Sense::hover());
                if workspace.selection.contains(id) {
                    ui.painter().rect_filled(row, 0, theme::ACCENT.gamma_multiply(0.12));
                }
                show_track_header(
                    ui,
                    row.with_max_x(lanes.left()),
                    &track,
                    workspace,
                    player,
                    monitor,
                    commands,
                );
                let mut lane = ui.new_child(
                    egui::UiBuilder::new()
                        .id(egui::Id::new(("lane", id)))
                        .max_rect(row.with_min_x(lanes.left())),
                );
                lane.shrink_clip_rect(lanes);
                show_lane(&lane, scale, &track, &mut self.drag, workspace);
            }
        });
        ui.painter_at(lanes).vline(
            scale.to_x(player.transport.seconds()),
            lanes.y_range(),
            (1.5, theme::ACCENT),
        );
    }
}
