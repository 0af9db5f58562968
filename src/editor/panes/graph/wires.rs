//! Draws wires and sockets, and connects, moves and rejects wires as they are dragged.

use std::collections::HashSet;

use eframe::egui::{self, Pos2, Rect, Shape, Stroke};
use egui_graph::EdgesCtx;
use egui_graph::edge::{Edge, EdgeShape};

use super::sockets::{
    SNAP_DISTANCE, SOCKET_RADIUS, Socket, SocketGeometry, collect_sockets, find_drop_target,
    paint_exposed_name,
};
use super::zoom::MIN_TITLE_ZOOM;
use crate::catalog::WireType;
use crate::compiler::connect;
use crate::document::{Diagnostic, Effect, NodeId, Wire};
use crate::editor::model::layout::node::{NODE_HEADER_HEIGHT, NODE_WIDTH, NodeLayouts};
use crate::editor::model::layout::wires::{WireEndpoints, resolve_wire_endpoints};
use crate::editor::model::workspace::Workspace;
use crate::editor::ui::{theme, widgets};

const WIRE_SHAPE: EdgeShape = EdgeShape::Bezier { curvature: 0.9, max_handle: 90.0 };

/// Why a dragged wire cannot be connected.
#[derive(Debug, thiserror::Error)]
pub enum WireError {
    #[error("a wire connects an output, on a node's right, to an input, on a node's left")]
    SameDirection,
    /// The compiler rejected the wire.
    #[error("{}", .0.message)]
    Rejected(Box<Diagnostic>),
}

struct WireDrag {
    anchor: Socket,
    /// The wire that was dragged off an input. It stays in the document until the drag ends.
    detached_wire: Option<Wire>,
}

#[derive(Default)]
pub struct WireEditor {
    pub error: Option<WireError>,
    /// The node under a dragged value wire.
    pub hovered_node: Option<NodeId>,
    /// The start socket and end position of a dropped wire, while the node search is open.
    pub pending_wire: Option<(Socket, Pos2)>,
    selected: HashSet<Wire>,
    drag: Option<WireDrag>,
    /// An unconnected node that is being dragged, with its chain type, and the wire that it would be inserted
    /// into.
    dragged_node: Option<(NodeId, WireType)>,
    insertion_target: Option<(NodeId, Wire)>,
}

impl WireEditor {
    pub fn start_drag(&mut self, workspace: &Workspace, socket: Socket) {
        let accepts_one_wire = !socket.wire_type(workspace).is_some_and(WireType::allows_multiple_wires);
        let detached_wire = workspace
            .effect
            .wires
            .iter()
            .find(|wire| accepts_one_wire && socket == Socket::Input(wire.to.clone()))
            .cloned();
        let anchor = detached_wire.as_ref().map_or(socket, |wire| Socket::Output(wire.from.clone()));
        self.drag = Some(WireDrag { anchor, detached_wire });
    }

    pub fn track_dragged_node(&mut self, workspace: &Workspace, node: Option<NodeId>) {
        self.dragged_node = node.filter(|_| workspace.selection.len() == 1).and_then(|id| {
            let (input, output, ty) = workspace.chain_ports(&id)?;
            workspace
                .effect
                .wires
                .iter()
                .all(|wire| wire.to != input && wire.from != output)
                .then_some((id, ty))
        });
    }

    pub fn insert_dropped_node(&mut self, ui: &egui::Ui, workspace: &mut Workspace) {
        if let Some((id, wire)) =
            self.insertion_target.take_if(|_| !ui.input(|input| input.pointer.primary_down()))
        {
            workspace.insert_into_wire(&wire, &id);
        }
    }

    pub fn delete_selected(&mut self, effect: &mut Effect) {
        effect.wires.retain(|wire| !self.selected.remove(wire));
    }

