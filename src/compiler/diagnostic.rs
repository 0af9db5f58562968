//! The result of a compilation, and operations on its list of diagnostics.

use crate::document::{Diagnostic, LimitExceeded, Location};
use crate::program::Program;

/// The program and the diagnostics of one compilation.
pub struct CompileResult {
    /// `None` if any diagnostic is an error.
    pub program: Option<Program>,
    /// The program with placeholder textures, if all errors are textures that failed to load.
    pub fallback_program: Option<Program>,
    /// All errors and warnings.
    pub problems: Vec<Diagnostic>,
}

impl CompileResult {
    /// `placeholder_count` is the number of errors for which `program` has a placeholder texture.
    pub(super) fn new(program: Program, placeholder_count: usize, diagnostics: Vec<Diagnostic>) -> Self {
        let (program, fallback_program) = match count_errors(&diagnostics) {
            0 => (Some(program), None),
            error_count if error_count == placeholder_count => (None, Some(program)),
            _ => (None, None),
        };
        Self { program, fallback_program, ..Self::from_diagnostics(diagnostics) }
    }

    /// Returns a result without a program.
    pub(super) fn from_diagnostics(mut diagnostics: Vec<Diagnostic>) -> Self {
        // A prop and the nodes that it expands to report the same diagnostics.
        diagnostics.dedup();
        Self { program: None, fallback_program: None, problems: diagnostics }
    }

    pub(super) fn from_exceeded_limit(error: LimitExceeded) -> Self {
        Self::from_diagnostics(vec![Diagnostic::error(Location::Whole, error)])
    }
}

pub fn count_errors(diagnostics: &[Diagnostic]) -> usize {
    diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count()
}

/// Appends `diagnostic` unless `diagnostics` already contains an equal one.
pub fn push_unique(diagnostics: &mut Vec<Diagnostic>, diagnostic: Diagnostic) {
    if !diagnostics.contains(&diagnostic) {
        diagnostics.push(diagnostic);
    }
}
