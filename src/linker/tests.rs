use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, TypeInner};

use super::accessors::{list_layouts, list_members};
use super::files::{HOOKS_FILE, LIBRARY_FILES, PRELUDE_FILES, PRIVATE_FILES, WIRED_FILE};
use super::library::standalone;
use super::modules::{PRIVATE_SOURCES, SourceId};
use super::source::list_global_names;
use super::syntax::{Item, parse_items};
use super::*;
use crate::catalog::Catalog;
use crate::compiler::Compiler;
use crate::document::{Effect, NodeFileErrorKind};
use crate::program::abi::bindings::{BindGroup, BindingKind};
use crate::program::abi::entry_points::{ComputeEntry, EntryPoint, RenderEntry};
use crate::program::{KernelKind, Program};

const SERVICES: &str = crate::shader!("interface/services");

/// Each distinct kernel of the presets and of the version 1 fixtures, both migrated and compiled again.
static KERNELS: LazyLock<HashSet<(KernelKind, String)>> = LazyLock::new(|| {
    let fixtures = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1")).unwrap();
    let directories = fixtures.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let programs = directories.flat_map(|directory| {
        let (effect, _) =
            Effect::from_ron(&std::fs::read_to_string(directory.join("effect.ron")).unwrap()).unwrap();
        let migrated = crate::bundle::read(&std::fs::read(directory.join("effect.fxb")).unwrap()).unwrap();
        [migrated, Compiler::default().compile(&effect, &directory).program.unwrap()]
    });
    let list_kernels = |program: Program| {
        let ids = program.kernel_ids();
        ids.map(|id| (program.kernel_kind(id), program.kernel(id).code.to_string())).collect::<Vec<_>>()
    };
    programs.chain(crate::presets::names().map(crate::presets::compile)).flat_map(list_kernels).collect()
});

struct ValidModule {
    builtin: Option<BuiltinModule>,
    module: Module,
    info: ModuleInfo,
}

/// The module of each of `KERNELS`, and each built-in module.
static MODULES: LazyLock<Vec<ValidModule>> = LazyLock::new(|| {
    let builtins = BuiltinModule::ALL.into_iter().map(|module| (Some(module), link_builtin(module)));
    let sources = builtins.chain(KERNELS.iter().map(|(kind, code)| (None, link(*kind, code))));
    sources
        .map(|(builtin, source)| {
            let (module, info) = validate(&source);
            ValidModule { builtin, module, info }
        })
        .collect()
});

fn validate(source: &str) -> (Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module);
    let info = info.unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    (module, info)
}

fn remove_prefix(name: &str) -> &str {
    name.strip_prefix(PRIVATE_PREFIX).unwrap_or(name)
}

fn list_declared_names(text: &str) -> impl Iterator<Item = &str> {
    parse_items(text).into_iter().filter_map(|item| item.name)
}

/// Returns every entry point of the ABI, with the vertex shaders.
fn list_entry_points() -> Vec<EntryPoint> {
    let with_vertex_shader = |entry: &RenderEntry| {
        [entry.describe(), EntryPoint { name: entry.vertex_name(), ..entry.describe() }]
    };
    let render = RenderEntry::ALL.iter().flat_map(with_vertex_shader);
    ComputeEntry::ALL.iter().map(|entry| entry.describe()).chain(render).collect()
}

