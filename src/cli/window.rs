//! The commands that open a window: `faisca [EFFECT]` and `faisca preview`.

use std::path::PathBuf;

use super::arguments::{EffectOptions, ViewOptions};
use super::error::CliError;
use super::load::load_program;
use crate::preview::DEFAULT_VIEWPOINT;
use crate::program::Program;
use crate::source::{DiagnosticReport, Playable, Source};
use crate::{editor, presets};

pub fn run_editor(effect: Option<PathBuf>) -> Result<(), CliError> {
    let document = match effect {
        Some(name) => editor::Document::find(&name, &crate::catalog::home_directory())?,
        None => Source::built_in(presets::DEFAULT_PRESET)?.into(),
    };
    Ok(editor::run_editor(document)?)
}

pub fn run_preview(play: EffectOptions, view: ViewOptions) -> Result<(), CliError> {
    // Validate the effect and the options before the window opens.
    let (program, source) = (load_program(&play)?, Playable::find(&play.effect)?);
    view.override_viewpoint(program.viewpoint.unwrap_or(DEFAULT_VIEWPOINT))?;

    let (seed, size, look) = (play.seed, view.size, view.to_look());
    let override_parameters = move |program: &mut Program| {
        play.apply_parameter_overrides(program)
            .map_err(|error| DiagnosticReport(vec![format!("error: {error}")]))
    };
    let override_viewpoint = move |base| view.override_viewpoint(base).unwrap_or(base);
    Ok(editor::run_preview_window(editor::PreviewOptions {
        source,
        seed,
        size,
        look,
        adjust_program: Box::new(override_parameters),
        adjust_viewpoint: Box::new(override_viewpoint),
    })?)
}
