//! `faisca presets`.

use serde_json::json;

use super::console::{print_json, print_line};
use super::error::CliError;
use crate::source::Source;

pub fn run(json: bool) -> Result<(), CliError> {
    let mut presets = Vec::new();
    for name in crate::presets::names() {
        presets.push((name, Source::built_in(name)?.effect));
    }
    if json {
        let to_json = |(name, effect): &(&str, crate::document::Effect)| {
            let parameters: Vec<_> = effect.parameters.iter().map(|parameter| &parameter.name).collect();
            json!({"name": name, "description": effect.description, "parameters": parameters})
        };
        return print_json(&presets.iter().map(to_json).collect::<Vec<_>>());
    }
    print_line(
        presets
            .iter()
            .map(|(name, effect)| format!("{name:17} {}", effect.description))
            .collect::<Vec<_>>()
            .join("\n"),
    )
}
