//! The editor's colors, spacing and fonts.

use eframe::egui::{self, Color32, CornerRadius, Stroke, vec2};

use crate::catalog::{Role, WireType};
use crate::document::Severity;

pub const CANVAS_FILL: Color32 = Color32::from_rgb(0x15, 0x17, 0x1c);
pub const PANEL_FILL: Color32 = Color32::from_rgb(0x1e, 0x21, 0x28);
pub const NODE_FILL: Color32 = Color32::from_rgb(0x29, 0x2d, 0x36);
pub const SUNKEN_FILL: Color32 = Color32::from_rgb(0x12, 0x14, 0x18);
pub const BORDER: Color32 = Color32::from_rgb(0x35, 0x3a, 0x45);
pub const TEXT: Color32 = Color32::from_rgb(0xc9, 0xce, 0xd8);
pub const STRONG_TEXT: Color32 = Color32::from_rgb(0xf4, 0xf5, 0xf8);
pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xa9, 0x40);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x6b, 0x6b);
pub const WARNING: Color32 = Color32::from_rgb(0xf2, 0xcd, 0x5c);

pub const AXIS_COLORS: [Color32; 3] = [
    Color32::from_rgb(0xf0, 0x5a, 0x5a),
    Color32::from_rgb(0x7d, 0xd8, 0x5a),
    Color32::from_rgb(0x5a, 0x9b, 0xff),
];

pub fn severity_color(severity: Severity) -> Color32 {
    if severity == Severity::Error { ERROR } else { WARNING }
}

pub fn wire_color(ty: WireType) -> Color32 {
    match ty {
        WireType::Spawn => Color32::from_rgb(0x8f, 0xd1, 0x7a),
        WireType::Shape => Color32::from_rgb(0xbb, 0x8c, 0xf2),
        WireType::Newborn => Color32::from_rgb(0xf7, 0xe0, 0x78),
        WireType::Live => Color32::from_rgb(0xff, 0x9a, 0x3d),
        WireType::Force => Color32::from_rgb(0x5c, 0xb3, 0xff),
        WireType::Material => Color32::from_rgb(0xf2, 0x8c, 0xc4),
        WireType::Value => Color32::from_rgb(0xa9, 0xb1, 0xc2),
        WireType::Collider => Color32::from_rgb(0x4f, 0xd6, 0xc5),
    }
}

pub fn role_color(role: Role) -> Color32 {
    match role {
        Role::Spawn => Color32::from_rgb(0x3f, 0x68, 0x3c),
        Role::Event => Color32::from_rgb(0x58, 0x68, 0x2c),
        Role::Subsystem => Color32::from_rgb(0x3d, 0x4a, 0x8c),
        Role::Sequence | Role::Outlet => Color32::from_rgb(0x35, 0x62, 0x4f),
        Role::Shape => Color32::from_rgb(0x5d, 0x45, 0x80),
        Role::Emitter => Color32::from_rgb(0x80, 0x67, 0x22),
        Role::Force => Color32::from_rgb(0x2c, 0x5a, 0x85),
        Role::Collider | Role::Prop => Color32::from_rgb(0x24, 0x68, 0x62),
        Role::Solver => Color32::from_rgb(0x8c, 0x50, 0x1f),
        Role::OverLife => Color32::from_rgb(0x7d, 0x47, 0x33),
        Role::Birth => Color32::from_rgb(0x6e, 0x5e, 0x2e),
        Role::Update => Color32::from_rgb(0x7a, 0x52, 0x2a),
        Role::Value => Color32::from_rgb(0x46, 0x4d, 0x5e),
        Role::Uv | Role::Material => Color32::from_rgb(0x73, 0x3a, 0x68),
        Role::Renderer | Role::Light => Color32::from_rgb(0x82, 0x33, 0x4a),
    }
}

pub fn role_icon(role: Role) -> &'static str {
    use egui_phosphor::regular as icon;
    match role {
        Role::Spawn => icon::TIMER,
        Role::Event => icon::LIGHTNING,
        Role::Subsystem => icon::STACK,
        Role::Sequence => icon::LIST_NUMBERS,
        Role::Outlet => icon::BROADCAST,
        Role::Shape => icon::SHAPES,
        Role::Emitter => icon::SPARKLE,
        Role::Force => icon::WIND,
        Role::Collider => icon::WALL,
        Role::Prop => icon::CUBE,
        Role::Solver => icon::ATOM,
        Role::OverLife => icon::HOURGLASS_MEDIUM,
        Role::Birth => icon::PLANT,
        Role::Update => icon::ARROWS_CLOCKWISE,
        Role::Value => icon::FUNCTION,
        Role::Uv | Role::Material => icon::PAINT_BRUSH,
        Role::Renderer => icon::EYE,
        Role::Light => icon::LIGHTBULB,
    }
}

pub fn apply(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    ctx.set_fonts(fonts);
    // The View menu handles the zoom shortcuts.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(|style| {
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.interact_size.y = 20.0;
        style.spacing.scroll.dormant_handle_opacity = 0.5;
        style.spacing.scroll.floating_width = 4.0;
        style.interaction.tooltip_delay = 0.7;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (PANEL_FILL, NODE_FILL, SUNKEN_FILL);
        (visuals.error_fg_color, visuals.warn_fg_color) = (ERROR, WARNING);
        visuals.window_stroke = Stroke::new(1.0, BORDER);
        visuals.selection.bg_fill = Color32::from_rgb(0x9a, 0x5f, 0x1c);
        visuals.selection.stroke = Stroke::new(1.0, STRONG_TEXT);
        // With hinting, a decimal point is one pixel, which disappears when the graph is zoomed out.
        visuals.text_options.font_hinting = false;
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = BORDER;
        widgets.noninteractive.fg_stroke.color = TEXT;
        let states = [
            (&mut widgets.inactive, 0x38),
            (&mut widgets.hovered, 0x48),
            (&mut widgets.active, 0x54),
            (&mut widgets.open, 0x40),
        ];
        for (widget, gray) in states {
            widget.bg_fill = Color32::from_rgb(gray, gray + 5, gray + 16);
            widget.weak_bg_fill = widget.bg_fill;
            widget.fg_stroke.color = STRONG_TEXT;
            widget.corner_radius = CornerRadius::same(4);
        }
    });
}