    /// Returns the start socket of a new wire that was dropped on empty space in this frame.
    pub fn show(
        &mut self,
        edges: &mut EdgesCtx,
        ui: &mut egui::Ui,
        workspace: &mut Workspace,
        layouts: &NodeLayouts,
    ) -> Option<Socket> {
        if ui.input(|input| input.pointer.any_pressed()) {
            self.error = None;
        }
        let zoom =
            ui.ctx().layer_transform_to_global(ui.layer_id()).map_or(1.0, |transform| transform.scaling);
        let view = ui.clip_rect().expand(2.0 * NODE_WIDTH);
        self.show_wires(edges, ui, workspace, layouts, view, zoom);

        let mut sockets = collect_sockets(
            edges,
            ui,
            workspace,
            layouts,
            if self.drag.is_some() { Rect::EVERYTHING } else { view },
        );
        // An expanded node covers its neighbors, so their sockets are excluded.
        if let Some(expanded_rect) = sockets
            .iter()
            .find(|geometry| Some(&geometry.socket.port().node) == self.hovered_node.as_ref())
            .map(|geometry| geometry.node_rect)
        {
            let is_anchor = |geometry: &SocketGeometry| {
                self.drag.as_ref().is_some_and(|drag| drag.anchor == geometry.socket)
            };
            sockets.retain(|geometry| {
                geometry.node_rect == expanded_rect
                    || is_anchor(geometry)
                    || !expanded_rect.expand2(egui::vec2(SNAP_DISTANCE, 0.0)).contains(geometry.position)
            });
        }
        if zoom > MIN_TITLE_ZOOM {
            self.paint_sockets(ui, workspace, layouts, &sockets);
        }
        sockets.iter().for_each(|geometry| paint_exposed_name(ui, &workspace.effect, geometry));
        if let Some((socket, end)) = &self.pending_wire
            && let Some(start) = sockets.iter().find(|geometry| geometry.socket == *socket)
        {
            paint_unconnected_wire(ui, start, *end, theme::wire_color(start.ty));
        }
        self.update_drag(ui, workspace, &sockets)
    }

    /// Shows the wires that may intersect `view`, and finds the one under the dragged node.
    fn show_wires(
        &mut self,
        edges: &mut EdgesCtx,
        ui: &mut egui::Ui,
        workspace: &Workspace,
        layouts: &NodeLayouts,
        view: Rect,
        zoom: f32,
    ) {
        let dragged_node = self
            .dragged_node
            .as_ref()
            .and_then(|(id, ty)| Some((id, *ty, layouts.rect(&workspace.effect, id)?)));
        self.insertion_target.take_if(|_| dragged_node.is_some());
        let may_be_visible = |wire: &&Wire| {
            let [from, to] = [&wire.from, &wire.to].map(|end| layouts.rect(&workspace.effect, &end.node));
            from.zip(to).is_some_and(|(from, to)| from.union(to).intersects(view))
        };
        for wire in workspace.effect.wires.iter().filter(may_be_visible) {
            let is_detached =
                self.drag.as_ref().is_some_and(|drag| drag.detached_wire.as_ref() == Some(wire));
            let Some(WireEndpoints { from, to, ty }) =
                resolve_wire_endpoints(layouts, wire).filter(|_| !is_detached)
            else {
                continue;
            };
            let mut selected = self.selected.remove(wire);
            let waypoints = compute_waypoints(edges, ui, from, to);
            let mut stroke = Stroke::new(2.2, theme::wire_color(ty));
            if let Some((id, _, node_rect)) =
                dragged_node.filter(|dragged_node| dragged_node.1 == ty && self.insertion_target.is_none())
                && let Some((start, end)) = edges.output(ui, from.0, from.1).zip(edges.input(ui, to.0, to.1))
                && WIRE_SHAPE.path(start, &waypoints, end).intersects_rect(5.0, node_rect)
            {
                (self.insertion_target, stroke) =
                    (Some((id.clone(), wire.clone())), Stroke::new(5.0, theme::STRONG_TEXT));
            }
            let edge = Edge::new(from, to, &mut selected)
                .waypoints(&waypoints)
                .shape(WIRE_SHAPE)
                .distance_per_point(5.0 / zoom)
                .stroke(stroke);
            edge.hovered_stroke(Stroke::new(3.6, theme::wire_color(ty)))
                .selected_stroke(Stroke::new(3.6, theme::STRONG_TEXT))
                .show(edges, ui);
            self.selected.extend(selected.then(|| wire.clone()));
        }
    }

    fn paint_sockets(
        &self,
        ui: &egui::Ui,
        workspace: &Workspace,
        layouts: &NodeLayouts,
        sockets: &[SocketGeometry],
    ) {
        let drag_source =
            self.drag.as_ref().and_then(|drag| Some((&drag.anchor, drag.anchor.wire_type(workspace)?)));

        for geometry in sockets {
            // During a drag, incompatible sockets are faded.
            let is_compatible = drag_source.is_none_or(|(anchor, ty)| {
                *anchor == geometry.socket || ty == geometry.ty && anchor.wire_to(&geometry.socket).is_some()
            });
            let color = theme::wire_color(geometry.ty).gamma_multiply(if is_compatible { 1.0 } else { 0.25 });
            let is_unconnected =
                matches!(&geometry.socket, Socket::Input(port) if !layouts.is_wired(&port.node, &port.port));
            // Every numeric input has a socket, so unconnected ones are drawn small.
            let is_dimmed =
                is_unconnected && geometry.ty == WireType::Value && !(is_compatible && drag_source.is_some());
            let (radius, color) =
                if is_dimmed { (2.4, color.gamma_multiply(0.45)) } else { (SOCKET_RADIUS - 0.8, color) };
            ui.painter().circle(
                geometry.position,
                radius,
                if is_unconnected { theme::CANVAS_FILL } else { color },
                (1.6, color),
            );
        }
    }

