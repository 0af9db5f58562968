//! Runs the compilation stages, assembles the program, and holds the caches between compilations.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::assets::{AssetCache, FileFingerprints, LoadedAssets, PresetCache, compute_hull};
use super::codegen::{CodeGenerator, GeneratedModule};
use super::diagnostic::{CompileResult, count_errors, push_unique};
use super::graph::{Graph, MAX_NODES, ScopeIndex, ScopeTree, TypedIndex};
use super::plan::{LayerIndex, Plan, RangeBuilder, TableIndex, build_fluid_groups, check_solver_constraints};
use crate::catalog::{Catalog, EventTiming, OptionalHook, Role, SolverKind, find_node_files};
use crate::document::{Diagnostic, DiagnosticKind, Effect, Limit, LimitExceeded, Location};
use crate::linker;
use crate::program::{
    Kernel, KernelId, KernelKind, Layer, LayerContents, Motion, Program, RigidBodies, SpawnInfo, TableInfo,
    Viewpoint,
};

const MAX_WIRES: usize = 100_000;
const MAX_LAYERS: usize = 256;
const MAX_RENDERERS: usize = 256;

/// Compiles effects. It caches node files, presets, assets and shader validation, so that recompiling an
/// edited effect is fast.
pub struct Compiler {
    catalog: Catalog,
    /// The directories of the last effect and of its sub-systems.
    directories: Vec<PathBuf>,
    node_files: FileFingerprints,
    /// The names of the kinds in the last effect.
    used_kinds: HashSet<String>,
    presets: PresetCache,
    assets: AssetCache,
    /// The kernels of the last program that passed validation.
    valid_kernels: HashSet<(KernelKind, Arc<str>)>,
}

impl Default for Compiler {
    fn default() -> Self {
        Self {
            catalog: Catalog::built_in(),
            directories: Vec::new(),
            node_files: FileFingerprints::default(),
            used_kinds: HashSet::new(),
            presets: PresetCache::default(),
            assets: AssetCache::default(),
            valid_kernels: HashSet::new(),
        }
    }
}

impl Compiler {
    /// Returns the kinds that were available to the last effect, including those of the user's node files.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Returns true if a node file, or a file that the last effect references, has changed since the last
    /// compilation.
    pub fn is_stale(&self) -> bool {
        !self.assets.is_up_to_date()
            || !self.presets.is_up_to_date()
            || self.node_files != FileFingerprints::from_paths(find_node_files(&self.directories))
    }

    /// Returns the canonical paths of the node files, presets and assets that the last effect depends on.
    pub fn files(&self) -> BTreeSet<PathBuf> {
        let is_used = |path: &&Path| {
            path.file_stem().is_some_and(|kind| self.used_kinds.contains(&*kind.to_string_lossy()))
        };
        let paths =
            self.node_files.files().filter(is_used).chain(self.presets.files()).chain(self.assets.files());
        paths.map(|path| path.canonicalize().unwrap_or(path.into())).collect()
    }

    /// Returns the node file from which the last compilation read `kind`. A later file overrides an earlier one.
    pub(crate) fn find_node_file(&self, kind: &str) -> Option<&Path> {
        let candidates =
            self.node_files.files().filter(|path| path.file_stem().is_some_and(|stem| stem == kind));
        candidates.filter(|path| crate::text::read(path).is_ok_and(|text| text.contains("@role"))).last()
    }

    /// Loads the node files and the sub-system presets that `effect` can use, without compiling it.
    pub fn load_catalog(&mut self, effect: &Effect, directory: &Path) -> &Catalog {
        self.directories = self.presets.load_into(&mut self.catalog, effect, directory);
        self.directories.push(directory.into());
        let fingerprints = FileFingerprints::from_paths(find_node_files(&self.directories));
        if std::mem::replace(&mut self.node_files, fingerprints) != self.node_files {
            self.catalog = self.catalog.reloaded(&self.directories);
        }
        &self.catalog
    }

