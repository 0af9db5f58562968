//! Checks layers, the event queues that connect them, their solvers, and the meshes that they collide with.

use std::iter::successors;

use glam::{Vec3, Vec4};

use super::error::{
    Validation, check_condition, check_count, check_each, check_float, check_index, check_integer,
};
use super::references::{validate_activation, validate_range_id, validate_signals};
use crate::program::abi::{LayerSpawnState, Record, ScopeState};
use crate::program::effect::Program;
use crate::program::events::{EventQueue, EventSource, EventTrigger};
use crate::program::kernel::SpatialQueries;
use crate::program::layer::{FluidGroup, Layer, LayerContents, Motion, RigidBodies};
use crate::program::spawning::{SpawnInfo, SpawnSource};

/// The maximum number of attribute vectors in a particle or an event.
const MAX_COLUMNS: u32 = 1024;
/// The 1,024 points of a trail, and one more for interpolation.
const MAX_HISTORY_LENGTH: u32 = 1025;
/// Each source is a wire.
const MAX_SPAWN_SOURCES: usize = 100_000;
const MAX_COLLIDERS: u32 = 1 << 16;
const MAX_HULL_POINTS: usize = 64;
/// In metres. The mesh readers reject larger coordinates.
const MAX_COORDINATE: f32 = 1e9;
/// The vectors of one triangle in a mesh block. The first three are its positions.
const MESH_TRIANGLE_LENGTH: usize = 7;

/// Checks that the field `layer` is the index of a particle layer.
pub fn validate_particle_layer_index(program: &Program, field: &str, layer: usize) -> Validation {
    check_index(field, layer, program.layers.len())?;
    let has_particles = program.layers[layer].subsystem_table().is_none();
    check_condition(field, layer, has_particles, "a layer of particles, not of sub-system instances")
}

pub fn validate_event_queue(program: &Program, queue: &EventQueue) -> Validation {
    check_index("scope", queue.scope, program.scopes.len())?;
    check_integer("attribute_count", queue.attribute_count, 0..=MAX_COLUMNS)?;
    match queue.source {
        EventSource::Signals(ref signals) => {
            let has_listeners = program.tables[program.scopes[queue.scope].table].has_listeners;
            check_condition("scope", queue.scope, has_listeners, "a scope whose table has listeners")?;
            validate_signals(program, "source.signals", signals, program.scopes.len())
        }
        EventSource::Particles { layer, trigger } => {
            validate_particle_layer_index(program, "source.layer", layer)?;
            let is_same_scope = queue.scope == program.layers[layer].scope;
            check_condition("scope", queue.scope, is_same_scope, "the scope of `source.layer`")?;
            match trigger {
                EventTrigger::AtAge(age) => validate_range_id(program, "source.trigger.at_age", age),
                EventTrigger::Periodic { interval, rate } => {
                    validate_range_id(program, "source.trigger.interval", interval)?;
                    validate_range_id(program, "source.trigger.rate", rate)
                }
                _ => Ok(()),
            }
        }
    }
}

/// Returns true if the rows of the table of `scope` are spawned before the layer with index `layer` runs.
fn is_spawned_before(program: &Program, scope: usize, layer: usize) -> bool {
    program.tables[program.scopes[scope].table].layer.is_none_or(|spawning_layer| spawning_layer < layer)
}

pub fn validate_layer(program: &Program, index: usize, layer: &Layer) -> Validation {
    check_index("scope", layer.scope, program.scopes.len())?;
    let is_ordered = is_spawned_before(program, layer.scope, index);
    check_condition("scope", layer.scope, is_ordered, "a scope whose table an earlier layer spawns")?;
    validate_spawn_info(program, index, &layer.spawn_info).map_err(|error| error.in_field("spawn_info"))?;

    let scope = &program.scopes[layer.scope];
    let state_length = LayerSpawnState::VECTOR_COUNT + layer.spawn_info.spawner_count();
    let max_offset = (program.tables[scope.table].row_length - scope.offset).saturating_sub(state_length);
    check_integer("state_offset", layer.state_offset, ScopeState::VECTOR_COUNT..=max_offset)?;

    match layer.contents {
        LayerContents::Particles { column_count, history_length, .. } => {
            check_integer("contents.column_count", column_count, 2..=MAX_COLUMNS)?;
            check_integer("contents.history_length", history_length, 0..=MAX_HISTORY_LENGTH)?;
        }
        LayerContents::SubsystemInstances { table } => {
            let is_linked = program.tables.get(table).is_some_and(|table| table.layer == Some(index));
            check_condition("contents.table", table, is_linked, "a table whose `layer` is this layer")?;
            let is_free = layer.motion == Motion::Free;
            check_condition("motion", &layer.motion, is_free, "`Free` for sub-system instances")?;
            let has_no_queries = layer.queries == SpatialQueries::default();
            check_condition("queries", layer.queries, has_no_queries, "none for sub-system instances")?;
        }
    }
    match &layer.motion {
        Motion::Bodies(bodies) => validate_bodies(bodies).map_err(|error| error.in_field("motion")),
        Motion::Free | Motion::Fluid => Ok(()),
    }
}

