//! The arrangement of the docked panes, which is saved in the settings.

use egui_tiles::{Linear, LinearDir, Tile, Tiles, Tree};
use serde::{Deserialize, Serialize};

/// The variant names are stored in `settings.ron`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pane {
    Graph,
    Viewport,
    Inspector,
    Parameters,
    Library,
    Timeline,
    Problems,
    Statistics,
    Particles,
    Code,
}

const TAB_GROUPS: [&[Pane]; 4] = [
    &[Pane::Graph],
    &[Pane::Timeline, Pane::Problems, Pane::Statistics, Pane::Particles, Pane::Code],
    &[Pane::Viewport],
    &[Pane::Inspector, Pane::Parameters, Pane::Library],
];

pub fn default_dock_layout() -> Tree<Pane> {
    let mut tiles = Tiles::default();
    let [graph, below_graph, viewport, below_viewport] = TAB_GROUPS.map(|group| {
        let tabs = group.iter().map(|&pane| tiles.insert_pane(pane)).collect();
        tiles.insert_tab_tile(tabs)
    });
    let left = tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [graph, below_graph], 0.74));
    let right =
        tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [viewport, below_viewport], 0.52));
    let root = tiles.insert_container(Linear::new_binary(LinearDir::Horizontal, [left, right], 0.6));
    Tree::new("panes", root, tiles)
}

/// Returns true if every pane is reachable and visible in `tree` exactly once.
pub fn is_valid_dock_layout(tree: &Tree<Pane>) -> bool {
    let (mut stack, mut visited, mut panes) = (Vec::from_iter(tree.root), Vec::new(), Vec::new());
    while let Some(id) = stack.pop() {
        match tree.tiles.get(id).filter(|_| !visited.contains(&id) && tree.is_visible(id)) {
            Some(Tile::Pane(pane)) => panes.push(*pane),
            Some(Tile::Container(container)) => stack.extend(container.children()),
            None => return false,
        }
        visited.push(id);
    }
    panes.len() == TAB_GROUPS.concat().len() && TAB_GROUPS.concat().iter().all(|pane| panes.contains(pane))
}

pub fn activate_pane(tree: &mut Tree<Pane>, pane: Pane) {
    tree.make_active(|_, tile| *tile == Tile::Pane(pane));
}