    /// Compiles `effect`. Node files and the effect's file references are resolved relative to `directory`.
    pub fn compile(&mut self, effect: &Effect, directory: &Path) -> CompileResult {
        if let Err(error) = check_document_size(effect) {
            return CompileResult::from_exceeded_limit(error);
        }
        let catalog = self.load_catalog(effect, directory).clone();
        let mut diagnostics = Vec::new();
        let tree = ScopeTree::new(&catalog, effect, directory, &mut diagnostics);
        let graph = Graph::new(&catalog, &tree, &mut diagnostics);
        if let Err(error) = check_graph_size(&graph) {
            return CompileResult::from_exceeded_limit(error);
        }
        self.used_kinds = graph.nodes.iter().map(|node| node.kind.name.clone()).collect();
        let viewpoint = resolve_viewpoint(effect, &mut diagnostics);
        if count_errors(&diagnostics) > 0 {
            self.assets.evict_stale();
            return CompileResult::from_diagnostics(diagnostics);
        }

        let plan = Plan::new(&graph, &mut diagnostics);
        let assets = self.assets.load(&plan, &mut diagnostics);
        let mut builder = ProgramBuilder::new(&plan, &assets);
        let mut program = builder.build_program(viewpoint, &mut diagnostics);
        self.validate_kernels(&graph, &program, &builder.modules, &mut diagnostics);
        check_solver_constraints(&plan, &mut diagnostics);
        program.fluid_groups = build_fluid_groups(&plan, &program, &mut diagnostics);
        CompileResult::new(program, assets.placeholder_count, diagnostics)
    }

    /// Validates each kernel of `program`. Code that was valid in the last program is not parsed again.
    fn validate_kernels(
        &mut self,
        graph: &Graph<'_>,
        program: &Program,
        modules: &HashMap<KernelId, GeneratedModule>,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let previously_valid = std::mem::take(&mut self.valid_kernels);
        for id in program.kernel_ids() {
            let key = (program.kernel_kind(id), program.kernel(id).code.clone());
            let is_known_valid = previously_valid.contains(&key) || self.valid_kernels.contains(&key);
            match modules[&id].validate(graph, key.0, is_known_valid) {
                Ok(()) => _ = self.valid_kernels.insert(key),
                Err(diagnostic) => push_unique(diagnostics, *diagnostic),
            }
        }
    }
}

fn check_document_size(effect: &Effect) -> Result<(), LimitExceeded> {
    Limit::Nodes.check(effect.nodes.len(), MAX_NODES)?;
    Limit::Wires.check(effect.wires.len(), MAX_WIRES)
}

fn check_graph_size(graph: &Graph<'_>) -> Result<(), LimitExceeded> {
    let count_nodes =
        |roles: [Role; 2]| graph.nodes.iter().filter(|node| roles.contains(&node.kind.role)).count();
    Limit::Layers.check(count_nodes([Role::Emitter, Role::Prop]), MAX_LAYERS)?;
    Limit::Renderers.check(count_nodes([Role::Renderer, Role::Light]), MAX_RENDERERS)
}

fn resolve_viewpoint(effect: &Effect, diagnostics: &mut Vec<Diagnostic>) -> Option<Viewpoint> {
    let camera = effect.camera?;
    let viewpoint = Viewpoint { eye: camera.eye.into(), target: camera.target.into(), fov: camera.fov };
    if let Err(error) = viewpoint.validate() {
        diagnostics.push(Diagnostic::error(
            Location::Camera,
            DiagnosticKind::InvalidCamera { reason: error.to_string() },
        ));
    }
    Some(viewpoint)
}

/// Lowers a plan to a program, and keeps the generated modules for validation.
struct ProgramBuilder<'a> {
    plan: &'a Plan<'a>,
    assets: &'a LoadedAssets,
    generator: CodeGenerator<'a>,
    modules: HashMap<KernelId, GeneratedModule>,
}

impl<'a> ProgramBuilder<'a> {
    fn new(plan: &'a Plan<'a>, assets: &'a LoadedAssets) -> Self {
        Self { plan, assets, generator: CodeGenerator::new(plan, assets), modules: HashMap::new() }
    }

