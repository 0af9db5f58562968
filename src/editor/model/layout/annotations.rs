//! The bounds of frames and notes.

use eframe::egui::{Rect, vec2};

use super::node::NodeLayouts;
use crate::document::{Effect, Frame, Note};

pub const FRAME_MARGIN: f32 = 20.0;
pub const FRAME_TITLE_HEIGHT: f32 = 30.0;
const FRAME_NOTE_LINE_HEIGHT: f32 = 20.0;

pub fn frame_heading_height(frame: &Frame) -> f32 {
    FRAME_TITLE_HEIGHT + FRAME_NOTE_LINE_HEIGHT * frame.note.lines().count() as f32
}

pub fn frame_rect(layouts: &NodeLayouts, effect: &Effect, frame: &Frame) -> Option<Rect> {
    let nodes = frame
        .nodes
        .iter()
        .filter_map(|id| layouts.rect(effect, id))
        .reduce(Rect::union)?
        .expand(FRAME_MARGIN);
    // Layout has no access to fonts, so text width is estimated from the character count.
    let max_line_length =
        |text: &str| text.lines().map(|line| line.chars().count()).max().unwrap_or(0) as f32;
    let text_width =
        (11.5 * max_line_length(&frame.title)).max(7.0 * max_line_length(&frame.note)) + 2.0 * FRAME_MARGIN;
    Some(
        nodes
            .with_min_y(nodes.top() - frame_heading_height(frame))
            .with_max_x(nodes.right().max(nodes.left() + text_width)),
    )
}

pub const NOTE_WIDTH: f32 = 230.0;
pub const NOTE_HANDLE_HEIGHT: f32 = 20.0;

/// Returns approximate bounds: the exact height depends on the font.
pub fn note_rect(note: &Note) -> Rect {
    let line_count: usize = note.text.lines().map(|line| 1 + line.len() / 34).sum();
    Rect::from_min_size(
        note.position.into(),
        vec2(NOTE_WIDTH, NOTE_HANDLE_HEIGHT + 18.0 * line_count.max(2) as f32),
    )
}
