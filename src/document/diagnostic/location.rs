//! Addresses of document elements, and their positions in the source text.

use std::collections::HashMap;
use std::fmt;

/// A 1-based line and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub(crate) const START: Self = Self { line: 1, column: 1 };
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// An element of a document. Each `usize` indexes the corresponding list of the `Effect`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    Whole,
    At(Position),
    Camera,
    Parameter(usize),
    Node(usize),
    Kind(usize),
    Port(usize, Box<str>),
    Value(usize, Box<str>),
    WireFrom(usize),
    WireTo(usize),
    Input(usize),
    Output(usize),
    /// A location in the effect that a sub-system node embeds.
    Inside(usize, Box<Location>),
}

/// Maps each location of a document to its position in the text that the document was parsed from.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    pub(crate) positions: HashMap<Location, Position>,
    /// The source maps of embedded effects, by node index.
    pub(crate) embedded: HashMap<usize, SourceMap>,
}

impl SourceMap {
    /// Returns the position of `location`. An omitted port value maps to the position of its node.
    pub fn find(&self, location: &Location) -> Position {
        match (self.positions.get(location), location) {
            (_, Location::Inside(node, inner)) if self.embedded.contains_key(node) => {
                self.embedded[node].find(inner)
            }
            (Some(&position), _) | (None, &Location::At(position)) => position,
            (None, &(Location::Port(node, _) | Location::Value(node, _))) => self.find(&Location::Node(node)),
            (None, _) => self.positions.get(&Location::Whole).copied().unwrap_or(Position::START),
        }
    }
}
