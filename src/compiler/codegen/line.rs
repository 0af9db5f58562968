//! Lines of generated code.

use crate::compiler::graph::NodeIndex;

#[derive(Clone)]
pub struct Line {
    /// The node that a validation error in the line is attributed to.
    pub node: Option<NodeIndex>,
    pub text: String,
}

impl Line {
    pub fn new(text: impl Into<String>) -> Self {
        Self { node: None, text: text.into() }
    }

    pub fn for_node(node: NodeIndex, text: String) -> Self {
        Self { node: Some(node), text }
    }
}

/// Indents `lines` and encloses them in braces.
pub fn wrap_in_block(lines: Vec<Line>) -> Vec<Line> {
    let indented = lines.into_iter().map(|line| Line { text: format!("    {}", line.text), ..line });
    [Line::new("{")].into_iter().chain(indented).chain([Line::new("}")]).collect()
}

/// Returns `lines` as a block that runs only if the WGSL variable `faisca_index` equals `index`.
pub fn wrap_in_case(index: usize, lines: Vec<Line>) -> Vec<Line> {
    if lines.is_empty() {
        return lines;
    }
    [vec![Line::new(format!("if faisca_index == {index}u"))], wrap_in_block(lines)].concat()
}
