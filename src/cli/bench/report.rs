//! The results of a benchmark, as JSON or as a table.

use serde::Serialize;

/// The field names are the JSON keys. Frame times are medians, except for `frame_p95_ms`.
#[derive(Serialize)]
pub struct BenchReport {
    pub adapter: String,
    pub alive: u64,
    pub dropped: u64,
    pub frame_ms: f64,
    pub frame_p95_ms: f64,
    pub empty_ms: f64,
    pub cpu_ms: f64,
    /// This and the next two fields are included in `cpu_ms`. They are `None` without rigid bodies.
    pub rapier_ms: Option<f64>,
    pub body_exchange_ms: Option<f64>,
    pub body_wait_ms: Option<f64>,
    /// `None` on a device without timestamp queries.
    pub gpu_simulate_ms: Option<f64>,
    pub gpu_draw_ms: Option<f64>,
    pub gpu_bytes: u64,
    /// The screen-sized buffers that all effects share.
    pub view_bytes: u64,
    pub first_frame_ms: f64,
    /// The scale of each instance.
    pub scale: f32,
    /// The mean linear brightness of the last frame, from 0 to 1. `None` with `--no-draw`.
    pub light: Option<f64>,
}

pub fn format_table(report: &BenchReport) -> String {
    let format_ms = |time: Option<f64>| time.map_or("unknown".into(), |time| format!("{time:.3} ms"));
    let format_bytes = indicatif::DecimalBytes;
    let rows = [
        ("adapter", report.adapter.clone()),
        ("alive", report.alive.to_string()),
        ("dropped", report.dropped.to_string()),
        (
            "frame",
            format!(
                "{} (95% under {})",
                format_ms(Some(report.frame_ms)),
                format_ms(Some(report.frame_p95_ms))
            ),
        ),
        ("empty frame", format_ms(Some(report.empty_ms))),
        ("CPU", format_ms(Some(report.cpu_ms))),
        ("GPU simulate", format_ms(report.gpu_simulate_ms)),
        ("GPU draw", format_ms(report.gpu_draw_ms)),
        (
            "GPU memory",
            format!(
                "{}, and {} for the view",
                format_bytes(report.gpu_bytes),
                format_bytes(report.view_bytes)
            ),
        ),
        ("first frame", format_ms(Some(report.first_frame_ms))),
    ];
    let [rapier, exchange, wait] =
        [report.rapier_ms, report.body_exchange_ms, report.body_wait_ms].map(format_ms);
    let bodies = report.rapier_ms.map(|_| {
        ("rigid bodies", format!("{rapier} in rapier, {exchange} around it, {wait} waiting for the GPU"))
    });
    rows.into_iter()
        .chain(bodies)
        .map(|(label, value)| format!("{label:13} {value}"))
        .collect::<Vec<_>>()
        .join("\n")
}
