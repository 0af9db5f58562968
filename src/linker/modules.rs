//! Links the modules of kernels and the built-in modules.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::accessors::{generate_accessors, list_layouts};
use super::files::{HOOKS_FILE, PRIVATE_FILES, list_builtin_files, list_kernel_files};
use super::generation::{generate_billboard_varyings, generate_binding, generate_declarations};
use super::library::{LIBRARY, PRELUDE, WIRED};
use super::source::{Source, append_reachable, list_global_names, to_linked_name};
use super::syntax::parse_items;
use crate::program::abi::bindings::{BindGroup, Binding};
use crate::program::abi::entry_points::{BuiltinModule, ComputeEntry, RenderEntry};
use crate::program::abi::{MAX_MATERIAL_VARYINGS, PRIVATE_DECLARATIONS};
use crate::program::{KernelKind, RenderKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum SourceId {
    /// A file under `shaders/`, by its path.
    File(&'static str),
    /// The private constants and structs of the ABI.
    Declarations,
    /// A binding in the group with this index, and the accessors of its records.
    Binding(u32, Binding),
    BillboardVaryings(Option<u32>),
}

/// Every source that uses private names.
pub(super) static PRIVATE_SOURCES: LazyLock<HashMap<SourceId, Source>> = LazyLock::new(|| {
    let files = PRIVATE_FILES.iter().chain([&HOOKS_FILE]);
    let mut texts: HashMap<_, _> =
        files.map(|file| (SourceId::File(file.path), file.text.to_owned())).collect();
    texts.insert(SourceId::Declarations, PRIVATE_DECLARATIONS.iter().map(generate_declarations).collect());
    for group in BindGroup::ALL {
        for binding in group.bindings() {
            let generate =
                || generate_binding(group.index(), binding) + &generate_accessors(binding, list_layouts());
            texts.entry(SourceId::Binding(group.index(), binding)).or_insert_with(generate);
        }
    }
    for count in (0..=MAX_MATERIAL_VARYINGS).map(Some).chain([None]) {
        texts.insert(SourceId::BillboardVaryings(count), generate_billboard_varyings(count));
    }

    let parsed: Vec<_> = texts.iter().map(|(&id, text)| (id, text, parse_items(text))).collect();
    let is_public =
        |name: &str| [&PRELUDE, &LIBRARY, &WIRED].iter().any(|source| source.find(name).is_some());
    let declared = parsed.iter().flat_map(|(_, _, items)| items).filter_map(|item| item.name);
    let private_names: HashSet<_> = declared.filter(|name| !is_public(name)).collect();
    parsed.iter().map(|(id, text, items)| (*id, Source::from_items(text, items, &private_names))).collect()
});

/// Links `code` with the entry points in the files at `paths`, and with the bindings of those entry points.
fn link_module(
    code: &str,
    module: Option<BuiltinModule>,
    paths: &[&'static str],
    generated: Option<SourceId>,
) -> String {
    let files: Vec<_> = paths.iter().map(|path| &PRIVATE_SOURCES[&SourceId::File(path)]).collect();
    let declarations = files.iter().flat_map(|file| &file.declarations);
    let entry_names: Vec<_> =
        declarations.filter(|declaration| declaration.is_entry_point).map(|entry| &*entry.name).collect();

    let mut ids: Vec<_> = [SourceId::Declarations].into_iter().chain(generated).collect();
    let entries = ComputeEntry::ALL.iter().map(|entry| entry.describe());
    for entry in entries.chain(RenderEntry::ALL.iter().map(|entry| entry.describe())) {
        if entry.module != module || !entry_names.contains(&&*to_linked_name(entry.name)) {
            continue;
        }
        for group in entry.bind_groups {
            for id in group.bindings().into_iter().map(|binding| SourceId::Binding(group.index(), binding)) {
                if !ids.contains(&id) {
                    ids.push(id);
                }
            }
        }
    }
    let generated = ids.iter().map(|id| &PRIVATE_SOURCES[id]);
    let sources: Vec<_> = files.iter().copied().chain(generated).chain([&*PRELUDE, &*LIBRARY]).collect();
    append_reachable(code, list_global_names(code).into_iter().chain(entry_names), &sources, HashSet::new())
}

/// Returns the complete module of a kernel. It starts with `code`, so byte offsets into that stay valid.
pub fn link(kind: KernelKind, code: &str) -> String {
    let varyings = match kind {
        KernelKind::Render(RenderKind::Billboard { material_varyings }) => {
            Some(SourceId::BillboardVaryings(material_varyings.map(|count| count.min(MAX_MATERIAL_VARYINGS))))
        }
        _ => None,
    };
    link_module(code, None, &list_kernel_files(kind), varyings)
}

/// Returns the WGSL of a module that contains no effect code.
pub fn link_builtin(module: BuiltinModule) -> String {
    link_module("", Some(module), list_builtin_files(module), None)
}
