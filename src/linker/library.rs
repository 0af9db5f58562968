//! The public WGSL, which node files and hosts' shaders can use.

#[cfg(any(feature = "compiler", feature = "preview"))]
use std::collections::HashSet;
use std::sync::LazyLock;

use super::accessors::{generate_accessors, generate_key_accessors};
use super::files::{LIBRARY_FILES, LIGHTS_FILE, PRELUDE_FILES, WIRED_FILE};
use super::generation::{generate_binding, generate_declarations};
#[cfg(any(feature = "compiler", feature = "preview"))]
use super::source::append_reachable;
use super::source::{Source, list_global_names};
use super::syntax::parse_items;
use crate::program::abi::bindings::{BindGroup, DATA};
use crate::program::abi::{API_DECLARATIONS, ASSET_DECLARATIONS, PointLight, PointLights, Record};

/// WGSL that declares `PointLight`, `PointLights` and `light_reaching`.
pub const LIGHTS_WGSL: &str =
    constcat::concat!(PointLight::LAYOUT.wgsl, "\n", PointLights::LAYOUT.wgsl, "\n", LIGHTS_FILE.text);

/// The declarations that the catalog inspects, whether or not a node file uses them.
pub(super) static PRELUDE: LazyLock<Source> =
    LazyLock::new(|| Source::parse_public(&PRELUDE_FILES.map(|file| file.text).concat()));

/// The other public declarations, with the public bindings in the groups that kernels have them in, and
/// the records of assets, whose names have the private prefix.
pub(super) static LIBRARY: LazyLock<Source> = LazyLock::new(|| {
    let mut text = LIBRARY_FILES.map(|file| file.text).concat() + &generate_declarations(&API_DECLARATIONS);
    for group in [BindGroup::Draw, BindGroup::View, BindGroup::Observer] {
        let bindings = group.bindings().into_iter().filter(|binding| binding.is_public);
        text.extend(bindings.map(|binding| generate_binding(group.index(), binding)));
    }
    let layouts = ASSET_DECLARATIONS.structs;
    let assets = generate_declarations(&ASSET_DECLARATIONS)
        + &generate_accessors(DATA, layouts.iter())
        + &generate_key_accessors(layouts);
    text += &assets;
    let private_names = parse_items(&assets).iter().filter_map(|item| item.name).collect();
    Source::from_items(&text, &parse_items(&text), &private_names)
});

/// Placeholders for the public names that effect code or a kernel defines.
pub(super) static WIRED: LazyLock<Source> = LazyLock::new(|| Source::parse_public(WIRED_FILE.text));

/// Returns `code` as a module that can be validated without a layer. It starts with `code`, so its lines keep
/// their numbers.
#[cfg(feature = "compiler")]
pub fn standalone(code: &str) -> String {
    let roots = list_global_names(code).into_iter().chain(PRELUDE.names());
    append_reachable(code, roots, &[&PRELUDE, &LIBRARY, &WIRED], HashSet::new())
}

/// Returns the name and the byte offset of the first declaration in `code` whose name has the private prefix.
#[cfg(feature = "compiler")]
pub fn find_reserved_declaration(code: &str) -> Option<(&str, usize)> {
    let items = parse_items(code);
    let mut names = items.iter().filter_map(|item| Some((item.name?, item.span().start)));
    names.find(|(name, _)| name.starts_with(super::source::PRIVATE_PREFIX))
}

/// Returns a module of `sources`, the WGSL of `declarations`, and the public declarations that those use without
/// declaring them. No name gets a prefix.
#[cfg(feature = "preview")]
pub fn link_host_shader(
    sources: &[&str],
    declarations: &crate::program::abi::reflection::Declarations,
) -> String {
    let code = sources.join("\n") + "\n" + &generate_declarations(declarations);
    let declared: HashSet<_> = parse_items(&code).iter().filter_map(|item| item.name).collect();
    append_reachable(&code, list_global_names(&code), &[&PRELUDE, &LIBRARY], declared)
}

/// Returns true if `code` reads the observer's camera or depth.
pub fn reads_observer(code: &str) -> bool {
    const NAMES: [&str; 3] = ["observer", "observer_depth", "observed_point"];
    // Most code contains none of them, and need not be parsed.
    code.contains("observe") && list_global_names(code).iter().any(|name| NAMES.contains(name))
}
