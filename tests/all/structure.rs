//! The import structure of `src`: the order of its layers, and no cycle at any level.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The children of a module, from the lowest layer to the highest. Each may import only those before it.
const LAYERS: [(&str, &str); 4] = [
    (
        "",
        "program capacity linker bundle runtime srgb text textures document catalog compiler presets source \
         preview recording editor cli",
    ),
    (
        "runtime",
        "error ids types gpu memory instances pipelines resources compute physics simulation readback render \
         registry budget api",
    ),
    ("compiler", "diagnostic graph plan assets codegen driver"),
    ("editor", "model commands services ui panes shell app"),
];

/// The segments of a path after `crate`.
type ItemPath = Vec<String>;

/// The paths that each module names outside its unit tests. A path into `wgpu` starts with `wgpu`.
struct Imports(BTreeMap<ItemPath, BTreeSet<ItemPath>>);

impl Imports {
    fn scan() -> Self {
        let mut imports = Self(BTreeMap::new());
        imports.scan_file(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/lib.rs"), &[]);
        imports
    }

    fn scan_file(&mut self, file: &Path, module: &[String]) {
        self.0.entry(module.to_vec()).or_default();
        self.scan_tokens(std::fs::read_to_string(file).unwrap().parse().unwrap(), module);
    }

    fn scan_tokens(&mut self, tokens: TokenStream, module: &[String]) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            index += match (token, &tokens[index + 1..]) {
                (TokenTree::Ident(keyword), [TokenTree::Ident(name), body, ..]) if keyword == "mod" => {
                    let child = [module, &[name.to_string()]].concat();
                    match (body, find_module_file(&child)) {
                        _ if name == "tests" || name == "test_support" => {}
                        (TokenTree::Group(body), _) => self.scan_tokens(body.stream(), &child),
                        (_, file) => self.scan_file(&file.unwrap(), &child),
                    }
                    3
                }
                // The path in `pub(in path)` is not an import.
                (TokenTree::Ident(keyword), [TokenTree::Group(_), ..]) if keyword == "pub" => 2,
                (TokenTree::Ident(name), [TokenTree::Punct(a), TokenTree::Punct(b), ..])
                    if [a.as_char(), b.as_char()] == [':'; 2] =>
                {
                    let is_local = ["crate", "self", "super"].iter().any(|keyword| name == keyword)
                        || find_module_file(&[module, &[name.to_string()]].concat()).is_some();
                    let mut paths = BTreeSet::new();
                    let length =
                        parse_path(&tokens[index..], if is_local { module } else { &[] }, &mut paths);
                    paths.retain(|_| is_local || name == "wgpu");
                    self.0.entry(module.to_vec()).or_default().append(&mut paths);
                    length
                }
                (TokenTree::Group(group), _) => {
                    self.scan_tokens(group.stream(), module);
                    1
                }
                _ => 1,
            };
        }
    }

    /// Returns the child of `parent` that defines the item at `path`, or `self` if `parent` does.
    fn find_owner(&self, parent: &[String], path: &[String]) -> Option<String> {
        let name = path.strip_prefix(parent)?.first()?;
        let is_child = |name: &String| self.0.contains_key(&[parent, std::slice::from_ref(name)].concat());
        let reexport = self.0[parent].iter().filter(|path| path.last() == Some(name));
        let mut owners = reexport.filter_map(|path| path.strip_prefix(parent)?.first()).chain([name]);
        Some(owners.rfind(|owner| is_child(owner)).map_or("self", String::as_str).to_owned())
    }

    /// Returns the imports among `parent` and its children, each with one example.
    fn list_edges(&self, parent: &[String]) -> BTreeMap<(String, String), String> {
        let mut edges = BTreeMap::new();
        for (module, paths) in &self.0 {
            let Some(relative) = module.strip_prefix(parent) else { continue };
            let importer = relative.first().map_or("self", String::as_str);
            for path in paths {
                if let Some(owner) = self.find_owner(parent, path).filter(|owner| owner != importer) {
                    let example = format!("`{}` imports `{}`", module.join("::"), path.join("::"));
                    edges.insert((importer.to_owned(), owner), example);
                }
            }
        }
        edges
    }
}

