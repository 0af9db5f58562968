//! The state of the graph pane, its navigation, and the order of its drawing. It is rebuilt from the document
//! every frame.

use eframe::egui::emath::TSTransform;
use eframe::egui::{self, Key, Pos2, Rect};

use super::breadcrumbs::show_breadcrumbs;
use super::frames::show_frames;
use super::node::{NodeGesture, NodeWidget};
use super::notes::{note_field_id, show_notes};
use super::search::NodeSearch;
use super::sockets::Socket;
use super::wires::{WireEditor, WireError};
use super::zoom::{MIN_DETAIL_ZOOM, MIN_INITIAL_ZOOM, MIN_TITLE_ZOOM, ZOOM_RANGE};
use crate::document::{NodeId, Note};
use crate::editor::commands::Command;
use crate::editor::model::dock_layout::Pane;
use crate::editor::model::graph_queries::compute_node_layouts;
use crate::editor::model::layout::annotations::frame_rect;
use crate::editor::model::layout::auto_layout::{graph_bounds, move_to_free_space};
use crate::editor::model::layout::node::NODE_PITCH;
use crate::editor::model::layout::wires::graph_node_id;
use crate::editor::model::preset_ref::PresetRef;
use crate::editor::model::workspace::Workspace;
use crate::editor::services::monitor::Monitor;
use crate::editor::ui::theme;

#[derive(Clone, Copy, PartialEq)]
enum FrameTarget {
    /// The whole graph, or its top-left part if that would need a zoom below `MIN_INITIAL_ZOOM`.
    Initial,
    All,
    Selection,
}

pub struct GraphPane {
    view: egui_graph::View,
    /// The pane's rectangle in window coordinates.
    area: Rect,
    pending_frame_target: Option<FrameTarget>,
    /// The index of a new note, which takes the focus when it is first drawn.
    note_to_focus: Option<usize>,

    /// Each sub-system that was entered in the previous frame, with the scene rectangle of its parent.
    parent_views: Vec<(NodeId, Rect)>,
    wires: WireEditor,
    search: Option<NodeSearch>,
    pointer: Option<Pos2>,
}

impl Default for GraphPane {
    fn default() -> Self {
        Self {
            view: Default::default(),
            area: Rect::ZERO,
            pending_frame_target: Some(FrameTarget::Initial),
            note_to_focus: None,

            parent_views: Vec::new(),
            wires: WireEditor::default(),
            search: None,
            pointer: None,
        }
    }
}

impl GraphPane {
    pub fn frame_all(&mut self) {
        self.pending_frame_target = Some(FrameTarget::All);
    }

    pub fn frame_selection(&mut self) {
        self.pending_frame_target = Some(FrameTarget::Selection);
    }

    pub fn is_hovered(&self) -> bool {
        self.pointer.is_some()
    }

    pub fn find_hovered_node(&self, workspace: &Workspace) -> Option<NodeId> {
        let (position, layouts) =
            (self.to_screen().inverse() * self.pointer?, compute_node_layouts(workspace, None));
        let contains_pointer =
            |id: &&NodeId| layouts.rect(&workspace.effect, id).is_some_and(|rect| rect.contains(position));
        workspace.effect.positions.keys().rfind(contains_pointer).cloned()
    }

    pub fn add_note(&mut self, workspace: &mut Workspace) {
        self.note_to_focus = Some(workspace.effect.notes.len());
        workspace
            .effect
            .notes
            .push(Note { text: String::new(), position: self.insert_position().round().into() });
    }

    /// Opens the node search at the pointer, or at the center if the pointer is outside the pane.
    pub fn start_search(&mut self) {
        self.open_search(self.pointer.unwrap_or(self.area.center()), None);
    }

    /// The position for a new item, in graph coordinates: the pointer, or the center if the pointer is
    /// outside the pane.
    pub fn insert_position(&self) -> Pos2 {
        self.to_screen().inverse() * self.pointer.unwrap_or(self.area.center())
    }

    pub fn close_search(&mut self) {
        self.search = None;
    }

    /// Why the last dragged wire was rejected.
    pub fn wire_error(&self) -> Option<&WireError> {
        self.wires.error.as_ref()
    }

    pub fn to_screen(&self) -> TSTransform {
        let scene = self.view.scene_rect;
        let scale = ZOOM_RANGE.clamp((self.area.size() / scene.size()).min_elem());
        TSTransform::new(self.area.center().to_vec2() - scene.center().to_vec2() * scale, scale)
    }

