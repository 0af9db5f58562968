//! The search popup that adds a node.

use std::ops::ControlFlow;

use eframe::egui::{self, Key, Modifiers, Pos2, RichText, vec2};

use super::sockets::Socket;
use crate::catalog::{Kind, WireType};
use crate::compiler::connect;
use crate::document::{INNER_EFFECT, NodeId, PortRef, SUBSYSTEM, Value};
use crate::editor::model::layout::node::{NODE_HEADER_HEIGHT, NODE_WIDTH};
use crate::editor::model::workspace::Workspace;
use crate::editor::ui::theme;

pub struct NodeSearch {
    screen_position: Pos2,
    pub graph_position: Pos2,
    /// The socket of a dropped wire, which the new node is connected to.
    pub socket: Option<Socket>,
    query: String,
    selected_index: usize,
}

/// Returns the first socket of node `id`, of `kind`, that a wire of type `ty` from `socket` can connect to.
fn find_matching_socket(socket: &Socket, ty: Option<WireType>, kind: &Kind, id: &NodeId) -> Option<Socket> {
    Some(match socket {
        Socket::Output(_) => {
            Socket::Input(PortRef::new(id, &kind.inputs.iter().find(|port| port.wire_type() == ty)?.name))
        }
        Socket::Input(_) => {
            Socket::Output(PortRef::new(id, &kind.outputs.iter().find(|output| Some(output.ty) == ty)?.name))
        }
    })
}

impl NodeSearch {
    pub fn new(screen_position: Pos2, graph_position: Pos2, socket: Option<Socket>) -> Self {
        Self { screen_position, graph_position, socket, query: String::new(), selected_index: 0 }
    }

    pub fn show(&mut self, ctx: &egui::Context, workspace: &mut Workspace) -> ControlFlow<()> {
        let catalog = workspace.catalog.clone();
        let Some(emitter) = catalog.get_shared("emitter") else { return ControlFlow::Break(()) };
        let ty = self.socket.as_ref().and_then(|socket| socket.wire_type(workspace));
        let consume_key = |key| ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (up, down, enter, escape) = (
            consume_key(Key::ArrowUp),
            consume_key(Key::ArrowDown),
            consume_key(Key::Enter),
            consume_key(Key::Escape),
        );

        let area = egui::Area::new("search".into())
            .order(egui::Order::Foreground)
            .fixed_pos(self.screen_position)
            .fade_in(false);
        let response = area.show(ctx, |ui| {
            let contents = egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width(280.0);
                let field = ui.add(
                    egui::TextEdit::singleline(&mut self.query)
                        .hint_text("Search for a node")
                        .desired_width(f32::INFINITY),
                );
                field.request_focus();
                let mut kinds = catalog.search(&self.query);
                kinds.retain(|kind| {
                    self.socket
                        .as_ref()
                        .is_none_or(|socket| find_matching_socket(socket, ty, kind, &"".into()).is_some())
                });
                let layer_entry = Kind {
                    title: "A whole layer".into(),
                    description: "An emitter, with all that it needs to be seen.".into(),
                    name: String::new(),
                    ..Kind::clone(&emitter)
                };
                let accepts_layer = matches!(
                    (&self.socket, ty),
                    (None, _) | (Some(Socket::Output(_)), Some(WireType::Spawn))
                );
                if accepts_layer
                    && (self.query.is_empty()
                        || self.query.len() > 1 && "layer".starts_with(&self.query.to_lowercase()))
                {
                    kinds.insert(0, &layer_entry);
                }
                let selected_index = if field.changed() {
                    0
                } else {
                    (self.selected_index + usize::from(down)).saturating_sub(up.into())
                };
                self.selected_index = selected_index.min(kinds.len().saturating_sub(1));
                let clicked = self.show_results(ui, &kinds, up || down);
                ui.separator();
                let empty_message = match ty {
                    Some(WireType::Newborn) => {
                        "No node of that name takes newborn particles. They go to Simulate first."
                    }
                    Some(_) => "No node of that name fits this wire.",
                    None => "No node matches.",
                };
                ui.weak(kinds.get(self.selected_index).map_or(empty_message, |kind| &kind.description));
                kinds.get(self.selected_index).filter(|_| clicked || enter).map(|kind| kind.name.clone())
            });
            contents.inner
        });

        match response.inner.as_deref().map(|name| catalog.get(name)) {
            Some(Some(kind)) => self.add_node(workspace, kind, ty),
            Some(None) => workspace.add_layer(self.socket.as_ref().map(|socket| socket.port().clone())),
            None => {}
        }
        let pressed_outside = ctx.input(|input| input.pointer.any_pressed() && !input.pointer.any_released())
            && !response.response.contains_pointer();
        if response.inner.is_some() || escape || pressed_outside {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Returns true if the selected entry was clicked.
    fn show_results(&mut self, ui: &mut egui::Ui, kinds: &[&Kind], scroll_to_selection: bool) -> bool {
        let mut clicked = false;
        ui.spacing_mut().item_spacing.y = 2.0;
        egui::ScrollArea::vertical().max_height(320.0).min_scrolled_height(320.0).show(ui, |ui| {
            for (index, kind) in kinds.iter().enumerate() {
                let role = RichText::new(kind.role.title())
                    .size(11.0)
                    .color(theme::role_color(kind.role).lerp_to_gamma(theme::STRONG_TEXT, 0.5));
                let row =
                    egui::Button::selectable(index == self.selected_index, &kind.title).right_text(role);
                let row = ui.add(row.min_size(vec2(ui.available_width(), 0.0)));
                if row.clicked()
                    || row.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO)
                {
                    self.selected_index = index;
                }
                if scroll_to_selection && index == self.selected_index {
                    row.scroll_to_me(None);
                }
                clicked |= row.clicked();
            }
        });
        clicked
    }

    fn add_node(&self, workspace: &mut Workspace, kind: &Kind, ty: Option<WireType>) {
        let id = workspace.effect.add_node(&kind.name);
        kind.initial_values
            .iter()
            .for_each(|(port, value)| workspace.effect.set_value(&id, port, Some(value.clone())));
        if kind.name == SUBSYSTEM {
            workspace.effect.set_value(&id, INNER_EFFECT, Some(Value::Effect(Default::default())));
        }
        let x_offset = if matches!(self.socket, Some(Socket::Input(_))) { NODE_WIDTH } else { 0.0 };
        workspace.effect.positions.insert(
            id.clone(),
            (self.graph_position - vec2(x_offset, NODE_HEADER_HEIGHT / 2.0)).round().into(),
        );
        let wire = self
            .socket
            .as_ref()
            .and_then(|socket| socket.wire_to(&find_matching_socket(socket, ty, kind, &id)?));
        // A `Newborn` output cannot branch, so the node is inserted into its existing wire.
        let existing_wire = workspace.effect.wires.iter().find(|wire| {
            ty == Some(WireType::Newborn) && self.socket == Some(Socket::Output(wire.from.clone()))
        });
        if !existing_wire
            .cloned()
            .is_some_and(|existing_wire| workspace.insert_into_wire(&existing_wire, &id))
            && let Some(Ok(connected)) =
                wire.map(|wire| connect(&workspace.catalog, &workspace.effect, workspace.directory(), wire))
        {
            workspace.effect = connected;
        }
        self.socket.iter().for_each(|socket| workspace.add_to_frame_of(&id, &socket.port().node));
        workspace.select_node(id);
    }
}