fn find_module_file(module: &[String]) -> Option<std::path::PathBuf> {
    let stem = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module.join("/"));
    [stem.with_extension("rs"), stem.join("mod.rs")].into_iter().find(|file| file.is_file())
}

/// Inserts the paths of the path or `use` tree at the start of `tokens`, and returns its number of tokens.
fn parse_path(tokens: &[TokenTree], prefix: &[String], paths: &mut BTreeSet<ItemPath>) -> usize {
    let mut path = prefix.to_vec();
    let mut length = 0;
    loop {
        match tokens.get(length) {
            Some(TokenTree::Ident(name)) if name == "crate" => path.clear(),
            Some(TokenTree::Ident(name)) if name == "super" => _ = path.pop(),
            Some(TokenTree::Ident(name)) if name == "self" => {}
            Some(TokenTree::Ident(name)) => path.push(name.to_string()),
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
                let trees: Vec<_> = group.stream().into_iter().collect();
                for tree in trees.split(|token| token.to_string() == ",").filter(|tree| !tree.is_empty()) {
                    parse_path(tree, &path, paths);
                }
                return length + 1;
            }
            _ => break,
        }
        length += 1;
        if !tokens
            .get(length..length + 2)
            .is_some_and(|pair| pair.iter().all(|token| token.to_string() == ":"))
        {
            break;
        }
        length += 2;
    }
    paths.insert(path);
    length
}

fn split_path(path: &str) -> ItemPath {
    path.split("::").filter(|segment| !segment.is_empty()).map(str::to_owned).collect()
}

#[test]
fn every_module_has_a_layer_and_imports_only_lower_layers() {
    let imports = Imports::scan();
    let mut violations = Vec::new();
    for (parent, layers) in LAYERS {
        let (parent, layers) = (split_path(parent), Vec::from_iter(layers.split_whitespace()));
        let children = imports.0.keys().filter_map(|module| module.strip_prefix(&parent[..])?.first());
        assert_eq!(BTreeSet::from_iter(children.map(String::as_str)), BTreeSet::from_iter(layers.clone()));
        let edges = imports.list_edges(&parent);
        assert!(edges.len() >= layers.len() - 1, "the scan missed imports in {parent:?}");
        let find_rank = |name: &str| layers.iter().position(|layer| *layer == name);
        for ((importer, owner), example) in edges {
            if find_rank(&importer).zip(find_rank(&owner)).is_some_and(|(importer, owner)| importer < owner) {
                violations.push(example);
            }
        }
    }
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn no_module_is_in_an_import_cycle() {
    let imports = Imports::scan();
    let mut cycles = Vec::new();
    for parent in imports.0.keys() {
        let mut edges = imports.list_edges(parent);
        // An edge from a source or to a sink is in no cycle.
        loop {
            let (importers, owners): (BTreeSet<_>, BTreeSet<_>) = edges.keys().cloned().unzip();
            if importers == owners {
                break;
            }
            edges.retain(|(importer, owner), _| owners.contains(importer) && importers.contains(owner));
        }
        cycles.extend(edges.into_values());
    }
    assert!(cycles.is_empty(), "{cycles:#?}");
}

#[test]
fn no_pane_imports_another() {
    let edges = Imports::scan().list_edges(&split_path("editor::panes"));
    let between_panes = Vec::from_iter(edges.iter().filter(|((importer, _), _)| importer != "self"));
    assert!(between_panes.is_empty(), "{between_panes:#?}");
}

#[test]
fn planning_and_instance_state_do_not_use_wgpu() {
    let imports = Imports::scan();
    let uses_wgpu = |prefix: &str| {
        let modules = imports.0.iter().filter(|(module, _)| module.starts_with(&split_path(prefix)));
        let is_gpu_path =
            |path: &ItemPath| ["wgpu", "runtime::gpu"].iter().any(|gpu| path.starts_with(&split_path(gpu)));
        modules.flat_map(|(_, paths)| paths).any(is_gpu_path)
    };
    assert!(uses_wgpu("runtime::render"));
    for module in ["capacity", "runtime::memory", "runtime::instances"] {
        assert!(!uses_wgpu(module), "`{module}` uses wgpu");
    }
}
