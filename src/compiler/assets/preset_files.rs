//! Loads the preset files of an effect's sub-systems recursively, through a cache.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::fingerprint::FileFingerprints;
use crate::catalog::{Catalog, PresetFile, PresetFiles};
use crate::compiler::graph::MAX_SUBSYSTEMS;
use crate::document::{Diagnostic, Effect, INNER_EFFECT, SourceMap, Value, resolve_path};

type LoadResult = Result<Arc<PresetFile>, Box<Diagnostic>>;

/// The preset files that the last effect references.
#[derive(Default)]
pub struct PresetCache(HashMap<PathBuf, (FileFingerprints, LoadResult)>);

fn load_preset(path: &Path) -> LoadResult {
    let (effect, source_map) = Effect::open(path).map_err(|mut diagnostics| diagnostics.swap_remove(0))?;
    Ok(Arc::new(PresetFile {
        path: path.canonicalize().unwrap_or(path.into()),
        effect: effect.into(),
        source_map,
    }))
}

impl PresetCache {
    pub fn is_up_to_date(&self) -> bool {
        self.0.values().all(|(fingerprints, _)| fingerprints.is_up_to_date())
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.values().flat_map(|(fingerprints, _)| fingerprints.files())
    }

    /// Stores every preset file that is reachable from `effect` in `catalog`, and returns their directories.
    /// An entry of `effect.drafts` overrides the saved file.
    pub fn load_into(&mut self, catalog: &mut Catalog, effect: &Effect, directory: &Path) -> Vec<PathBuf> {
        let mut previous = std::mem::take(&mut self.0);
        let (mut files, mut visited, mut directories) = (PresetFiles::new(), HashSet::new(), Vec::new());
        let mut pending = vec![(Arc::new(effect.clone()), directory.to_owned())];
        while let Some((parent, directory)) = pending.pop().filter(|_| files.len() <= MAX_SUBSYSTEMS) {
            for value in parent.nodes.iter().filter_map(|node| node.values.get(INNER_EFFECT)) {
                let path = match value {
                    Value::File(name) => resolve_path(&directory, name),
                    Value::Effect(inner) => {
                        pending.push((inner.clone(), directory.clone()));
                        continue;
                    }
                    _ => continue,
                };
                let (_, saved) = self.0.entry(path.clone()).or_insert_with_key(|path| {
                    let cached =
                        previous.remove(path).filter(|(fingerprints, _)| fingerprints.is_up_to_date());
                    cached
                        .unwrap_or_else(|| (FileFingerprints::from_paths([path.clone()]), load_preset(path)))
                });
                let draft = effect.drafts.get_key_value(&path.canonicalize().unwrap_or(path.clone()));
                let file = draft.map_or(saved.clone(), |(path, draft)| {
                    Ok(Arc::new(PresetFile {
                        path: path.clone(),
                        effect: draft.clone(),
                        source_map: SourceMap::default(),
                    }))
                });
                if let Some(file) = file.as_ref().ok().filter(|file| visited.insert(file.path.clone())) {
                    let directory = file.path.parent().unwrap_or(&directory).to_owned();
                    directories.extend((!directories.contains(&directory)).then(|| directory.clone()));
                    pending.push((file.effect.clone(), directory));
                }
                files.insert(path, file);
            }
        }
        catalog.presets = files.into();
        directories
    }
}
