//! The horizontal scale of the timeline.

use eframe::egui::Rangef;

/// Maps between seconds and horizontal screen positions.
#[derive(Clone, Copy)]
pub struct TimeScale {
    pub start: f64,
    pub length: f64,
    pub x_range: Rangef,
}

impl TimeScale {
    pub fn to_x(self, seconds: f64) -> f32 {
        self.x_range.min
            + ((seconds - self.start) / self.length).clamp(-1.0, 2.0) as f32 * self.x_range.span()
    }

    pub fn to_duration(self, points: f32) -> f64 {
        f64::from(points / self.x_range.span()) * self.length
    }

    pub fn to_seconds(self, x: f32) -> f64 {
        (self.start + self.to_duration(x - self.x_range.min)).max(0.0)
    }
}
