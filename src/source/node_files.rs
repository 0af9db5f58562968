//! Selects the user's node files that a bundle's source needs.
//!
//! A preset with a node of an unknown kind does not compile, so a file can be omitted only together with its
//! nodes. Whether that changes the program is decided by compiling the result.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::directory::{format_node_file_name, write_files};
use super::error::ExportError;
use crate::bundle::File;
use crate::catalog::{Catalog, Kind};
use crate::compiler::Compiler;
use crate::document::{Effect, INNER_EFFECT, Value};
use crate::program::Program;

/// Returns the node files that the flattened `effect` needs, and removes from it the muted and dead nodes of
/// the other custom kinds. `compiler` has compiled `program` from it, and `assets` are its asset files.
pub fn collect_node_files(
    effect: &mut Effect,
    assets: &[File],
    compiler: &Compiler,
    program: &Program,
) -> Result<Vec<File>, ExportError> {
    let (built_in, mut kind_names) = (Catalog::built_in(), BTreeSet::new());
    collect_kind_names(effect, &mut kind_names);
    let (mut files, mut unused_kinds) = (Vec::new(), Vec::new());
    for name in kind_names.iter().filter(|name| built_in.get(name).is_none()) {
        let Some((kind, path)) = compiler.catalog().get(name).zip(compiler.find_node_file(name)) else {
            continue;
        };
        let bytes = std::fs::read(path).map_err(|error| ExportError::Read { path: path.into(), error })?;
        files.push(File { name: format_node_file_name(name), bytes });
        if !program.kernel_ids().any(|id| program.kernel(id).code.contains(&kind.source)) {
            unused_kinds.push(kind);
        }
    }
    if unused_kinds.is_empty() {
        return Ok(files);
    }

    let (directory, mut trial_compiler) = (tempfile::tempdir()?, Compiler::default());
    for files in [assets, &files] {
        write_files(files, directory.path()).map_err(|(_, error)| error)?;
    }
    for kind in unused_kinds {
        // A muted node in a chain, or one that mutes its layer, needs a built-in node to take its role.
        let substitute = built_in.kinds().find(|other| other.role == kind.role);
        let mut candidates = [None, substitute].into_iter().map(|substitute| {
            let mut candidate = effect.clone();
            replace_nodes(&mut candidate, &kind.name, substitute);
            candidate
        });
        let equivalent = candidates.find(|candidate| {
            trial_compiler.compile(candidate, directory.path()).program.as_ref() == Some(program)
        });
        if let Some(equivalent) = equivalent {
            *effect = equivalent;
            files.retain(|file| file.name != format_node_file_name(&kind.name));
        }
    }
    Ok(files)
}

fn collect_kind_names(effect: &Effect, names: &mut BTreeSet<String>) {
    for node in &effect.nodes {
        names.insert(node.kind.clone());
        if let Some(Value::Effect(inner)) = node.values.get(INNER_EFFECT) {
            collect_kind_names(inner, names);
        }
    }
}

/// Replaces each node of `kind`, at any depth, by a muted node of the kind `substitute`, or removes it.
fn replace_nodes(effect: &mut Effect, kind: &str, substitute: Option<&Kind>) {
    let mut replaced_ids = Vec::new();
    for node in &mut effect.nodes {
        if node.kind == kind {
            (node.muted, node.values) = (true, Default::default());
            replaced_ids.push(node.id.clone());
        } else if let Some(Value::Effect(inner)) = node.values.get_mut(INNER_EFFECT) {
            replace_nodes(Arc::make_mut(inner), kind, substitute);
        }
    }
    for id in &replaced_ids {
        match substitute {
            Some(substitute) => {
                effect.change_kind(id, &substitute.name, |port| substitute.input(port).is_some())
            }
            None => effect.remove_node(id),
        }
    }
}
