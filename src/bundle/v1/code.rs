//! Turns the whole shader modules of version 1 into effect code for the current interface.
//!
//! A version 1 module is the effect code, which ends with `struct Values`, and then files of the release that
//! wrote it. Those files are identified and dropped, and decide which names the effect code shares with them.

mod released_files;
mod translation;

use crate::bundle::error::{CodeMigrationError, CodeMigrationErrorKind};
use crate::program::abi::MAX_MATERIAL_VARYINGS;
use crate::program::{KernelId, PrimitiveKind, Program};
use translation::{EffectCode, UnknownStatement, translate_effect_code};

fn migrate_module(module: &str) -> Result<EffectCode, CodeMigrationErrorKind> {
    // A build from a checkout with CRLF line endings has them in its files.
    let module = module.replace("\r\n", "\n");
    let get_line = |offset: usize| module.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    let start = module.rfind("struct Values {\n").ok_or(CodeMigrationErrorKind::MissingValues)?;
    let end = start + module[start..].find("}\n").ok_or(CodeMigrationErrorKind::MissingValues)? + "}\n".len();
    let files = released_files::identify_files(&module[end..])
        .map_err(|offset| CodeMigrationErrorKind::UnknownFile { line: get_line(end + offset) })?;
    let migrated =
        translate_effect_code(&module[..end], &files).map_err(|UnknownStatement { name, offset }| {
            CodeMigrationErrorKind::UnknownStatement { name, line: get_line(offset) }
        })?;
    match migrated.material_varyings {
        Some(count) if count > MAX_MATERIAL_VARYINGS => Err(CodeMigrationErrorKind::TooManyVaryings(count)),
        _ => Ok(migrated),
    }
}

/// Replaces each kernel's module by its effect code, and sets the `material_varyings` of each billboard renderer.
pub fn migrate_kernels(program: &mut Program) -> Result<(), CodeMigrationError> {
    for kernel in program.kernel_ids().collect::<Vec<_>>() {
        let migrated = migrate_module(&program.kernel(kernel).code)
            .map_err(|kind| CodeMigrationError { kernel, kind })?;
        program.kernel_mut(kernel).code = migrated.code.into();
        if let KernelId::Renderer(index) = kernel
            && let PrimitiveKind::Billboards { material_varyings } = &mut program.renderers[index].primitive
        {
            *material_varyings = migrated.material_varyings;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