    /// Returns the program without its fluid groups, which depend on its capacity bounds.
    fn build_program(&mut self, viewpoint: Option<Viewpoint>, diagnostics: &mut Vec<Diagnostic>) -> Program {
        let (plan, graph) = (self.plan, self.plan.graph);
        let mut ranges = RangeBuilder::new(plan);
        let layers = plan
            .layers
            .indices()
            .map(|layer| self.build_layer(layer, ranges.build_spawn_info(layer, diagnostics)))
            .collect();
        let renderers = plan
            .renderers
            .iter()
            .enumerate()
            .map(|(index, renderer)| {
                let (renderer, module) = self.generator.generate_renderer(renderer, diagnostics);
                self.modules.insert(KernelId::Renderer(index), module);
                renderer
            })
            .collect();
        let tables = plan.instances.tables.iter_enumerated().map(|(index, table)| TableInfo {
            parent: table.parent.to_usize(),
            layer: plan.find_instance_layer(index).map(LayerIndex::to_usize),
            row_length: table.row_length,
            has_listeners: plan.listeners(index).next().is_some(),
            cue_count: plan.collect_listened_cues(index).len() as u32,
        });
        let effect = graph.effect(ScopeIndex::ROOT);
        Program {
            step_rate: effect.step_rate,
            fluid_groups: Vec::new(),
            level_of_detail: graph.level_of_detail(),
            prewarm_steps: (effect.prewarm * effect.step_rate as f32).round() as u32,
            parameters: graph.scopes[ScopeIndex::ROOT].parameters.clone(),
            event_names: plan.signals.host_event_names.clone(),
            tables: tables.collect(),
            scopes: graph.scopes.indices().map(|scope| ranges.build_scope(scope)).collect(),
            renderers,
            schedule: self.add_module(KernelId::Schedule, self.generator.generate_schedule(TableIndex::HOST)),
            layers,
            event_queues: plan.queues.iter().map(|queue| ranges.build_event_queue(queue)).collect(),
            ranges: ranges.into_ranges(),
            data: self.assets.data.clone(),
            viewpoint,
        }
    }

    fn add_module(&mut self, id: KernelId, module: GeneratedModule) -> Kernel {
        let kernel = module.kernel.clone();
        self.modules.insert(id, module);
        kernel
    }

    fn build_layer(&mut self, index: LayerIndex, spawn_info: SpawnInfo) -> Layer {
        let (plan, graph, layer) = (self.plan, self.plan.graph, &self.plan.layers[index]);
        let (step_module, contents) = match layer.instance_table {
            Some(table) => (
                self.generator.generate_schedule(table),
                LayerContents::SubsystemInstances { table: table.to_usize() },
            ),
            None => {
                let layout = self.generator.attribute_layout(index);
                let contents = LayerContents::Particles {
                    column_count: layout.column_count(),
                    attributes: layout.collect_attribute_names(),
                    history_length: layer.history_length,
                    inspect: self.add_module(
                        KernelId::Inspect(index.to_usize()),
                        self.generator.generate_inspect(index),
                    ),
                };
                (self.generator.generate_step(index), contents)
            }
        };
        let step = self.add_module(KernelId::Step(index.to_usize()), step_module);
        Layer {
            id: graph.format_path(layer.emitter),
            salt: graph.compute_salt(layer.emitter, "layer"),
            scope: plan.emitter(index).scope.to_usize(),
            state_offset: layer.state_offset,
            spawn_info,
            reads_observer: graph.level_of_detail().is_some() || linker::reads_observer(&step.code),
            step,
            is_local: plan.is_local(index),
            queries: plan.collect_spatial_queries(index),
            motion: self.build_motion(index),
            contents,
        }
    }

    fn build_motion(&self, layer: LayerIndex) -> Motion {
        let (plan, nodes) = (self.plan, &self.plan.graph.nodes);
        match plan.solver_kind(layer) {
            SolverKind::Free | SolverKind::Kinematic => Motion::Free,
            SolverKind::Fluid => Motion::Fluid,
            SolverKind::RigidBody => {
                let solver = plan.solver(layer);
                let mesh = self
                    .assets
                    .render_meshes
                    .get(&plan.layers[layer].solver)
                    .filter(|_| solver.get_choice("body") == Some("mesh"));
                let colliders = plan.colliders_with_hook(layer, OptionalHook::Obstacle);
                Motion::Bodies(RigidBodies {
                    collider_count: colliders.map(|collider| nodes[collider].kind.obstacle_count).sum(),
                    hull: mesh
                        .map(|mesh| compute_hull(mesh, solver.get_number("fit") > 0.0))
                        .unwrap_or_default(),
                    reports_impacts: plan
                        .step_nodes(layer)
                        .any(|node| nodes[node].kind.event_timing == EventTiming::OnCollision),
                })
            }
        }
    }
}