fn validate_spawn_info(program: &Program, layer: usize, spawn_info: &SpawnInfo) -> Validation {
    check_count("sources.len()", spawn_info.sources.len(), 0..=MAX_SPAWN_SOURCES)?;
    check_each("sources", &spawn_info.sources, |_, source| validate_spawn_source(program, layer, source))?;
    validate_range_id(program, "lifetime", spawn_info.lifetime)?;
    validate_range_id(program, "max_alive", spawn_info.max_alive)?;
    for (field, ranges) in [("kills", &spawn_info.kills), ("kills_on_impact", &spawn_info.kills_on_impact)] {
        check_each(field, ranges, |_, &range| validate_range_id(program, "", range))?;
    }
    validate_activation(program, &spawn_info.activation, program.scopes.len())
}

fn validate_spawn_source(program: &Program, layer: usize, source: &SpawnSource) -> Validation {
    match *source {
        SpawnSource::Scheduled(spawner) => [
            ("start_time", spawner.start_time),
            ("rate", spawner.rate),
            ("duration", spawner.duration),
            ("burst_size", spawner.burst_size),
            ("burst_count", spawner.burst_count),
            ("burst_interval", spawner.burst_interval),
        ]
        .into_iter()
        .try_for_each(|(field, range)| validate_range_id(program, field, range)),
        SpawnSource::Events { queue: index, births_per_event } => {
            validate_range_id(program, "births_per_event", births_per_event)?;
            check_index("queue", index, program.event_queues.len())?;
            let queue = &program.event_queues[index];
            let is_ordered = is_spawned_before(program, queue.scope, layer)
                && !matches!(queue.source, EventSource::Particles { layer: parent, .. } if parent >= layer);
            check_condition("queue", index, is_ordered, "a queue that is filled before this layer runs")?;
            // A kernel follows parent rows from the event's table until it reaches the layer's.
            let get_parent = |&table: &usize| (table != 0).then(|| program.tables[table].parent);
            let is_reachable = successors(Some(program.scopes[queue.scope].table), get_parent)
                .any(|table| table == program.table_of(layer));
            check_condition("queue", index, is_reachable, "a queue of this layer's table or of a nested one")
        }
    }
}

fn validate_position(position: Vec3) -> Validation {
    let is_valid = position.abs().cmple(Vec3::splat(MAX_COORDINATE)).all();
    check_condition("", position, is_valid, "finite coordinates from -1e9 to 1e9")
}

fn validate_bodies(bodies: &RigidBodies) -> Validation {
    check_integer("collider_count", bodies.collider_count, 0..=MAX_COLLIDERS)?;
    check_count("hull.len()", bodies.hull.len(), 0..=MAX_HULL_POINTS)?;
    check_each("hull", &bodies.hull, |_, &point| validate_position(point))
}

pub fn validate_fluid_group(program: &Program, index: usize, group: &FluidGroup) -> Validation {
    check_count("layers.len()", group.layers.len(), 1..=program.layers.len())?;
    check_each("layers", &group.layers, |position, &layer| {
        validate_particle_layer_index(program, "", layer)?;
        check_condition("", layer, program.layers[layer].motion == Motion::Fluid, "a fluid layer")?;
        let is_ascending = position == 0 || group.layers[position - 1] < layer;
        check_condition("", layer, is_ascending, "layers in ascending order")?;
        let is_exclusive = program.find_fluid_group(layer) == Some(index);
        check_condition("", layer, is_exclusive, "a layer that is in no other group")?;
        let is_same_table = program.table_of(layer) == program.table_of(group.layers[0]);
        check_condition("", layer, is_same_table, "a layer of the same table as the group's first")
    })?;
    check_float("spacing", group.spacing, 1e-3..=100.0)?;
    check_float("kernel_radius", group.kernel_radius, 1.5..=3.0)?;
    check_float("max_stiffness", group.max_stiffness, 1e-3..=100.0)?;
    check_integer("round_count", group.round_count, 1..=32)?;
    check_integer("substep_count", group.substep_count, 1..=8)?;
    let has_target = !group.pushes_bodies || program.body_layers().next().is_some();
    check_condition("pushes_bodies", group.pushes_bodies, has_target, "false without a rigid-body layer")
}

/// Kernels read blocks with bounds checks. The CPU reads only meshes, to build rigid-body colliders.
pub fn validate_data_block(block: &[[u32; 4]], has_colliders: bool) -> Validation {
    check_condition("len()", block.len(), !block.is_empty(), "at least 1")?;
    // Only the header of a mesh ends with an offset into its block, that of the distance field.
    let [triangle_count, first_triangle, _, field_offset] = block[0].map(|word| word as usize);
    if !has_colliders || !(1..=block.len()).contains(&field_offset) {
        return Ok(());
    }
    check_count("first_triangle", first_triangle, 1..=field_offset)?;
    let (triangles, _) = block[first_triangle..field_offset].as_chunks::<MESH_TRIANGLE_LENGTH>();
    check_count("triangle_count", triangle_count, 1..=triangles.len())?;
    check_each("triangles", &triangles[..triangle_count], |_, triangle| {
        check_each("", &triangle[..3], |_, &vertex| {
            validate_position(bytemuck::cast::<_, Vec4>(vertex).truncate())
        })
    })
}
