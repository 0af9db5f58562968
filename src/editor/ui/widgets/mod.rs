//! Reusable controls, and the editors for each type of value.

mod color;
mod controls;
mod curve;
mod gradient;
mod gradient_tracks;
mod key_editor;
mod number;
mod parameter;
mod thumbnail;
mod value;

pub use controls::{
    LABEL_WIDTH, WidgetSize, icon_button, icon_toggle, is_multiline_field, multiline_text_field,
    set_accessible_label, show_pointer_tooltip, show_scroll_area, show_section, validated_text_field,
};
pub use parameter::{OVERRIDDEN_PARAMETER_HINT, edit_parameter_default};
pub use thumbnail::show_texture_thumbnail;
pub use value::{edit_constant, edit_port_value};
