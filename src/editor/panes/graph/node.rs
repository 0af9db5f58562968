//! Draws one node: its header, its sockets and its primary values.

use std::path::Path;

use eframe::egui::{self, Align, Color32, CornerRadius, FontId, Layout, Rect, Stroke, UiBuilder, vec2};
use egui_graph::node::EdgeEvent;
use egui_graph::{NodesCtx, SocketKind, SocketLayout};
use egui_phosphor::regular as icon;

use super::sockets::Socket;
use crate::catalog::{PortType, Role};
use crate::document::{Node, PortRef, Severity, Value};
use crate::editor::commands::Command;
use crate::editor::model::layout::node::{
    NODE_HEADER_HEIGHT, NODE_ROW_HEIGHT, NODE_WIDTH, NodeLayout, NodeLayouts,
};
use crate::editor::model::layout::wires::graph_node_id;
use crate::editor::model::workspace::Workspace;
use crate::editor::services::monitor::Monitor;
use crate::editor::ui::format::format_name;
use crate::editor::ui::menus::show_node_menu;
use crate::editor::ui::{theme, widgets};

pub enum NodeGesture {
    /// A wire drag started at this socket.
    WireStarted(Socket),
    /// The node is being dragged.
    Dragged,
}

/// The context for drawing a node.
pub struct NodeWidget<'a> {
    pub layouts: &'a NodeLayouts,
    pub monitor: &'a Monitor,
    /// True if the zoom is at least `MIN_DETAIL_ZOOM`.
    pub shows_details: bool,
    pub shows_title: bool,
}

/// The status that a node's header shows.
#[derive(Default)]
struct NodeStatus {
    severity: Option<Severity>,
    alive: Option<u64>,
    hint: Option<&'static str>,
}

