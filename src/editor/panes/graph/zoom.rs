//! The zoom limits of the graph, and its level-of-detail thresholds.

use eframe::egui;

pub const ZOOM_RANGE: egui::Rangef = egui::Rangef { min: 0.06, max: 1.0 };
/// Below this zoom, nodes show only their titles.
pub const MIN_DETAIL_ZOOM: f32 = 0.42;
/// Below this zoom, titles and sockets are not drawn.
pub const MIN_TITLE_ZOOM: f32 = 0.2;
pub const MIN_INITIAL_ZOOM: f32 = 0.55;
