//! Validates options against a compiled program, and applies them to it.

use std::sync::Arc;

use super::arguments::{EffectOptions, EventOptions, ViewOptions};
use super::error::{ArgumentError, CliError};
use super::values::{parse_numbers, parse_parameter_value};
use crate::document::UnknownName;
use crate::preview::{DEFAULT_VIEWPOINT, Gpu, Look, ScheduledEvent, compute_framing_viewpoint};
use crate::program::{Program, Viewpoint};

impl EffectOptions {
    /// Replaces the defaults of the parameters that `--set` names.
    pub fn apply_parameter_overrides(&self, program: &mut Program) -> Result<(), ArgumentError> {
        for (name, text) in &self.set {
            let Some(parameter) = program.parameters.iter_mut().find(|parameter| parameter.name == *name)
            else {
                let candidates = program.parameters.iter().map(|parameter| &*parameter.name);
                return Err(UnknownName::new("parameter", name, candidates).into());
            };
            let (name, text) = (name.clone(), text.clone());
            let Some(value) = parse_parameter_value(parameter.default, &text) else {
                return Err(ArgumentError::ParameterType {
                    name,
                    text,
                    expected: parameter.default.type_name(),
                });
            };
            if let Some((min, max)) = parameter.range
                && parse_numbers(&text).into_iter().flatten().any(|number| number < min || number > max)
            {
                return Err(ArgumentError::ParameterOutOfRange { name, text, min, max });
            }
            parameter.default = value;
        }
        Ok(())
    }
}

impl EventOptions {
    /// Returns the events of `--send`, or an error if `program` does not use one of their names.
    pub fn resolve_events(&self, program: &Program) -> Result<Vec<ScheduledEvent>, ArgumentError> {
        let known_names = &program.event_names;
        match self.send.iter().find(|event| !known_names.contains(&event.name)) {
            Some(event) => {
                Err(UnknownName::new("event", &event.name, known_names.iter().map(String::as_str)).into())
            }
            None => Ok(self.send.clone()),
        }
    }
}

impl ViewOptions {
    pub fn to_look(&self) -> Look {
        let look = if self.plain { Look::PLAIN } else { Look::STUDIO };
        Look { backdrop: self.background.unwrap_or(look.backdrop), ..look }
    }

    /// Returns `base` with `--eye`, `--target` and `--fov` applied.
    pub fn override_viewpoint(&self, base: Viewpoint) -> Result<Viewpoint, ArgumentError> {
        let viewpoint = Viewpoint {
            eye: self.eye.unwrap_or(base.eye),
            target: self.target.unwrap_or(base.target),
            fov: self.fov.unwrap_or(base.fov),
        };
        viewpoint.validate()?;
        Ok(viewpoint)
    }

    /// Applies the camera options to the saved viewpoint of `program` or, if it has none, to one that
    /// frames its particles.
    pub fn resolve_viewpoint(&self, gpu: &Gpu, program: &Arc<Program>) -> Result<Viewpoint, CliError> {
        let base = match program.viewpoint {
            Some(saved) => saved,
            None if self.eye.is_some() && self.target.is_some() => DEFAULT_VIEWPOINT,
            None => compute_framing_viewpoint(gpu, program.clone())?,
        };
        Ok(self.override_viewpoint(base)?)
    }
}
