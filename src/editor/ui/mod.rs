//! The theme, and the widgets that panes share.

pub mod effect_view;
pub mod format;
pub mod menus;
pub mod theme;
pub mod widgets;
