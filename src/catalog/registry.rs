//! The set of node kinds that an effect can use: the built-in ones, and those of the user's node files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::directories::find_node_files;
use super::kind::{Kind, OptionalHook};
use super::parse::parse_kinds;
use super::role::Role;
use crate::document::{Diagnostic, DiagnosticKind, Effect, NodeFileError, NodeFileErrorKind, SourceMap};

/// A preset file that a sub-system node references.
pub struct PresetFile {
    /// The canonical path, which identifies the file.
    pub path: PathBuf,
    pub effect: Arc<Effect>,
    pub source_map: SourceMap,
}

/// Loaded preset files, or the first error of each, by the path that a node's reference resolves to.
pub type PresetFiles = HashMap<PathBuf, Result<Arc<PresetFile>, Box<Diagnostic>>>;

static NODE_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/shaders/nodes");

static BUILT_IN: LazyLock<Catalog> = LazyLock::new(|| {
    let files = NODE_FILES.dirs().flat_map(Dir::files);
    let files: Vec<_> =
        files.filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?))).collect();
    let mut catalog = Catalog::default();
    catalog.insert(parse_kinds(&files).unwrap_or_else(|error| panic!("invalid built-in node file: {error}")));
    catalog
});

/// A set of node kinds, sorted by role and then by name.
#[derive(Clone, Default)]
pub struct Catalog {
    kinds: Vec<Arc<Kind>>,
    /// The errors of the user's node files, by kind name.
    errors: HashMap<String, DiagnosticKind>,
    /// The preset files of sub-system nodes, which determine the ports of those nodes.
    pub(crate) presets: Arc<PresetFiles>,
}

/// Reads a WGSL file. One without a `@role` tag is not a node file.
fn read_node_file(path: &Path) -> Result<String, NodeFileErrorKind> {
    Some(crate::text::read(path)?)
        .filter(|source| source.contains("@role"))
        .ok_or(NodeFileErrorKind::MissingRole)
}

/// Returns true if `kind` depends on support in the compiler that a user's node file cannot request.
fn is_built_in_only(kind: &Kind) -> bool {
    matches!(kind.role, Role::Subsystem | Role::Sequence | Role::Outlet | Role::Prop)
        || kind.solver_kind.requires_world_space()
        || kind.optional_hooks.contains(&OptionalHook::Births)
        || kind.emission.is_some()
        || kind.controls_lod
        || kind.is_internal
}

impl Catalog {
    /// Returns the built-in kinds, without the internal ones.
    pub fn built_in() -> Catalog {
        Catalog {
            kinds: BUILT_IN.kinds.iter().filter(|kind| !kind.is_internal).cloned().collect(),
            ..Catalog::default()
        }
    }

    /// Returns the built-in kind `name`, which can be an internal one.
    pub(crate) fn get_built_in(name: &str) -> &'static Kind {
        BUILT_IN.get(name).expect("the compiler names only built-in kinds")
    }

    /// Returns the built-in kinds and those of the node files in `directories`, in their `nodes`
    /// subdirectories, and in the user's node directory. A kind whose file has become invalid keeps its
    /// definition from `self`.
    pub fn reloaded(&self, directories: &[PathBuf]) -> Catalog {
        let mut catalog = Catalog { presets: self.presets.clone(), ..Self::built_in() };
        for path in find_node_files(directories) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let result = match read_node_file(&path) {
                // A WGSL file that is not a node file does not shadow a kind with the same name.
                Err(_) if catalog.get(&name).is_some() => continue,
                Err(kind) => {
                    catalog
                        .errors
                        .insert(name, DiagnosticKind::NodeFile { path, cause: Box::new(kind.into()) });
                    continue;
                }
                Ok(_) if BUILT_IN.get(&name).is_some() => {
                    Err(NodeFileErrorKind::BuiltInName { name: name.clone() }.into())
                }
                Ok(source) => catalog.add(&name, &source),
            };
            catalog.errors.remove(&name);
            if let Err(error) = result {
                let last_valid = self.get_shared(&name).filter(|_| catalog.get(&name).is_none());
                catalog.kinds.extend(last_valid);
                catalog.errors.insert(name, DiagnosticKind::NodeFile { path, cause: error.into() });
            }
        }
        catalog
    }

    /// Parses the node file `source` and adds it as the kind `name`, replacing any kind with that name.
    pub fn add(&mut self, name: &str, source: &str) -> Result<(), NodeFileError> {
        let kinds = parse_kinds(&[(name, source)])?;
        if is_built_in_only(&kinds[0]) {
            return Err(NodeFileErrorKind::BuiltInOnly.into());
        }
        self.kinds.retain(|other| other.name != name);
        self.insert(kinds);
        Ok(())
    }

    fn insert(&mut self, kinds: Vec<Kind>) {
        self.kinds.extend(kinds.into_iter().map(Arc::new));
        self.kinds.sort_by(|a, b| (a.role, &a.name).cmp(&(b.role, &b.name)));
    }

    /// Returns the error, with its path and line, of the node file that should define the kind `name`.
    pub fn node_file_error(&self, name: &str) -> Option<&DiagnosticKind> {
        self.errors.get(name)
    }

    pub fn get(&self, name: &str) -> Option<&Kind> {
        self.kinds().find(|kind| kind.name == name)
    }

    /// Like [`get`](Self::get), but returns a shared handle.
    pub fn get_shared(&self, name: &str) -> Option<Arc<Kind>> {
        self.kinds.iter().find(|kind| kind.name == name).cloned()
    }

    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.kinds.iter().map(|kind| &**kind)
    }

    /// Returns the kinds that match `query`, best match first. Matching tolerates typos.
    pub fn search(&self, query: &str) -> Vec<&Kind> {
        let query = query.to_lowercase();
        let match_score = |text: &str, term: &str| {
            let text = text.to_lowercase();
            let score_word = |word: &str| match strsim::jaro_winkler(word, term) {
                _ if word.starts_with(term) => 1.0,
                similarity if similarity > 0.88 => 0.5 * similarity,
                _ => 0.0,
            };
            text.split([' ', '_', '-']).map(score_word).fold(0.0, f64::max)
        };
        let score = |kind: &Kind| {
            let score_term = |term: &str| {
                let keywords =
                    match_score(&kind.search_words, term).max(match_score(kind.role.title(), term));
                // Among matching titles, a shorter one scores higher.
                let title = (3.0 + 1.0 / kind.title.len() as f64) * match_score(&kind.title, term);
                if term.is_empty() {
                    1.0
                } else {
                    keywords.max(title).max(2.5 * match_score(&kind.name, term))
                        + 0.1 * match_score(&kind.search_words, term).floor()
                }
            };
            query.split([' ', '_']).map(score_term).product::<f64>()
        };
        let mut matches: Vec<_> =
            self.kinds().map(|kind| (score(kind), kind)).filter(|scored| scored.0 > 0.0).collect();
        matches.sort_by(|a, b| b.0.total_cmp(&a.0));
        matches.into_iter().map(|(_, kind)| kind).collect()
    }
}
