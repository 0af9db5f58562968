//! Finds the effect that a user names: a preset file, a bundle, or a built-in preset.

use std::path::{Path, PathBuf};

use crate::compiler::Compiler;
use crate::document::{Diagnostic, Effect, SourceMap, UnknownName};
use crate::program::Program;
use crate::{bundle, presets};

pub(super) const MAX_BUNDLE_MEBIBYTES: u64 = 2048;

/// An effect with its origin.
#[derive(Clone, Default)]
pub struct Source {
    pub effect: Effect,
    /// `None` for a built-in preset.
    pub path: Option<PathBuf>,
    /// The path or the preset name that diagnostics show.
    name: PathBuf,
    source_map: SourceMap,
}

/// Diagnostics in the form `path:line:column: …`, one per line.
#[derive(Clone, Debug, Default, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct DiagnosticReport(pub Vec<String>);

fn format_diagnostics(
    name: &Path,
    source_map: &SourceMap,
    mut diagnostics: Vec<Diagnostic>,
) -> DiagnosticReport {
    diagnostics.sort_by_key(|diagnostic| source_map.find(&diagnostic.location));
    DiagnosticReport(
        diagnostics.iter().map(|diagnostic| diagnostic.report(name.display(), source_map)).collect(),
    )
}

fn format_file_error(path: &Path, error: impl std::fmt::Display) -> DiagnosticReport {
    DiagnosticReport(vec![format!("{}: error: {error}", path.display())])
}

pub(crate) fn is_bundle(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(bundle::EXTENSION))
}

/// A preset or a bundle file.
#[derive(Clone)]
pub enum Playable {
    Preset(Box<Source>),
    Bundle(PathBuf),
}

impl Playable {
    /// Returns a bundle if `name` has the bundle extension, and otherwise the result of [`Source::find`].
    pub fn find(name: &Path) -> Result<Self, DiagnosticReport> {
        if is_bundle(name) {
            Ok(Self::Bundle(name.into()))
        } else {
            Ok(Self::Preset(Source::find(name)?.into()))
        }
    }

    /// `None` for a built-in preset.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Preset(source) => source.path.as_deref(),
            Self::Bundle(path) => Some(path),
        }
    }

    /// Returns the program with its warnings, or all diagnostics if there is an error.
    pub fn load_program(
        &self,
        compiler: &mut Compiler,
    ) -> Result<(Program, DiagnosticReport), DiagnosticReport> {
        match self {
            Self::Preset(source) => source.compile(compiler),
            Self::Bundle(path) => {
                let bytes = crate::text::read_bytes(path, MAX_BUNDLE_MEBIBYTES)
                    .map_err(|error| format_file_error(path, error))?;
                Ok((
                    bundle::read(&bytes).map_err(|error| format_file_error(path, error))?,
                    DiagnosticReport::default(),
                ))
            }
        }
    }
}

impl Source {
    /// Opens the file at `name` if it exists, and otherwise the built-in preset of that name.
    pub fn find(name: impl AsRef<Path>) -> Result<Self, DiagnosticReport> {
        let name = name.as_ref();
        let is_bare = name.extension().is_none() && name.components().count() == 1;
        if is_bare && !name.is_file() { Self::built_in(&name.to_string_lossy()) } else { Self::open(name) }
    }

    pub fn open(path: &Path) -> Result<Self, DiagnosticReport> {
        if is_bundle(path) {
            return Err(format_file_error(
                path,
                "expected a preset, but this is a bundle; play it with `faisca preview`",
            ));
        }
        Self::new(path, Some(path.into()), Effect::open(path))
    }

    pub fn built_in(name: &str) -> Result<Self, DiagnosticReport> {
        let missing = || {
            DiagnosticReport(vec![format!(
                "error: {}",
                UnknownName::new("file or preset", name, presets::names())
            )])
        };
        Self::new(name.as_ref(), None, Ok((presets::effect(name).ok_or_else(missing)?, SourceMap::default())))
    }

    fn new(
        name: &Path,
        path: Option<PathBuf>,
        parsed: Result<(Effect, SourceMap), Vec<Diagnostic>>,
    ) -> Result<Self, DiagnosticReport> {
        let (effect, source_map) =
            parsed.map_err(|diagnostics| format_diagnostics(name, &SourceMap::default(), diagnostics))?;
        Ok(Self { effect, path, name: name.into(), source_map })
    }

    /// Returns the directory against which the effect's relative paths are resolved.
    pub fn directory(&self) -> &Path {
        parent_directory(self.path.as_deref())
    }

    /// Returns the program with its warnings, or all diagnostics if there is an error.
    pub fn compile(&self, compiler: &mut Compiler) -> Result<(Program, DiagnosticReport), DiagnosticReport> {
        let result = compiler.compile(&self.effect, self.directory());
        let report = format_diagnostics(&self.name, &self.source_map, result.problems);
        match result.program {
            Some(program) => Ok((program, report)),
            None => Err(report),
        }
    }
}

/// Returns the directory of the file at `path`, or the working directory if there is none.
pub(crate) fn parent_directory(path: Option<&Path>) -> &Path {
    path.and_then(Path::parent)
        .filter(|directory| !directory.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
