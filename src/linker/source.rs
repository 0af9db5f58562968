//! Sources that are split into declarations, and the selection of those that a module needs.

use std::collections::{HashMap, HashSet};

use super::syntax::{Item, parse_items};

/// The prefix of every private name in a linked module. Node files must not declare names that start with it.
pub const PRIVATE_PREFIX: &str = "faisca_";

/// Returns the name that the private declaration `name`, such as an entry point, has in a linked module.
pub fn to_linked_name(name: &str) -> String {
    [PRIVATE_PREFIX, name].concat()
}

/// A module-scope declaration. All its names are linked names.
pub struct Declaration {
    pub name: String,
    pub text: String,
    pub references: Vec<String>,
    pub is_entry_point: bool,
}

/// The declarations of one file, or of one piece of generated WGSL.
pub struct Source {
    pub declarations: Vec<Declaration>,
    indices: HashMap<String, usize>,
}

impl Source {
    /// Splits `text`, which uses no private name.
    pub fn parse_public(text: &str) -> Self {
        Self::from_items(text, &parse_items(text), &HashSet::new())
    }

    /// Makes declarations of the `items` of `text`, adding the prefix to each use of `private_names`.
    pub fn from_items(text: &str, items: &[Item<'_>], private_names: &HashSet<&str>) -> Self {
        let link_name =
            |name| if private_names.contains(name) { to_linked_name(name) } else { name.to_owned() };
        let link_item = |item: &Item<'_>| {
            let (mut linked, mut references, mut copied) = (String::new(), Vec::new(), item.span().start);
            for token in item.global_tokens() {
                let name = link_name(&text[token.offset..token.end()]);
                linked.extend([&text[copied..token.offset], &name]);
                copied = token.end();
                references.push(name);
            }
            linked += &text[copied..item.span().end];
            references.sort_unstable();
            references.dedup();
            let name = item.name?;
            let name = if private_names.contains(name) { to_linked_name(name) } else { name.to_owned() };
            Some(Declaration { name, text: linked, references, is_entry_point: item.is_entry_point() })
        };
        let declarations: Vec<_> = items.iter().filter_map(link_item).collect();
        let indices = declarations.iter().map(|declaration| declaration.name.clone()).zip(0..).collect();
        Self { declarations, indices }
    }

    pub fn find(&self, name: &str) -> Option<&Declaration> {
        self.indices.get(name).map(|&index| &self.declarations[index])
    }

    #[cfg(feature = "compiler")]
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.declarations.iter().map(|declaration| &*declaration.name)
    }
}

/// Returns every module-scope name that `code` declares or uses, with repeats.
pub fn list_global_names(code: &str) -> Vec<&str> {
    parse_items(code).iter().flat_map(Item::global_tokens).map(|token| token.text).collect()
}

/// Returns `code`, followed by every declaration that `roots` reach. A name resolves to the first of `sources`
/// that declares it. A name that none declares, or that is in `excluded`, is skipped.
pub fn append_reachable<'a>(
    code: &str,
    roots: impl IntoIterator<Item = &'a str>,
    sources: &[&'a Source],
    mut excluded: HashSet<&'a str>,
) -> String {
    let mut module = [code, "\n"].concat();
    let mut pending: Vec<_> = roots.into_iter().filter(|name| excluded.insert(name)).collect();
    while let Some(name) = pending.pop() {
        if let Some(declaration) = sources.iter().find_map(|source| source.find(name)) {
            module.extend([&*declaration.text, "\n\n"]);
            pending.extend(
                declaration.references.iter().map(String::as_str).filter(|name| excluded.insert(name)),
            );
        }
    }
    module
}
