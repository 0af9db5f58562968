//! Draws the gizmos of the selected nodes, and the markers that select other nodes.

use eframe::egui::{self, Color32, Rect, Sense, Stroke, Vec2};

use super::drag::ActiveDrag;
use super::handle::{GIZMO_RADIUS, Handle, build_handles};
use super::projection::ViewportProjection;
use super::spatial_node::SpatialNode;
use super::wireframe::build_wireframe;
use crate::catalog::Role;
use crate::document::{PortRef, Value};
use crate::editor::commands::TransformTool;
use crate::editor::model::workspace::Workspace;
use crate::editor::ui::format::{format_name, format_value};
use crate::editor::ui::{theme, widgets};
use crate::runtime::Transform;

#[derive(Default)]
pub struct Gizmos {
    active_drag: Option<ActiveDrag>,
}

impl Gizmos {
    /// The markers of unselected nodes are drawn only while `is_hovered`.
    pub fn show(
        &mut self,
        ui: &egui::Ui,
        projection: &ViewportProjection,
        workspace: &mut Workspace,
        instance: Transform,
        tool: TransformTool,
        is_hovered: bool,
    ) {
        if !is_hovered && workspace.selection.is_empty() {
            return;
        }
        let (selected, spatial_nodes) =
            (workspace.selected_node(), SpatialNode::collect(workspace, instance));
        let (mut clicked, mut edit) = (None, None);
        for spatial_node in
            spatial_nodes.iter().filter(|spatial_node| Some(&spatial_node.node.id) != selected.as_ref())
        {
            let has_marker = is_hovered && !matches!(spatial_node.kind.role, Role::Emitter | Role::Update);
            let Some(position) = projection.project(spatial_node.world_center()).filter(|_| has_marker)
            else {
                continue;
            };
            let marker = ui.interact(
                Rect::from_center_size(position, Vec2::splat(14.0)),
                ui.id().with(&spatial_node.node.id),
                Sense::click(),
            );
            widgets::set_accessible_label(&marker, &format!("Handle {}", spatial_node.node.id));
            ui.painter().circle(
                position,
                if marker.hovered() { 5.5 } else { 3.5 },
                gizmo_color(spatial_node),
                (1.0, Color32::BLACK),
            );
            if marker.hovered() {
                paint_wireframe(ui, projection, spatial_node);
            }
            if marker
                .on_hover_text(format!("{} ({})", spatial_node.kind.title, spatial_node.node.id))
                .clicked()
            {
                clicked = Some(spatial_node.node.id.clone());
            }
        }
        for spatial_node in
            spatial_nodes.iter().filter(|spatial_node| workspace.selection.contains(&spatial_node.node.id))
        {
            paint_wireframe(ui, projection, spatial_node);
            for handle in build_handles(spatial_node, projection, tool).iter().filter(|_| selected.is_some())
            {
                edit = edit.or(self.interact_with_handle(ui, projection, spatial_node, handle));
            }
        }
        edit.into_iter().for_each(|(port, value)| workspace.effect.set_constant(&port, value));
        clicked.into_iter().for_each(|id| workspace.select_node(id));
    }

    fn interact_with_handle(
        &mut self,
        ui: &egui::Ui,
        projection: &ViewportProjection,
        spatial_node: &SpatialNode<'_>,
        handle: &Handle,
    ) -> Option<(PortRef, Value)> {
        let points: Vec<_> = handle.path.iter().filter_map(|&point| projection.project(point)).collect();
        // An arrow that points at the camera is hidden, because a small drag would move the node very far.
        if points.len() > 1 && Rect::from_points(&points).size().length() < 0.2 * GIZMO_RADIUS {
            return None;
        }
        let pointer =
            ui.input(|input| input.pointer.press_origin().or(input.pointer.hover_pos())).unwrap_or_default();
        let nearest =
            points.iter().min_by(|a, b| a.distance_sq(pointer).total_cmp(&b.distance_sq(pointer)))?;
        let response = ui.interact(
            Rect::from_center_size(*nearest, Vec2::splat(13.0)),
            ui.id().with(&handle.label),
            Sense::drag(),
        );
        widgets::set_accessible_label(&response, &handle.label);
        handle.paint(ui.painter(), &points, response.hovered() || response.dragged());
        if response.drag_started() {
            self.active_drag = Some(ActiveDrag {
                constraint: handle.constraint,
                value: spatial_node.constant_value(&handle.port)?,
                start_pointer: pointer,
            });
        }
        let (active_drag, current_pointer) =
            (self.active_drag.as_ref().filter(|_| response.dragged())?, response.interact_pointer_pos()?);
        let (_, port) = spatial_node.kind.input(&handle.port)?;
        let numbers = active_drag
            .compute_components(projection, current_pointer, ui.input(|input| input.modifiers.command))
            .filter(|_| current_pointer != active_drag.start_pointer)?;
        let numbers: Vec<_> =
            numbers.iter().map(|number| number.max(*port.limits.start()).min(*port.limits.end())).collect();
        let value = match numbers[..] {
            [x, y, z] => Value::Vec3(x, y, z),
            [x, y] => Value::Vec2(x, y),
            _ => Value::Float(numbers[0]),
        };
        widgets::show_pointer_tooltip(ui, |ui| {
            _ = ui.label(format!("{}  {} {}", format_name(&port.name), format_value(&value), port.unit))
        });
        Some((PortRef::new(&spatial_node.node.id, &port.name), value))
    }
}

fn gizmo_color(spatial_node: &SpatialNode<'_>) -> Color32 {
    spatial_node.kind.role.output().map_or(theme::STRONG_TEXT, theme::wire_color)
}

fn paint_wireframe(ui: &egui::Ui, projection: &ViewportProjection, spatial_node: &SpatialNode<'_>) {
    let transform = spatial_node.world_transform();
    for line in build_wireframe(spatial_node) {
        let points: Vec<_> = line.into_iter().map(|point| transform.transform_point3(point)).collect();
        projection.paint_polyline(ui.painter(), &points, Stroke::new(1.2, gizmo_color(spatial_node)));
    }
}