#[test]
fn every_bound_struct_has_the_same_layout_in_wgsl_and_in_rust() {
    let mut compared = BTreeSet::new();
    for ValidModule { module, .. } in &*MODULES {
        let bound = module.global_variables.iter().filter(|(_, variable)| variable.binding.is_some());
        let mut pending: Vec<_> = bound.map(|(_, variable)| &module.types[variable.ty]).collect();
        while let Some(ty) = pending.pop() {
            let name = remove_prefix(ty.name.as_deref().unwrap_or_default());
            match &ty.inner {
                TypeInner::Array { base, .. } => pending.push(&module.types[*base]),
                TypeInner::Struct { members, span } if name != "Values" => {
                    let layout = list_layouts().find(|layout| layout.name == name).expect(name);
                    let actual = members
                        .iter()
                        .map(|member| (member.name.as_deref().unwrap(), member.offset as usize));
                    let expected = list_members(layout).map(|member| (member.name, member.offset));
                    assert_eq!(actual.collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{name}");
                    assert_eq!(*span as usize, layout.size, "{name}");
                    compared.insert(layout.name);
                    pending.extend(members.iter().map(|member| &module.types[member.ty]));
                }
                _ => {}
            }
        }
    }
    for binding in BindGroup::ALL.into_iter().flat_map(BindGroup::bindings) {
        if let BindingKind::Uniform(name) | BindingKind::ReadOnly(name) | BindingKind::ReadWrite(name) =
            binding.kind
        {
            assert_eq!(compared.contains(name), list_layouts().any(|layout| layout.name == name), "{name}");
        }
    }
}

#[test]
fn every_generated_accessor_is_valid() {
    let shared = &PRIVATE_SOURCES[&SourceId::Declarations];
    for (id, source) in PRIVATE_SOURCES.iter().filter(|(id, _)| matches!(id, SourceId::Binding(..))) {
        let sources = [source, shared, &library::PRELUDE, &library::LIBRARY, &library::WIRED];
        let (module, _) = validate(&source::append_reachable("", source.names(), &sources, HashSet::new()));
        assert_eq!(module.global_variables.len(), 1, "{id:?}");
    }
}

#[test]
fn a_member_is_stored_without_touching_its_neighbours() {
    let binding =
        BindGroup::Schedule.bindings().into_iter().find(|binding| binding.name == "instances").unwrap();
    let text = accessors::generate_accessors(binding, list_layouts());
    for expected in [
        "const SCOPE_STATE_LENGTH = 8u;",
        "const SCOPE_STATE_PREVIOUS_POSE = 4u;",
        "fn load_scope_state_time_scale(offset: u32) -> f32 {\n    return bitcast<f32>(instances[offset + 1u].y);\n}",
        "fn store_scope_state_state(offset: u32, value: u32) {\n    instances[offset].z = value;\n}",
        "    instances[offset + 1u] = vec4u(value.epoch, value.last_send_serial, 0u, 0u);\n}",
    ] {
        assert!(text.contains(expected), "{expected}");
    }
}

#[test]
fn every_entry_point_exists_and_uses_only_the_bindings_of_its_groups() {
    let entry_points = list_entry_points();
    let mut found = HashSet::new();
    for ValidModule { builtin, module, info } in &*MODULES {
        for (index, function) in module.entry_points.iter().enumerate() {
            let is_described =
                |entry: &&EntryPoint| entry.module == *builtin && to_linked_name(entry.name) == function.name;
            let entry = entry_points.iter().find(is_described).expect(&function.name);
            found.insert((entry.module, entry.name));
            let allowed: Vec<_> = (entry.bind_groups.iter())
                .flat_map(|group| {
                    group
                        .bindings()
                        .into_iter()
                        .map(|binding| (group.index(), binding.resource as u32, binding.name))
                })
                .collect();
            for (handle, variable) in module.global_variables.iter() {
                if let Some(binding) =
                    variable.binding.filter(|_| !info.get_entry_point(index)[handle].is_empty())
                {
                    let used =
                        (binding.group, binding.binding, remove_prefix(variable.name.as_deref().unwrap()));
                    assert!(allowed.contains(&used), "`{}` uses {used:?}", entry.name);
                }
            }
        }
    }
    assert_eq!(found, entry_points.iter().map(|entry| (entry.module, entry.name)).collect());
}

#[test]
fn effect_code_uses_exactly_the_private_names_of_the_interface() {
    let names = KERNELS.iter().flat_map(|(_, code)| list_global_names(code));
    let used: BTreeSet<_> = names.filter_map(|name| name.strip_prefix(PRIVATE_PREFIX)).collect();
    let declared: BTreeSet<_> =
        list_declared_names(HOOKS_FILE.text).chain(list_declared_names(SERVICES)).collect();
    assert_eq!(used.symmetric_difference(&declared).collect::<Vec<_>>(), Vec::<&&str>::new());
}

#[test]
fn every_service_has_the_signature_that_the_interface_declares() {
    let get_signature = |item: &Item<'_>| -> Vec<String> {
        let tokens = item.tokens.iter().map(|token| token.text.to_owned());
        tokens.take_while(|text| !matches!(&**text, "{" | "=")).collect()
    };
    let implementations: Vec<_> = PRIVATE_FILES.iter().flat_map(|file| parse_items(file.text)).collect();
    for service in parse_items(SERVICES) {
        match implementations.iter().find(|item| item.name == service.name) {
            Some(implementation) => assert_eq!(get_signature(implementation), get_signature(&service)),
            None => {
                let name = to_linked_name(service.name.unwrap());
                assert!(
                    PRIVATE_SOURCES[&SourceId::Declarations]
                        .find(&name)
                        .or(library::LIBRARY.find(&name))
                        .is_some(),
                    "{name} is not implemented"
                );
            }
        }
    }
}

#[test]
fn a_node_file_may_declare_every_private_name() {
    let linked_names = PRIVATE_SOURCES.values().flat_map(|source| source.names());
    let names: BTreeSet<_> = linked_names.filter_map(|name| name.strip_prefix(PRIVATE_PREFIX)).collect();
    assert!(names.is_superset(&["layer", "metadata", "update_particle", "Quad", "load_scope_state"].into()));
    let members: String = names.iter().map(|name| format!("{name}: f32, ")).collect();
    let functions: String = names.iter().map(|name| format!("fn {name}() {{}}\n")).collect();
    let node_file = format!("struct EveryMember {{ {members} }}\n{functions}");
    validate(&standalone(&node_file));

    let one_of_each_kind: BTreeMap<_, _> =
        KERNELS.iter().map(|kernel| (format!("{:?}", kernel.0), kernel)).collect();
    for (kind, code) in one_of_each_kind.into_values() {
        // The fixtures' node files already declare some of the names.
        let declared: HashSet<_> = list_declared_names(code).collect();
        let others = names.iter().filter(|name| !declared.contains(*name));
        let functions: String = others.map(|name| format!("fn {name}() {{}}\n")).collect();
        validate(&link(*kind, &(functions + code)));
    }
}

