//! The layout of the viewport pane.

use eframe::egui;
use glam::Vec3;

use super::figure::paint_scale_figure;
use super::gizmos::Gizmos;
use super::overlays::paint_overlays;
use super::projection::ViewportProjection;
use super::toolbar::show_toolbar;
use super::transport_bar::{show_event_bar, show_transport_bar};
use crate::editor::commands::TransformTool;
use crate::editor::model::workspace::Workspace;
use crate::editor::services::monitor::Monitor;
use crate::editor::services::player::Player;
use crate::editor::services::settings::Settings;
use crate::editor::ui::effect_view::show_effect_view;
use crate::preview::Motion;

#[derive(Default)]
pub struct ViewportPane {
    pub tool: TransformTool,
    follows_pointer: bool,
    gizmos: Gizmos,
}

impl ViewportPane {
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        workspace: &mut Workspace,
        player: &mut Player,
        monitor: &Monitor,
        settings: &mut Settings,
    ) {
        egui::Panel::top("tools").show(ui, |ui| {
            show_toolbar(ui, &mut self.tool, &mut self.follows_pointer, workspace, player, settings)
        });
        egui::Panel::bottom("transport").show(ui, |ui| show_transport_bar(ui, &mut player.transport));
        show_event_bar(ui, &mut player.transport, monitor);
        let view = show_effect_view(ui, player);
        let projection = ViewportProjection::new(&player.camera.viewpoint, view.rect);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(view.rect));
        ui.shrink_clip_rect(view.rect);

        let pointer = view
            .hover_pos()
            .filter(|_| self.follows_pointer && !view.dragged() && !player.transport.is_paused());
        let view_direction = player.camera.viewpoint.target - player.camera.viewpoint.eye;
        if let Some(world_position) = pointer.and_then(|screen_position| {
            projection.intersect_plane(
                screen_position,
                Vec3::ZERO,
                view_direction.with_y(0.0).normalize_or(Vec3::Y),
            )
        }) {
            player.transport.timeline.set_motion(Motion::At(world_position));
        }
        if settings.shows_figure {
            paint_scale_figure(ui.painter(), &projection);
        }
        if settings.shows_handles && !self.follows_pointer {
            let instance_transform =
                player.transport.timeline.motion().transform_at(player.transport.seconds());
            self.gizmos.show(
                ui,
                &projection,
                workspace,
                instance_transform,
                self.tool,
                view.contains_pointer(),
            );
        }
        paint_overlays(ui.painter(), view.rect.shrink(8.0), player, monitor);
    }
}
