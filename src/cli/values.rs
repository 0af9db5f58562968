//! Parsers for option values.

use glam::{Vec2, Vec3, Vec4};

use crate::preview::{Backdrop, ScheduledEvent};
use crate::program::ParameterValue;
use crate::runtime::Payload;
use crate::srgb;

/// A malformed option value. clap prints it after the name of the option and the rejected text.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("expected {expected}")]
pub struct ParseError {
    expected: &'static str,
}

pub fn parse_megabytes(text: &str) -> Result<f64, ParseError> {
    text.parse()
        .ok()
        .filter(|&size| size >= 0.0)
        .ok_or(ParseError { expected: "a non-negative number of megabytes" })
}

pub fn parse_scheduled_event(text: &str) -> Result<ScheduledEvent, ParseError> {
    let syntax_error = ParseError { expected: "NAME@SECONDS or NAME@SECONDS@X,Y,Z" };
    let (rest, last) = text.rsplit_once('@').ok_or(syntax_error)?;
    let ((name, time), position) = match parse_point(last) {
        Ok(position) => (rest.rsplit_once('@').ok_or(syntax_error)?, Some(position)),
        Err(error) if last.contains(',') && rest.contains('@') => return Err(error),
        Err(_) => ((rest, last), None),
    };
    Ok(ScheduledEvent {
        name: name.into(),
        time: parse_seconds(time)?,
        payload: Payload { position, ..Payload::default() },
    })
}

/// Parses `text` as a value of the same type as `template`.
pub fn parse_parameter_value(template: ParameterValue, text: &str) -> Option<ParameterValue> {
    use ParameterValue as Value;
    Some(match (template, &parse_numbers(text).unwrap_or_default()[..]) {
        (Value::Bool(_), &[x]) if x == 0.0 || x == 1.0 => Value::Bool(x == 1.0),
        (Value::Bool(_), _) => Value::Bool(text.trim().to_lowercase().parse().ok()?),
        (Value::Int(_), &[x]) if x.fract() == 0.0 => Value::Int(x as i32),
        (Value::Float(_), &[x]) => x.into(),
        (Value::Vec2(_), &[x]) => Vec2::splat(x).into(),
        (Value::Vec2(_), &[x, y]) => Vec2::new(x, y).into(),
        (Value::Vec3(_), &[x]) => Vec3::splat(x).into(),
        (Value::Vec3(_), &[x, y, z]) => Vec3::new(x, y, z).into(),
        (Value::Color(_), &[r, g, b]) => Vec4::new(r, g, b, 1.0).into(),
        (Value::Color(_), &[r, g, b, a]) => Vec4::new(r, g, b, a).into(),
        _ => return None,
    })
}

/// Parses a comma-separated list of finite numbers.
pub fn parse_numbers(text: &str) -> Option<Vec<f32>> {
    text.split(',')
        .map(|number| number.trim().parse().ok().filter(|number: &f32| number.is_finite()))
        .collect()
}

pub fn parse_point(text: &str) -> Result<Vec3, ParseError> {
    let components = parse_numbers(text).and_then(|numbers| <[f32; 3]>::try_from(numbers).ok());
    components.map(Vec3::from).ok_or(ParseError { expected: "three numbers, as in 0,4,14" })
}

pub fn parse_assignment(text: &str) -> Result<(String, String), ParseError> {
    text.rsplit_once('=')
        .map(|(name, value)| (name.into(), value.into()))
        .ok_or(ParseError { expected: "NAME=VALUE" })
}

pub fn parse_size(text: &str) -> Result<[u32; 2], ParseError> {
    let parse_side = |side: &str| side.trim().parse().ok().filter(|side| (1..=8192).contains(side));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([parse_side(width)?, parse_side(height)?]));
    sides.ok_or(ParseError { expected: "a width and a height from 1 to 8192, as in 1280x720" })
}

pub fn parse_seconds(text: &str) -> Result<f64, ParseError> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..=1e7).contains(seconds))
        .ok_or(ParseError { expected: "a number of seconds from 0 to 1e7" })
}

pub fn parse_fps(text: &str) -> Result<f64, ParseError> {
    text.parse()
        .ok()
        .filter(|fps| (0.01..=10_000.0).contains(fps))
        .ok_or(ParseError { expected: "a number from 0.01 to 10000" })
}

pub fn parse_background(text: &str) -> Result<Backdrop, ParseError> {
    match text {
        "transparent" => return Ok(Backdrop::Transparent),
        "day" => return Ok(Backdrop::Day),
        "night" => return Ok(Backdrop::Night),
        _ => {}
    }
    let color = eframe::egui::Color32::from_hex(&format!("#{}", text.trim_start_matches('#')))
        .ok()
        .filter(|color| color.is_opaque());
    let color = color.ok_or(ParseError { expected: "'#rrggbb' (quoted), transparent, day or night" })?;
    Ok(Backdrop::Color(
        [color.r(), color.g(), color.b()].map(|channel| srgb::to_linear(f32::from(channel) / 255.0)),
    ))
}