impl NodeWidget<'_> {
    fn corner_radius(&self) -> u8 {
        if self.shows_title { 6 } else { 0 }
    }

    fn compute_status(&self, workspace: &Workspace, node: &Node) -> NodeStatus {
        let severity = workspace.node_diagnostics(&node.id).map(|diagnostic| diagnostic.severity).min();
        if !self.layouts.get(&node.id).is_some_and(|node_layout| {
            matches!(node_layout.kind.role, Role::Emitter | Role::Prop | Role::Subsystem)
        }) {
            return NodeStatus { severity, ..NodeStatus::default() };
        }
        let id = workspace.layer_id(&node.id);
        let (total, hint) = (self.monitor.total_counts(&id), self.monitor.layer_hint(&id));
        let has_warning = hint.is_some() || total.is_some_and(|[_, dropped]| dropped > 0);
        NodeStatus {
            severity: severity.or(has_warning.then_some(Severity::Warning)),
            alive: total.map(|[alive, _]| alive),
            hint,
        }
    }

    /// Shows the document's node at `index`.
    pub fn show(
        &self,
        nodes: &mut NodesCtx<'_>,
        ui: &mut egui::Ui,
        workspace: &mut Workspace,
        index: usize,
        commands: &mut Vec<Command>,
    ) -> Option<NodeGesture> {
        let node = &workspace.effect.nodes[index];
        let node_layout = self.layouts.get(&node.id);
        let inputs = node_layout.map_or(&[][..], |node_layout| &node_layout.kind.inputs);
        let outputs = node_layout.map_or(&[][..], |node_layout| &node_layout.kind.outputs);
        let widget = egui_graph::node::Node::from_id(graph_node_id(&node.id))
            .outputs(outputs.len())
            .max_width(NODE_WIDTH)
            .socket_color(Color32::TRANSPARENT)
            .socket_radius(8.0)
            .animation_time(0.0);
        let mut node_response = widget.show_or_cull(nodes, ui, |context| {
            let status = self.compute_status(workspace, node);
            let border = match (context.interaction(), status.severity) {
                (interaction, _) if interaction.selected || interaction.in_selection_rect => {
                    Stroke::new(2.0, theme::STRONG_TEXT)
                }
                (_, Some(severity)) => Stroke::new(1.5, theme::severity_color(severity)),
                _ => Stroke::new(1.0, Color32::from_black_alpha(140)),
            };
            let shadow =
                egui::Shadow { offset: [0, 3], blur: 10, spread: 0, color: Color32::from_black_alpha(90) };
            let frame = egui::Frame::NONE.fill(theme::NODE_FILL).corner_radius(self.corner_radius());
            context.framed_with(
                frame.shadow(if self.shows_details { shadow } else { egui::Shadow::NONE }),
                |ui, sockets| {
                    let (rect, _) = ui.allocate_exact_size(self.layouts.size(&node.id), egui::Sense::hover());
                    self.paint_header(ui.painter(), rect, node_layout, node, &status);
                    ui.painter().rect_stroke(rect, self.corner_radius(), border, egui::StrokeKind::Outside);
                    self.position_sockets(sockets, rect, node_layout?, node);
                    let node_layout =
                        node_layout.filter(|node_layout| self.shows_details && !node_layout.is_folded)?;
                    // An id derived from the node id keeps a field's focus when an earlier node is removed.
                    let mut ui =
                        ui.new_child(UiBuilder::new().id(egui::Id::new(("node", &node.id))).max_rect(rect));
                    ui.set_opacity(if node.muted { 0.35 } else { 1.0 });
                    self.show_body(&mut ui, rect, node_layout, node, workspace.directory())
                },
            )
        });
        let edit = node_response.inner_mut().take()?;

        let id = node.id.clone();
        if self.layouts.expanded_node.as_ref() == Some(&id) || node_response.is_pointer_button_down_on() {
            let layer_id = egui_graph::node::egui_id(nodes.graph_id, graph_node_id(&id));
            ui.ctx().move_to_top(egui::LayerId::new(ui.layer_id().order, layer_id));
        }
        let set_label = |response: &egui::Response, text: &dyn Fn() -> String| {
            response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, text()))
        };
        set_label(&node_response, &|| format!("Node {id}"));
        for (response, port) in
            node_response.sockets().inputs().map(|(index, response)| (response, &inputs[index]))
        {
            set_label(response, &|| format!("Input {id}.{}", port.name));
            if response.hovered() {
                response.clone().on_hover_text(format!(
                    "{}\nTakes {}.",
                    port.description,
                    port.ty.description()
                ));
            }
        }
        for (response, output) in
            node_response.sockets().outputs().map(|(index, response)| (response, &outputs[index]))
        {
            set_label(response, &|| format!("Output {id}.{}", output.name));
            if response.hovered() {
                response.clone().on_hover_text(format!("Gives {}.", output.ty.description()));
            }
        }
        if let Some((port, value)) = edit {
            workspace.effect.set_value(&id, &port, Some(value));
        }
        commands.extend(node_response.double_clicked().then(|| Command::EnterSubsystem(id.clone())));
        // `egui_graph` misses a press and release within one frame, such as a touchpad tap.
        if node_response.clicked() && !ui.input(|input| input.modifiers.command)
            || node_response.secondary_clicked() && !workspace.selection.contains(&id)
        {
            workspace.select_node(id.clone());
        }
        if workspace.selection.contains(&id) {
            node_response.context_menu(|ui| {
                show_node_menu(
                    ui,
                    node_layout.is_some_and(|node_layout| node_layout.kind.role == Role::Subsystem),
                    commands,
                )
            });
        }
        match node_response.edge_event() {
            Some(EdgeEvent::Started { kind: SocketKind::Input, index }) => {
                Some(NodeGesture::WireStarted(Socket::Input(PortRef::new(&id, &inputs[index].name))))
            }
            Some(EdgeEvent::Started { index, .. }) => {
                Some(NodeGesture::WireStarted(Socket::Output(PortRef::new(&id, &outputs[index].name))))
            }
            _ => node_response.dragged_by(egui::PointerButton::Primary).then_some(NodeGesture::Dragged),
        }
    }

    fn position_sockets(
        &self,
        sockets: &mut SocketLayout,
        rect: Rect,
        node_layout: &NodeLayout,
        node: &Node,
    ) {
        for index in 0..node_layout.kind.outputs.len() {
            sockets.output_at(index, rect.top() + node_layout.output_y(index));
        }
        for (row, (index, _)) in node_layout.rows().enumerate().filter(|(_, (_, port))| {
            port.wire_type().is_some()
                && (self.shows_details
                    || port.default.is_none()
                    || self.layouts.is_wired(&node.id, &port.name))
        }) {
            sockets.input(index, row_rect(rect, node_layout.input_y(row)));
        }
    }

    fn paint_header(
        &self,
        painter: &egui::Painter,
        rect: Rect,
        node_layout: Option<&NodeLayout>,
        node: &Node,
        status: &NodeStatus,
    ) {
        let (header_rect, kind) = (
            rect.with_max_y(rect.top() + NODE_HEADER_HEIGHT),
            node_layout.map(|node_layout| &*node_layout.kind),
        );
        let bottom_radius = if rect == header_rect { self.corner_radius() } else { 0 };
        let color = kind.filter(|_| !node.muted).map_or(theme::BORDER, |kind| theme::role_color(kind.role));
        painter.rect_filled(
            header_rect,
            CornerRadius {
                nw: self.corner_radius(),
                ne: self.corner_radius(),
                sw: bottom_radius,
                se: bottom_radius,
            },
            color,
        );

        if !self.shows_title {
            return;
        }
        let has_default_id = node
            .id
            .0
            .strip_prefix(&node.kind)
            .is_some_and(|rest| rest.trim_start_matches('_').bytes().all(|byte| byte.is_ascii_digit()));
        let name = if has_default_id { kind.map_or(&node.kind, |kind| &kind.title) } else { &node.id.0 };
        let symbol = match kind.map(|kind| kind.role) {
            _ if node.muted => icon::PROHIBIT,
            Some(role) => theme::role_icon(role),
            None => icon::QUESTION,
        };
        let mut free_rect = header_rect.shrink2(vec2(8.0, 0.0));
        let mut paint_text = |align: egui::Align2, text: String, size: f32, color: Color32| {
            let mut job = egui::text::LayoutJob::simple_singleline(text, FontId::proportional(size), color);
            job.wrap = egui::text::TextWrapping::truncate_at_width(free_rect.width());
            let text = painter.layout_job(job);
            let text_rect = align.align_size_within_rect(text.size(), free_rect);
            painter.galley(text_rect.min, text, color);
            free_rect = if align.x() == Align::Min {
                free_rect.with_min_x(text_rect.right() + 5.0)
            } else {
                free_rect.with_max_x(text_rect.left() - 5.0)
            };
            free_rect.width()
        };
        if let Some(severity) = status.severity {
            paint_text(
                egui::Align2::RIGHT_CENTER,
                icon::WARNING.into(),
                14.0,
                theme::severity_color(severity),
            );
        }
        if !self.shows_details {
            paint_text(egui::Align2::LEFT_CENTER, name.clone(), 21.0, Color32::WHITE);
            return;
        }
        let secondary_color = Color32::from_white_alpha(170);
        status.alive.map(|alive| {
            paint_text(
                egui::Align2::RIGHT_CENTER,
                indicatif::HumanCount(alive).to_string(),
                11.0,
                secondary_color,
            )
        });
        let remaining_width =
            paint_text(egui::Align2::LEFT_CENTER, format!("{symbol}  {name}"), 14.0, Color32::WHITE);
        if let Some(kind) = kind.filter(|_| !has_default_id && remaining_width > 36.0) {
            paint_text(egui::Align2::LEFT_CENTER, kind.title.clone(), 10.0, secondary_color);
        }
        if let Some(hint) = status.hint {
            let text = painter.layout(hint.into(), FontId::proportional(12.0), theme::WARNING, NODE_WIDTH);
            painter.galley(rect.left_top() - vec2(0.0, text.size().y + 5.0), text, theme::WARNING);
        }
    }

    /// Returns the name and new value of the edited port, if any.
    fn show_body(
        &self,
        ui: &mut egui::Ui,
        rect: Rect,
        node_layout: &NodeLayout,
        node: &Node,
        directory: &Path,
    ) -> Option<(String, Value)> {
        let (mut edit, font) = (None, egui::TextStyle::Body.resolve(ui.style()));
        for (index, output) in
            node_layout.kind.outputs.iter().enumerate().take(node_layout.output_row_count())
        {
            let position = row_rect(rect, node_layout.output_y(index)).right_center();
            ui.painter().text(
                position,
                egui::Align2::RIGHT_CENTER,
                format_name(&output.name),
                font.clone(),
                theme::TEXT,
            );
        }
        for (row_index, (_, port)) in node_layout.rows().enumerate() {
            let mut row = row_rect(rect, node_layout.input_y(row_index));
            let fills_row =
                matches!(port.ty, PortType::Code(_)) || matches!(&*port.name, "curve" | "gradient");
            if !fills_row {
                let label = ui.painter().text(
                    row.left_center(),
                    egui::Align2::LEFT_CENTER,
                    format_name(&port.name),
                    font.clone(),
                    theme::TEXT,
                );
                row.min.x = label.right() + 6.0;
            }
            let current_value = node.values.get(&port.name).or(port.default.as_ref());
            let Some(before) = current_value.filter(|_| !self.layouts.is_wired(&node.id, &port.name)) else {
                continue;
            };
            let (mut value, layout) = (before.clone(), Layout::right_to_left(Align::Center));
            let ui = &mut ui.new_child(UiBuilder::new().id_salt(&port.name).max_rect(row).layout(layout));
            if matches!(port.ty, PortType::Texture | PortType::Picture) {
                widgets::show_texture_thumbnail(ui, &value, directory, 21.0);
            }
            widgets::edit_port_value(ui, &mut value, port, widgets::WidgetSize::Compact);
            if value != *before {
                edit = Some((port.name.clone(), value));
            }
        }
        edit
    }
}

fn row_rect(node: Rect, center_y: f32) -> Rect {
    Rect::from_center_size(node.center_top() + vec2(0.0, center_y), vec2(NODE_WIDTH - 18.0, NODE_ROW_HEIGHT))
}