    fn open_search(&mut self, position: Pos2, socket: Option<Socket>) {
        self.search = Some(NodeSearch::new(position, self.to_screen().inverse() * position, socket));
    }

    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        workspace: &mut Workspace,
        monitor: &Monitor,
        commands: &mut Vec<Command>,
    ) {
        self.area = ui.available_rect_before_wrap();
        ui.painter().rect_filled(self.area, 0, theme::CANVAS_FILL);
        self.track_subsystem_path(workspace);
        self.update_view(ui, workspace);
        // Consumes the key before `egui_graph` can clear the selection.
        let consume_key = |key| ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key));
        if !ui.ctx().text_edit_focused()
            && (consume_key(Key::Delete) || consume_key(Key::Backspace) && self.pointer.is_some())
        {
            self.wires.delete_selected(&mut workspace.effect);
            workspace.delete_selection();
        }
        self.wires.pending_wire =
            self.search.as_ref().and_then(|search| Some((search.socket.clone()?, search.graph_position)));
        self.show_graph(ui, workspace, monitor, commands);
        self.accept_dropped_preset(ui, workspace);
        show_breadcrumbs(ui, self.area.min, workspace, commands);

        let is_right_clicked = self.pointer.is_some() && ui.input(|input| input.pointer.secondary_clicked());
        if is_right_clicked && self.find_hovered_node(workspace).is_none() {
            self.start_search();
        }
        let node_count = workspace.effect.nodes.len();
        if self.search.as_mut().is_some_and(|search| search.show(ui.ctx(), workspace).is_break()) {
            self.search = None;
            match workspace.effect.nodes.len().saturating_sub(node_count) {
                0 => {}
                1 => self.reveal_new_node(workspace),
                _ => self.frame_selection(),
            }
        }
        if workspace.effect.nodes.is_empty() && workspace.effect.notes.is_empty() && self.search.is_none() {
            self.show_empty_state(ui, commands);
        }
    }

    /// Frames a newly entered level, and restores the view of a parent level on return.
    fn track_subsystem_path(&mut self, workspace: &Workspace) {
        let common_depth = self
            .parent_views
            .iter()
            .zip(workspace.subsystems.node_path())
            .take_while(|(view, id)| view.0 == **id)
            .count();
        if let Some((_, scene)) = self.parent_views.drain(common_depth..).next() {
            self.view.scene_rect = scene;
        }
        self.parent_views.extend(
            workspace.subsystems.node_path().skip(common_depth).map(|id| (id.clone(), self.view.scene_rect)),
        );
        if self.parent_views.len() > common_depth {
            self.pending_frame_target.get_or_insert(FrameTarget::Initial);
        }
    }

    /// Adds a preset that is dragged from the library as a sub-system.
    fn accept_dropped_preset(&self, ui: &egui::Ui, workspace: &mut Workspace) {
        if self.pointer.is_some()
            && ui.input(|input| input.pointer.any_released())
            && let Some(preset) = egui::DragAndDrop::take_payload::<PresetRef>(ui.ctx())
        {
            workspace.add_preset(&preset, self.insert_position());
        }
    }

    /// Moves the selected node off any other, and pans the minimum distance that makes it visible.
    fn reveal_new_node(&mut self, workspace: &mut Workspace) {
        if let Some(id) = workspace.selected_node() {
            move_to_free_space(&compute_node_layouts(workspace, None), &mut workspace.effect, &id);
        }
        let Some(node) = workspace
            .selected_node()
            .and_then(|id| compute_node_layouts(workspace, None).rect(&workspace.effect, &id))
        else {
            return;
        };
        let (scene, node) = (self.to_screen().inverse() * self.area, node.expand(24.0));
        let zero = egui::Vec2::ZERO;
        self.view.scene_rect =
            scene.translate((node.min - scene.min).min(zero) + (node.max - scene.max).max(zero));
    }

    fn compute_scene_rect(&self, target: FrameTarget, workspace: &Workspace) -> Rect {
        let (effect, layouts) = (&workspace.effect, compute_node_layouts(workspace, None));
        let selected =
            workspace.selection.iter().filter_map(|id| layouts.rect(effect, id)).reduce(Rect::union);
        let enclosing_frame =
            effect.frames.iter().find(|frame| workspace.selection.iter().all(|id| frame.nodes.contains(id)));
        let bounds = match selected.filter(|_| target == FrameTarget::Selection) {
            Some(selected) => enclosing_frame
                .and_then(|frame| frame_rect(&layouts, effect, frame))
                .map_or(selected.expand2(egui::vec2(NODE_PITCH * 2.0, 60.0)), |frame| frame.expand(16.0)),
            None => {
                graph_bounds(&layouts, effect).expand(if self.parent_views.is_empty() { 24.0 } else { 90.0 })
            }
        };
        let fit_scale = self.area.size() / bounds.size();
        if target == FrameTarget::Initial && fit_scale.min_elem() < MIN_INITIAL_ZOOM {
            return Rect::from_min_size(
                bounds.min,
                self.area.size() / fit_scale.x.clamp(MIN_INITIAL_ZOOM, 0.8),
            );
        }
        Rect::from_center_size(bounds.center(), self.area.size() / ZOOM_RANGE.clamp(fit_scale.min_elem()))
    }

    /// Applies framing requests, zoom and pan. Unlike `egui_graph`'s own handling, this also works over
    /// nodes.
    fn update_view(&mut self, ui: &egui::Ui, workspace: &Workspace) {
        if let Some(target) = self.pending_frame_target.take() {
            self.view.scene_rect = self.compute_scene_rect(target, workspace);
        }
        let is_unobstructed = |position: &Pos2| {
            ui.ctx().layer_id_at(*position).is_none_or(|layer| layer.order == ui.layer_id().order)
        };
        self.pointer = ui
            .input(|input| input.pointer.hover_pos())
            .filter(|position| self.area.contains(*position))
            .filter(is_unobstructed);
        let Some(pointer) = self.pointer else { return };

        let (zoom, pan) = ui.input_mut(|input| {
            let scroll = std::mem::take(&mut input.smooth_scroll_delta);
            let started_inside =
                input.pointer.press_origin().is_some_and(|position| self.area.contains(position));
            let drag = if input.pointer.secondary_down() && started_inside {
                input.pointer.delta()
            } else {
                egui::Vec2::ZERO
            };
            ((scroll.y / 300.0).exp(), drag + egui::vec2(scroll.x, 0.0))
        });
        if zoom != 1.0 || pan != egui::Vec2::ZERO {
            let before = self.to_screen();
            let scale = ZOOM_RANGE.clamp(before.scaling * zoom);
            let after = TSTransform::new(pointer + pan - before.inverse() * pointer * scale, scale);
            self.view.scene_rect = after.inverse() * self.area;
        }
    }

    fn show_graph(
        &mut self,
        ui: &mut egui::Ui,
        workspace: &mut Workspace,
        monitor: &Monitor,
        commands: &mut Vec<Command>,
    ) {
        let ids: Vec<_> = workspace.effect.nodes.iter().map(|node| node.id.clone()).collect();
        self.view.layout = workspace
            .effect
            .positions
            .iter()
            .map(|(id, &position)| (graph_node_id(id), position.into()))
            .collect();
        let selected = workspace.selection.iter().map(graph_node_id).collect();
        let graph = egui_graph::Graph::new("graph")
            .background(false)
            .dot_grid(self.to_screen().scaling >= MIN_DETAIL_ZOOM)
            .dot_grid_step(24.0)
            .zoom_range(ZOOM_RANGE)
            .selected_nodes(selected);
        let layouts = compute_node_layouts(workspace, self.wires.hovered_node.clone());
        let zoom = self.to_screen().scaling;

        if let Some(note) = self.note_to_focus.take().filter(|&note| note < workspace.effect.notes.len()) {
            ui.memory_mut(|memory| memory.request_focus(note_field_id(note)));
        }
        let (mut dropped_socket, mut is_annotation_active) = (None, false);
        let response = graph.show(&mut self.view, ui, |ui, show| {
            is_annotation_active =
                show_frames(ui, workspace, &layouts) | show_notes(ui, &mut workspace.effect.notes);
            let mut dragged_node = None;
            let show = show.nodes(ui, |nodes, ui| {
                // A duplicate id is a compile error. Only its first node is drawn.
                let mut seen_ids = std::collections::HashSet::new();
                for index in (0..ids.len()).filter(|&index| seen_ids.insert(&ids[index])) {
                    let widget = NodeWidget {
                        layouts: &layouts,
                        monitor,
                        shows_details: zoom >= MIN_DETAIL_ZOOM,
                        shows_title: zoom > MIN_TITLE_ZOOM,
                    };
                    match widget.show(nodes, ui, workspace, index, commands) {
                        Some(NodeGesture::WireStarted(socket)) => self.wires.start_drag(workspace, socket),
                        Some(NodeGesture::Dragged) => dragged_node = Some(ids[index].clone()),
                        None => {}
                    }
                }
            });
            self.wires.track_dragged_node(workspace, dragged_node);
            show.edges(ui, |edges, ui| dropped_socket = self.wires.show(edges, ui, workspace, &layouts));
        });

        if is_annotation_active {
            return;
        }
        if let Some(selection) = response.selection_changed {
            workspace.selection =
                ids.iter().filter(|id| selection.contains(&graph_node_id(id))).cloned().collect();
        }
        if response.nodes_moved
            || ui.input(|input| input.pointer.primary_down() && input.pointer.is_decidedly_dragging())
        {
            for id in &workspace.selection {
                workspace.effect.positions.extend(
                    self.view
                        .layout
                        .get(&graph_node_id(id))
                        .map(|position| (id.clone(), position.round().into())),
                );
            }
        }
        self.wires.insert_dropped_node(ui, workspace);
        if let Some((socket, position)) = dropped_socket.zip(self.pointer) {
            self.open_search(position, Some(socket));
        }
    }

    fn show_empty_state(&self, ui: &egui::Ui, commands: &mut Vec<Command>) {
        let area = egui::Area::new(ui.id().with("welcome"))
            .pivot(egui::Align2::CENTER_CENTER)
            .fixed_pos(self.area.center());
        area.show(ui.ctx(), |ui| {
            ui.set_width(300.0);
            ui.vertical_centered(|ui| {
                ui.heading("An empty effect");
                ui.weak("Right-click or press Space to add a node, or start from a layer that works.");
                commands.extend(ui.button("Add a layer").clicked().then_some(Command::AddLayer));
                commands.extend(
                    ui.button("Browse the presets").clicked().then_some(Command::ShowPane(Pane::Library)),
                );
            });
        });
    }
}
