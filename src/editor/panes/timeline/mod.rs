//! The timeline: a ruler for scrubbing, and a track for each layer, sub-system and sequence.

mod header;
mod lane;
mod pane;
mod ruler;
mod time_binding;
mod time_scale;
mod track;

pub use pane::TimelinePane;
