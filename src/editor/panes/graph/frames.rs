//! Draws frames: the titled boxes behind groups of nodes.

use eframe::egui::{self, Color32, FontId, Stroke, vec2};

use crate::editor::model::layout::annotations::{
    FRAME_MARGIN, FRAME_TITLE_HEIGHT, frame_heading_height, frame_rect,
};
use crate::editor::model::layout::node::NodeLayouts;
use crate::editor::model::workspace::Workspace;
use crate::editor::ui::theme;

/// Clicking a heading selects the frame's nodes, and dragging it moves them. Returns true while the pointer
/// is interacting with a heading.
pub fn show_frames(ui: &egui::Ui, workspace: &mut Workspace, layouts: &NodeLayouts) -> bool {
    let Workspace { effect, selection, .. } = workspace;
    let mut is_active = false;
    for (index, frame) in effect.frames.iter().enumerate() {
        let Some(rect) = frame_rect(layouts, effect, frame) else { continue };
        let painter = ui.painter().with_clip_rect(rect.expand(2.0).intersect(ui.clip_rect()));
        painter.rect(
            rect,
            10,
            Color32::from_white_alpha(4),
            Stroke::new(1.0, theme::BORDER),
            egui::StrokeKind::Inside,
        );
        let corner = rect.min + vec2(FRAME_MARGIN, 12.0);
        painter.text(
            corner,
            egui::Align2::LEFT_TOP,
            &frame.title,
            FontId::proportional(22.0),
            theme::STRONG_TEXT,
        );
        painter.text(
            corner + vec2(0.0, FRAME_TITLE_HEIGHT),
            egui::Align2::LEFT_TOP,
            &frame.note,
            FontId::proportional(15.0),
            theme::TEXT,
        );

        let heading = rect.with_max_y(rect.top() + frame_heading_height(frame));
        let response = ui.interact(heading, ui.id().with(("frame", index)), egui::Sense::click_and_drag());
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::WidgetType::Other, true, format!("Frame {}", frame.title))
        });
        if response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped() {
            (*selection, is_active) = (frame.nodes.iter().cloned().collect(), true);
        }
        if response.dragged_by(egui::PointerButton::Primary) {
            let moved = effect.positions.iter_mut().filter(|(id, _)| frame.nodes.contains(id));
            moved.for_each(|(_, position)| {
                *position = (egui::Pos2::from(*position) + response.drag_delta()).round().into()
            });
        }
    }
    is_active
}