    fn update_drag(
        &mut self,
        ui: &egui::Ui,
        workspace: &mut Workspace,
        sockets: &[SocketGeometry],
    ) -> Option<Socket> {
        let was_hovered = self.hovered_node.take();
        let drag = self.drag.take().filter(|_| !ui.input(|input| input.key_pressed(egui::Key::Escape)))?;
        let start = sockets.iter().find(|geometry| geometry.socket == drag.anchor)?;
        let pointer = ui.ctx().layer_transform_from_global(ui.layer_id()).unwrap_or_default()
            * ui.ctx().pointer_latest_pos()?;

        let mut disconnected = workspace.effect.clone();
        disconnected.wires.retain(|wire| Some(wire) != drag.detached_wire.as_ref());
        let target = find_drop_target(sockets, start, pointer);
        let connection = target.map(|target| match drag.anchor.wire_to(&target.socket) {
            wire if wire == drag.detached_wire && wire.is_some() => Ok(workspace.effect.clone()),
            Some(wire) => connect(&workspace.catalog, &disconnected, workspace.directory(), wire)
                .map_err(WireError::Rejected),
            None => Err(WireError::SameDirection),
        });

        if ui.input(|input| input.pointer.primary_down()) {
            let error = connection.and_then(Result::err);
            let end = target.filter(|_| error.is_none()).map_or(pointer, |target| target.position);
            let color = if error.is_some() { theme::ERROR } else { theme::wire_color(start.ty) };
            paint_unconnected_wire(ui, start, end, color);
            if let Some(error) = error {
                widgets::show_pointer_tooltip(ui, |ui| _ = ui.colored_label(theme::ERROR, error.to_string()));
            }
            let hovered_nodes = sockets.iter().filter(|geometry| {
                geometry.node_rect != start.node_rect
                    && geometry.node_rect.expand2(egui::vec2(SNAP_DISTANCE, 0.0)).contains(pointer)
            });
            let hovered_nodes = hovered_nodes
                .map(|geometry| &geometry.socket.port().node)
                .max_by_key(|&node| Some(node) == was_hovered.as_ref());
            self.hovered_node = hovered_nodes
                .filter(|_| start.ty == WireType::Value && matches!(drag.anchor, Socket::Output(_)))
                .cloned();
            self.drag = Some(drag);
            return None;
        }
        match connection {
            Some(Ok(connected)) => workspace.effect = connected,
            Some(Err(error)) => self.error = Some(error),
            None if drag.detached_wire.is_some() => workspace.effect = disconnected,
            None => return Some(drag.anchor).filter(|_| pointer.distance(start.position) > SNAP_DISTANCE),
        }
        None
    }
}

fn paint_unconnected_wire(ui: &egui::Ui, start: &SocketGeometry, end: Pos2, color: egui::Color32) {
    let path = WIRE_SHAPE.path((start.position, start.normal), &[], (end, -start.normal));
    ui.painter().add(Shape::line(path.flatten(5.0).collect(), Stroke::new(2.2, color)));
}

/// Returns waypoints that route a right-to-left wire through the gap above its target node.
fn compute_waypoints(
    edges: &EdgesCtx,
    ui: &egui::Ui,
    from: (egui_graph::NodeId, usize),
    to: (egui_graph::NodeId, usize),
) -> Vec<Pos2> {
    match (edges.output(ui, from.0, from.1), edges.input(ui, to.0, to.1), edges.output(ui, to.0, 0)) {
        (Some((start, _)), Some((end, _)), header_socket) if start.x > end.x + NODE_WIDTH => {
            let gap_y = header_socket
                .map_or(end.y - NODE_HEADER_HEIGHT, |(header_socket, _)| header_socket.y)
                - NODE_HEADER_HEIGHT;
            vec![egui::pos2(start.x - 10.0, gap_y), egui::pos2(end.x + 10.0, gap_y)]
        }
        _ => Vec::new(),
    }
}
