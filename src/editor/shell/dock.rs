//! Draws the docked panes and their tabs.

use eframe::egui::{self, Color32, RichText};
use egui_phosphor::regular as icon;
use egui_tiles::{TabState, TileId, Tiles, Tree, UiResponse};

use super::state::EditorState;
use crate::editor::commands::Command;
use crate::editor::model::dock_layout::{Pane, activate_pane};
use crate::editor::panes::diagnostics::show_diagnostics_pane;
use crate::editor::panes::inspector::show_inspector_pane;
use crate::editor::panes::parameters::show_parameters_pane;
use crate::editor::panes::statistics::show_statistics_pane;
use crate::editor::ui::theme;

/// In points. A smaller pane is not drawn, because panes divide by their size.
const MIN_PANE_SIZE: f32 = 16.0;

struct DockBehavior<'a> {
    state: &'a mut EditorState,
    commands: &'a mut Vec<Command>,
}

pub fn show_dock(ui: &mut egui::Ui, state: &mut EditorState, commands: &mut Vec<Command>) {
    let mut tree = std::mem::replace(&mut state.settings.panes, Tree::empty("panes"));
    let previous_selection = state.workspace.selected_node();
    tree.ui(&mut DockBehavior { state, commands }, ui);
    let inspector_tabs = tree.tiles.find_pane(&Pane::Inspector).and_then(|id| tree.tiles.parent_of(id));
    let shares_graph_tabs =
        inspector_tabs == tree.tiles.find_pane(&Pane::Graph).and_then(|id| tree.tiles.parent_of(id));
    if state.workspace.selected_node().is_some_and(|id| Some(id) != previous_selection) && !shares_graph_tabs
    {
        activate_pane(&mut tree, Pane::Inspector);
    }
    state.settings.panes = tree;
}

impl egui_tiles::Behavior<Pane> for DockBehavior<'_> {
    fn pane_ui(&mut self, ui: &mut egui::Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        let EditorState { workspace, player, monitor, library, settings, panes, .. } = self.state;
        if ui.max_rect().size().min_elem() < MIN_PANE_SIZE {
            return UiResponse::None;
        }
        ui.painter().rect_filled(ui.max_rect(), 0, theme::PANEL_FILL);
        match pane {
            Pane::Graph => panes.graph.show(ui, workspace, monitor, self.commands),
            Pane::Viewport => panes.viewport.show(ui, workspace, player, monitor, settings),
            Pane::Inspector => show_inspector_pane(ui, workspace, monitor, self.commands),
            Pane::Parameters => show_parameters_pane(ui, workspace),
            Pane::Library => panes.library.show(ui, library, &settings.recent, self.commands),
            Pane::Timeline => panes.timeline.show(ui, workspace, player, monitor, self.commands),
            Pane::Problems => show_diagnostics_pane(ui, workspace, monitor, self.commands),
            Pane::Statistics => show_statistics_pane(ui, player, monitor),
            Pane::Particles => panes.particles.show(ui, workspace, player, monitor),
            Pane::Code => panes.shader_code.show(ui, player),
        }
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> egui::WidgetText {
        let (symbol, name) = match pane {
            Pane::Graph => (icon::GRAPH, "Graph"),
            Pane::Viewport => (icon::MONITOR_PLAY, "Viewport"),
            Pane::Inspector => (icon::FADERS_HORIZONTAL, "Inspector"),
            Pane::Parameters => (icon::SLIDERS_HORIZONTAL, "Parameters"),
            Pane::Library => (icon::SQUARES_FOUR, "Library"),
            Pane::Timeline => (icon::FILM_STRIP, "Timeline"),
            Pane::Problems => (icon::WARNING, "Problems"),
            Pane::Statistics => (icon::CHART_LINE, "Statistics"),
            Pane::Particles => (icon::TABLE, "Particles"),
            Pane::Code => (icon::CODE, "WGSL"),
        };
        let EditorState { workspace, monitor, .. } = &self.state;
        let title = match workspace.diagnostics.len() + monitor.hints.len() {
            count @ 1.. if *pane == Pane::Problems => {
                RichText::new(format!("{symbol} {name} {count}")).color(theme::WARNING)
            }
            _ => RichText::new(format!("{symbol} {name}")),
        };
        title.into()
    }

    fn simplification_options(&self) -> egui_tiles::SimplificationOptions {
        egui_tiles::SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }

    fn tab_bar_color(&self, _: &egui::Visuals) -> Color32 {
        theme::SUNKEN_FILL
    }

    fn tab_text_color(&self, visuals: &egui::Visuals, _: &Tiles<Pane>, _: TileId, tab: &TabState) -> Color32 {
        if tab.active { theme::STRONG_TEXT } else { visuals.weak_text_color() }
    }

    fn tab_outline_stroke(
        &self,
        _: &egui::Visuals,
        _: &Tiles<Pane>,
        _: TileId,
        _: &TabState,
    ) -> egui::Stroke {
        egui::Stroke::NONE
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        2.0
    }

    fn min_size(&self) -> f32 {
        120.0
    }
}