#[test]
fn a_module_starts_with_its_effect_code_and_omits_what_is_unreachable() {
    let (kind, code) = KERNELS.iter().find(|(kind, _)| *kind == KernelKind::Inspect).unwrap();
    let module = link(*kind, code);
    assert!(module.starts_with(code));
    assert!(module.contains("fn faisca_load_particle(") && !module.contains("faisca_store_column"));
}

#[test]
fn no_private_name_is_declared_both_by_a_file_and_by_generated_code() {
    let list_names = |is_file: bool| -> BTreeSet<_> {
        let sources = PRIVATE_SOURCES.iter().filter(|(id, _)| matches!(id, SourceId::File(_)) == is_file);
        sources.flat_map(|(_, source)| source.names()).collect()
    };
    let of_files = list_names(true);
    assert_eq!(of_files.intersection(&list_names(false)).collect::<Vec<_>>(), Vec::<&&str>::new());
    for name in of_files.into_iter().filter(|name| !name.starts_with(PRIVATE_PREFIX)) {
        assert!(library::WIRED.find(name).is_some(), "a private file declares the public name `{name}`");
    }
    for (id, source) in &*PRIVATE_SOURCES {
        assert_eq!(source.names().collect::<HashSet<_>>().len(), source.declarations.len(), "{id:?}");
    }
}

#[test]
fn each_shader_directory_uses_only_those_before_it() {
    const ORDER: [&str; 6] = ["api", "interface", "compute", "simulation", "fluid", "render"];
    const UNLINKED: [&str; 2] = ["nodes", "preview"];
    let root = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders"));
    let mut files = Vec::new();
    for directory in std::fs::read_dir(root).unwrap().map(|entry| entry.unwrap()) {
        let name = directory.file_name().into_string().unwrap();
        if UNLINKED.contains(&&*name) {
            continue;
        }
        let rank = ORDER.iter().position(|known| *known == name).expect(&name);
        for path in std::fs::read_dir(directory.path()).unwrap().map(|entry| entry.unwrap().path()) {
            let relative_path = format!("{name}/{}", path.file_stem().unwrap().display());
            files.push((relative_path, rank, std::fs::read_to_string(path).unwrap()));
        }
    }
    files.retain(|(path, ..)| path != "interface/services");
    let listed =
        PRELUDE_FILES.iter().chain(&LIBRARY_FILES).chain(PRIVATE_FILES).chain([&WIRED_FILE, &HOOKS_FILE]);
    assert_eq!(
        files.iter().map(|file| &*file.0).collect::<BTreeSet<_>>(),
        listed.map(|file| file.path).collect()
    );

    files.sort_by_key(|file| std::cmp::Reverse(file.1));
    let lowest_ranks: BTreeMap<_, _> = files
        .iter()
        .flat_map(|(_, rank, text)| list_declared_names(text).map(|name| (name, *rank)))
        .collect();
    for (path, rank, text) in &files {
        for name in list_global_names(text) {
            assert!(lowest_ranks.get(name).is_none_or(|lowest| lowest <= rank), "{path} uses `{name}`");
        }
    }
}

#[test]
fn the_lights_source_is_a_module_by_itself() {
    let (module, _) = validate(LIGHTS_WGSL);
    assert!(module.functions.iter().any(|(_, function)| function.name.as_deref() == Some("light_reaching")));
}

#[test]
fn only_a_use_of_the_observer_counts_as_reading_it() {
    assert!(reads_observer("fn f() -> vec3f { return observer.eye; }"));
    assert!(reads_observer("fn f() -> vec4f { return observed_point(vec2i()); }"));
    assert!(!reads_observer(
        "struct S { observer: f32 } // observer\nfn f(s: S) -> f32 { return s.observer; }"
    ));
}

#[test]
fn a_node_file_may_not_declare_a_name_with_the_private_prefix() {
    let node_file = "//! Lift\n//! @role force\nstruct Lift {\n    /// The force.\n    /// @default Float(1)\n    faisca_force: f32,\n}\n\
        fn lift(node: Lift) -> Force { let faisca_local = node.faisca_force; return push(UP * faisca_local); }\n";
    assert_eq!(Catalog::built_in().add("lift", node_file), Ok(()));
    let error = Catalog::built_in().add("lift", &format!("{node_file}fn faisca_layer() {{}}")).unwrap_err();
    let expected = NodeFileErrorKind::ReservedPrefix { name: "faisca_layer".into(), prefix: PRIVATE_PREFIX };
    assert_eq!((error.line, error.kind), (Some(9), expected));
}
