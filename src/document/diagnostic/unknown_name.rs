//! The error for a failed name lookup, with a spelling suggestion.

use std::fmt;

/// The similarity score, out of 3, from which a candidate is reported as a probable misspelling.
const MIN_MISSPELLING_SCORE: f64 = 0.95;
const MAX_LISTED_CANDIDATES: usize = 16;
const MAX_COMPARED_CHARS: usize = 64;

/// A name that matches none of the valid candidates.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {category} {name:?}; {suggestion}")]
pub struct UnknownName {
    /// What was looked up, such as `"port"` or `"parameter"`.
    pub category: &'static str,
    pub name: String,
    pub suggestion: Suggestion,
}

/// The alternative that is offered for an unknown name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Suggestion {
    /// The name is probably a misspelling of this candidate.
    Misspelling(String),
    /// No candidate is close, and there are too many to list. This one is the most similar.
    Nearest(String),
    /// No candidate is close. These are all of them.
    Candidates(Vec<String>),
}

impl UnknownName {
    pub fn new<'a>(
        category: &'static str,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let query: String = name.chars().take(MAX_COMPARED_CHARS).flat_map(char::to_lowercase).collect();
        let compute_score = |candidate: &str| {
            let candidate = candidate.to_lowercase();
            f64::from(query.len() > 3 && candidate.contains(&query))
                + strsim::jaro_winkler(&query, &candidate)
                + strsim::normalized_damerau_levenshtein(&query, &candidate)
        };
        let scored: Vec<_> =
            candidates.into_iter().map(|candidate| (compute_score(candidate), candidate)).collect();
        let suggestion = match scored.iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some(&(MIN_MISSPELLING_SCORE.., best)) => Suggestion::Misspelling(best.into()),
            Some(&(_, best)) if scored.len() > MAX_LISTED_CANDIDATES => Suggestion::Nearest(best.into()),
            _ => Suggestion::Candidates(scored.iter().map(|&(_, candidate)| candidate.into()).collect()),
        };
        Self { category, name: name.into(), suggestion }
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Misspelling(name) => write!(f, "did you mean {name:?}?"),
            Self::Nearest(name) => write!(f, "the nearest is {name:?}"),
            Self::Candidates(names) if names.is_empty() => f.write_str("none is defined"),
            Self::Candidates(names) => write!(f, "expected one of: {}", names.join(", ")),
        }
    }
}
