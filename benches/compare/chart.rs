//! An SVG bar chart of the frame time ratios.

const LABEL_WIDTH: f64 = 190.0;
const MAX_BAR_WIDTH: f64 = 400.0;
const ROW_HEIGHT: usize = 26;

pub fn render_svg(adapter: &str, ratios: &[(String, f64)]) -> String {
    let unit_width = MAX_BAR_WIDTH / ratios.iter().map(|row| row.1).fold(1.0, f64::max);
    let format_bar = |(index, (title, ratio)): (usize, &(String, f64))| {
        let (top, length) = (ROW_HEIGHT * (index + 2), ratio * unit_width);
        format!(
            r##"<g transform="translate({LABEL_WIDTH} {top})"><text x="-8" y="14" text-anchor="end">{title}</text><rect width="{length:.0}" height="19" fill="#e8873a"/><text x="{:.0}" y="14">{ratio:.1}</text></g>"##,
            length.max(unit_width) + 6.0
        )
    };
    let bars: Vec<_> = ratios.iter().enumerate().map(format_bar).collect();
    let (height, parity_x) = (ROW_HEIGHT * (ratios.len() + 2) + 8, LABEL_WIDTH + unit_width);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 650 {height}" width="650" font-family="sans-serif" font-size="13">
<rect width="650" height="{height}" fill="white"/>
<text x="12" y="22">The peer's time over faisca's, on {adapter}</text>
{}
<path d="M{parity_x:.0} 46V{height}" stroke="#333" stroke-dasharray="3"/><text x="{parity_x:.0}" y="42" text-anchor="middle">even</text>
</svg>
"##,
        bars.join("\n")
    )
}
