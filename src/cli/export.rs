//! `faisca export`.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::arguments::ExportOptions;
use super::console::{print_json, print_line, print_to_stderr};
use super::error::{ArgumentError, CliError};
use super::interrupt;
use crate::bundle::{self, File, SourceError};
use crate::compiler::Compiler;
use crate::document::PendingFile;
use crate::source::{self, DiagnosticReport, ExtractError, Playable, is_bundle, parent_directory};

pub fn run(options: &ExportOptions) -> Result<(), CliError> {
    if let Some(path) = options.output.as_ref().filter(|path| !is_bundle(path)) {
        return Err(ArgumentError::BundleExtension(path.clone()).into());
    }
    let mut compiler = Compiler::default();
    let files = collect_files(options, &mut compiler)?;
    let archive;
    let mut outputs = Vec::new();
    if let Some(path) = &options.output {
        archive = bundle::write(&files).map_err(|error| CliError::Write(path.clone(), error))?;
        outputs.push((path.clone(), &archive[..]));
    }
    if let Some(directory) = &options.unpacked {
        outputs.extend(files.iter().map(|file| (directory.join(&file.name), &file.bytes[..])));
    }
    interrupt::install_handlers();
    write_outputs(&outputs)?;

    let input_paths: Vec<_> = compiler.files().iter().map(|path| path.display().to_string()).collect();
    if options.json {
        let files: Vec<_> =
            files.iter().map(|file| json!({"name": file.name, "bytes": file.bytes.len()})).collect();
        return print_json(&json!({"version": bundle::VERSION, "files": files, "sources": input_paths}));
    }
    let entry_lines = files.iter().map(|file| format!("{:>10}  {}", file.bytes.len(), file.name));
    let input_lines = input_paths.iter().map(|path| format!("      from  {path}"));
    print_line(entry_lines.chain(input_lines).collect::<Vec<_>>().join("\n"))
}

/// Loads the effect, applies `--set` to its program and its source, and returns the entries of the bundle.
fn collect_files(options: &ExportOptions, compiler: &mut Compiler) -> Result<Vec<File>, CliError> {
    let effect_name = &options.play.effect;
    let report_error = |error: &dyn std::error::Error| {
        DiagnosticReport(vec![format!("{}: error: {error}", effect_name.display())])
    };
    let playable = Playable::find(effect_name)?;
    let (compiled, warnings) = playable.load_program(compiler)?;
    warnings.0.iter().for_each(print_to_stderr);
    let mut program = compiled.clone();
    options.play.apply_parameter_overrides(&mut program)?;

    let mut source_files = match &playable {
        _ if options.strip_source => Vec::new(),
        Playable::Preset(preset) => {
            source::collect_source(&preset.effect, preset.directory(), compiler, &compiled)
                .map_err(|error| report_error(&error))?
        }
        Playable::Bundle(path) => match source::read_bundle_source(path) {
            Err(ExtractError::Source(SourceError::Version1 | SourceError::Stripped)) => Vec::new(),
            result => result.map_err(|error| report_error(&error))?,
        },
    };
    if !source_files.is_empty() && program.parameters != compiled.parameters {
        source::set_parameter_defaults(&mut source_files, &program.parameters)
            .map_err(|error| report_error(&error))?;
    }
    Ok(bundle::files_with_source(&program, source_files))
}

/// Writes each output to a temporary file, and replaces the destinations only after all are written.
fn write_outputs(outputs: &[(PathBuf, &[u8])]) -> Result<(), CliError> {
    let write_failure = |path: &Path, error: std::io::Error| CliError::Write(path.into(), error);
    let mut drafts = Vec::new();
    for (path, bytes) in outputs {
        let draft = std::fs::create_dir_all(parent_directory(Some(path)))
            .and_then(|()| PendingFile::write(path, |file| file.write_all(bytes)));
        drafts.push((path, draft.map_err(|error| write_failure(path, error))?));
        if interrupt::is_requested() {
            return Err(CliError::Interrupted);
        }
    }
    drafts
        .into_iter()
        .try_for_each(|(path, draft)| draft.commit().map_err(|error| write_failure(path, error)))
}
