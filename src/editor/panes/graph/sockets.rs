//! The sockets of the visible nodes, and hit testing against them.

use eframe::egui::{self, Pos2, Rect, Vec2};
use egui_graph::EdgesCtx;

use crate::catalog::WireType;
use crate::document::{Effect, PortRef, Wire};
use crate::editor::model::layout::node::NodeLayouts;
use crate::editor::model::layout::wires::graph_node_id;
use crate::editor::model::workspace::Workspace;
use crate::editor::ui::theme;

pub const SOCKET_RADIUS: f32 = 5.0;
/// The maximum distance at which a dropped wire snaps to a socket.
pub const SNAP_DISTANCE: f32 = 20.0;

#[derive(Clone, PartialEq)]
pub enum Socket {
    Input(PortRef),
    Output(PortRef),
}

impl Socket {
    /// Returns the wire between `self` and `other`, or `None` if both are inputs or both are outputs.
    pub fn wire_to(&self, other: &Socket) -> Option<Wire> {
        match (self.clone(), other.clone()) {
            (Self::Output(from), Self::Input(to)) | (Self::Input(to), Self::Output(from)) => {
                Some(Wire { from, to })
            }
            _ => None,
        }
    }

    pub fn port(&self) -> &PortRef {
        let (Self::Input(port) | Self::Output(port)) = self;
        port
    }

    pub fn wire_type(&self, workspace: &Workspace) -> Option<WireType> {
        let kind = workspace.resolve_kind(workspace.effect.node(&self.port().node)?)?;
        match self {
            Self::Input(port) => kind.input(&port.port)?.1.wire_type(),
            Self::Output(port) => Some(kind.find_output(&port.port)?.1.ty),
        }
    }
}

/// A socket and its geometry, in graph coordinates.
pub struct SocketGeometry {
    pub socket: Socket,
    pub ty: WireType,
    pub position: Pos2,
    pub normal: Vec2,
    pub node_rect: Rect,
}

pub fn collect_sockets(
    edges: &EdgesCtx,
    ui: &egui::Ui,
    workspace: &Workspace,
    layouts: &NodeLayouts,
    view: Rect,
) -> Vec<SocketGeometry> {
    let mut sockets = Vec::new();
    for node in &workspace.effect.nodes {
        let (id, Some(node_layout)) = (graph_node_id(&node.id), layouts.get(&node.id)) else { continue };
        let node_rect = layouts.rect(&workspace.effect, &node.id).unwrap_or(Rect::NOTHING);
        if !node_rect.intersects(view) {
            continue;
        }
        let mut add_socket = |socket, ty, anchor: Option<(Pos2, Vec2)>| {
            sockets.extend(anchor.map(|(edge, normal)| SocketGeometry {
                socket,
                ty,
                position: edge + normal * (SOCKET_RADIUS + 1.0),
                normal,
                node_rect,
            }));
        };
        for (index, port) in node_layout.rows() {
            if let Some(ty) = port.wire_type() {
                add_socket(Socket::Input(PortRef::new(&node.id, &port.name)), ty, edges.input(ui, id, index));
            }
        }
        for (index, output) in node_layout.kind.outputs.iter().enumerate() {
            add_socket(
                Socket::Output(PortRef::new(&node.id, &output.name)),
                output.ty,
                edges.output(ui, id, index),
            );
        }
    }
    sockets
}

/// Returns the nearest socket within `SNAP_DISTANCE` of `pointer`, or else the best match on the node under
/// it.
pub fn find_drop_target<'a>(
    sockets: &'a [SocketGeometry],
    start: &SocketGeometry,
    pointer: Pos2,
) -> Option<&'a SocketGeometry> {
    let others = || sockets.iter().filter(|geometry| geometry.socket != start.socket);
    let compare_distance = |a: &&SocketGeometry, b: &&SocketGeometry| {
        a.position.distance(pointer).total_cmp(&b.position.distance(pointer))
    };
    let opposite_sockets = others().filter(|geometry| {
        geometry.node_rect.contains(pointer)
            && geometry.node_rect != start.node_rect
            && geometry.normal != start.normal
    });
    let best_on_node = opposite_sockets
        .min_by(|a, b| (a.ty != start.ty).cmp(&(b.ty != start.ty)).then(compare_distance(a, b)));
    others()
        .filter(|geometry| geometry.position.distance(pointer) < SNAP_DISTANCE)
        .min_by(compare_distance)
        .or(best_on_node)
}

/// Labels a socket with the names under which it is exposed, if any.
pub fn paint_exposed_name(ui: &egui::Ui, effect: &Effect, geometry: &SocketGeometry) {
    let (list, alignment) = match geometry.socket {
        Socket::Input(_) => (&effect.inputs, egui::Align2::RIGHT_CENTER),
        Socket::Output(_) => (&effect.outputs, egui::Align2::LEFT_CENTER),
    };
    let names: Vec<_> = list
        .iter()
        .filter(|exposed| exposed.port == *geometry.socket.port())
        .map(|exposed| &*exposed.name)
        .collect();
    if !names.is_empty() {
        let text = ui.painter().layout_no_wrap(
            names.join(", "),
            egui::FontId::proportional(12.0),
            theme::CANVAS_FILL,
        );
        let rect = alignment.anchor_size(geometry.position + geometry.normal * 13.0, text.size());
        ui.painter().rect_filled(rect.expand2(egui::vec2(6.0, 2.0)), 8, theme::wire_color(geometry.ty));
        ui.painter().galley(rect.min, text, theme::CANVAS_FILL);
    }
}
