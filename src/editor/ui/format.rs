//! Formats names, values and numbers for display, and parses typed numbers.

use crate::document::Value;

/// Converts an identifier to a label: `per_second` becomes `Per second`.
pub fn format_name(name: &str) -> String {
    let name = name
        .replace('_', " ")
        .replace("color", "colour")
        .replace("center", "centre")
        .replace(" euler", " Euler")
        .replace(" verlet", " Verlet")
        .replace("rk4", "RK4");
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}

pub fn format_value(value: &Value) -> String {
    match value {
        Value::Random(low, _) if low.numbers().len() > 1 => "random".into(),
        Value::Random(low, high) => format!("{} – {}", format_value(low), format_value(high)),
        Value::Choice(name) => format_name(name),
        Value::File(path) if path.is_empty() => "no file".into(),
        Value::File(path) => path.rsplit(['/', '\\']).next().unwrap_or_default().into(),
        Value::Cues(cues) => cues.len().to_string(),
        Value::Effect(inner) => format!("{} nodes", inner.nodes.len()),
        Value::Param(text) | Value::Text(text) => text.clone(),
        numbers => numbers
            .numbers()
            .iter()
            .map(|&number| format_number(number.into()))
            .collect::<Vec<_>>()
            .join(", "),
    }
}

/// Formats `number` with four significant digits and no trailing zeros.
pub fn format_number(number: f64) -> String {
    let decimals = (3.0 - number.abs().log10().floor()).clamp(0.0, 8.0) as usize;
    let text = format!("{number:.decimals$}");
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

/// Parses a number that may have a decimal comma or a trailing unit.
pub fn parse_number(text: &str) -> Option<f64> {
    let digits = text
        .trim()
        .trim_end_matches(|character: char| !character.is_ascii_digit() && character != '.')
        .replace('−', "-");
    // A comma followed by three digits may be a thousands separator, so it is rejected.
    let is_unambiguous = digits
        .rsplit_once(',')
        .is_none_or(|(integer_part, fraction_part)| fraction_part.len() != 3 || integer_part == "0");
    digits.replace(',', ".").parse().ok().filter(|number: &f64| is_unambiguous && number.is_finite())
}
