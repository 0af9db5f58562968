//! Draws a 1.8 m human silhouette as a scale reference.

use eframe::egui::{self, Align2, Color32, FontId, Stroke};
use glam::Vec3;

use super::projection::ViewportProjection;

const FIGURE_POSITION: Vec3 = Vec3::new(-1.3, 0.0, 0.0);
/// The right half of the silhouette, starting at the top of the head, in meters.
const HALF_SILHOUETTE: [[f32; 2]; 25] = [
    [0.0, 1.8],
    [0.05, 1.79],
    [0.082, 1.74],
    [0.085, 1.67],
    [0.065, 1.6],
    [0.05, 1.56],
    [0.07, 1.52],
    [0.2, 1.47],
    [0.24, 1.4],
    [0.275, 1.12],
    [0.3, 0.84],
    [0.27, 0.76],
    [0.235, 0.85],
    [0.2, 1.12],
    [0.17, 1.3],
    [0.15, 1.08],
    [0.18, 0.9],
    [0.165, 0.5],
    [0.145, 0.08],
    [0.19, 0.0],
    [0.06, 0.0],
    [0.065, 0.1],
    [0.05, 0.5],
    [0.02, 0.8],
    [0.0, 0.82],
];

pub fn paint_scale_figure(painter: &egui::Painter, projection: &ViewportProjection) {
    for stroke in
        [Stroke::new(3.0, Color32::from_black_alpha(70)), Stroke::new(1.2, Color32::from_white_alpha(170))]
    {
        for side in [projection.right, -projection.right] {
            projection.paint_polyline(
                painter,
                &HALF_SILHOUETTE.map(|[x, y]| FIGURE_POSITION + side * x + Vec3::Y * y),
                stroke,
            );
        }
    }
    if let Some(label_position) = projection.project(FIGURE_POSITION + Vec3::Y * 1.85) {
        painter.text(
            label_position,
            Align2::CENTER_BOTTOM,
            "1.8 m",
            FontId::proportional(11.0),
            Color32::from_white_alpha(170),
        );
    }
}
