//! The toolbar above the image.

use eframe::egui::{self, Align, DragValue, Layout};
use egui_phosphor::regular as icon;

use crate::document::Camera;
use crate::editor::commands::TransformTool;
use crate::editor::model::workspace::Workspace;
use crate::editor::services::player::Player;
use crate::editor::services::settings::{BackdropKind, Settings};
use crate::editor::ui::widgets;
use crate::preview::Motion;

pub fn show_toolbar(
    ui: &mut egui::Ui,
    active_tool: &mut TransformTool,
    follows_pointer: &mut bool,
    workspace: &mut Workspace,
    player: &mut Player,
    settings: &mut Settings,
) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.horizontal(|ui| {
        let tools = [
            (
                TransformTool::Move,
                icon::ARROWS_OUT_CARDINAL,
                "Move",
                "W. Select a shape, a force or a sub-system",
            ),
            (TransformTool::Rotate, icon::ARROWS_CLOCKWISE, "Turn", "E"),
            (TransformTool::Scale, icon::RESIZE, "Size", "S"),
        ];
        for (tool, symbol, label, hint) in tools {
            let mut is_on = settings.shows_handles && *active_tool == tool;
            if widgets::icon_toggle(
                ui,
                &mut is_on,
                symbol,
                label,
                &format!("{hint}. Click again to hide the handles"),
            ) {
                (*active_tool, settings.shows_handles) = (tool, is_on);
            }
        }
        ui.separator();
        show_backdrop_selector(ui, settings);
        widgets::icon_toggle(
            ui,
            &mut settings.shows_figure,
            icon::PERSON,
            "A person, for scale",
            "1.8 m tall",
        );
        widgets::icon_toggle(
            ui,
            &mut player.renderer.shows_overdraw,
            icon::STACK,
            "Overdraw",
            "How many times each pixel is shaded",
        );
        ui.separator();
        show_motion_menu(ui, follows_pointer, player);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            show_camera_controls(ui, workspace, player)
        });
    });
}

fn show_backdrop_selector(ui: &mut egui::Ui, settings: &mut Settings) {
    let options = [
        (BackdropKind::Night, icon::MOON, "Dark"),
        (BackdropKind::Day, icon::SUN, "Bright"),
        (BackdropKind::Color, icon::PAINT_BUCKET, "A colour"),
    ];
    for (kind, symbol, label) in options {
        if widgets::icon_toggle(ui, &mut (settings.backdrop_kind == kind), symbol, label, "The backdrop") {
            settings.backdrop_kind = kind;
        }
    }
    if settings.backdrop_kind == BackdropKind::Color {
        egui::color_picker::color_edit_button_rgb(ui, &mut settings.backdrop_color);
    }
}

fn show_motion_menu(ui: &mut egui::Ui, follows_pointer: &mut bool, player: &mut Player) {
    let before = player.transport.timeline.motion();
    let (mut radius, mut speed) = match before {
        Motion::Circle { radius, speed } | Motion::Sweep { radius, speed } => (radius, speed),
        Motion::At(_) => (1.5, 3.0),
    };
    let current_index = match before {
        Motion::At(_) => 3 * usize::from(*follows_pointer),
        Motion::Circle { .. } => 1,
        Motion::Sweep { .. } => 2,
    };
    let (names, mut selected_index) =
        (["Still", "Circle", "Side to side", "Follow the mouse"], current_index);
    let button = ui.add(egui::Button::selectable(
        current_index != 0,
        format!("{} {}", icon::PATH, names[current_index]),
    ));
    widgets::set_accessible_label(&button, "Motion");
    let menu = egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    menu.show(|ui| {
        names
            .iter()
            .enumerate()
            .for_each(|(index, name)| _ = ui.selectable_value(&mut selected_index, index, *name));
        if before.is_path() {
            ui.add(
                DragValue::new(&mut radius).range(0.1..=100.0).speed(0.02).prefix("Radius  ").suffix(" m"),
            );
            ui.add(
                DragValue::new(&mut speed).range(0.1..=200.0).speed(0.05).prefix("Speed  ").suffix(" m/s"),
            );
        }
    });
    button.on_hover_text("Moves the effect, as a game might");
    *follows_pointer = selected_index == 3;
    let after = match selected_index {
        0 => Motion::default(),
        1 => Motion::Circle { radius, speed },
        2 => Motion::Sweep { radius, speed },
        _ => Some(before).filter(|before| !before.is_path()).unwrap_or_default(),
    };
    if after != before {
        player.transport.timeline.set_motion(after);
        player.transport.replay_if_paused();
    }
}

fn show_camera_controls(ui: &mut egui::Ui, workspace: &mut Workspace, player: &mut Player) {
    if widgets::icon_button(ui, icon::VIDEO_CAMERA, "Keep this camera", "It is saved with the effect")
        .clicked()
    {
        let (view, round_to_millimeters) =
            (player.camera.viewpoint, |point: glam::Vec3| ((point * 1000.0).round() / 1000.0).into());
        workspace.set_camera(Camera {
            eye: round_to_millimeters(view.eye),
            target: round_to_millimeters(view.target),
            fov: view.fov,
        });
    }
    if widgets::icon_button(
        ui,
        icon::CORNERS_OUT,
        "Reset the camera",
        "Drag to orbit, right-drag to pan, scroll to zoom",
    )
    .clicked()
    {
        player.reset_camera();
    }
    let fov =
        DragValue::new(&mut player.camera.viewpoint.fov).range(1.0..=179.0).speed(0.2).fixed_decimals(0);
    ui.add(fov.suffix("°")).on_hover_text("The vertical field of view");
}
