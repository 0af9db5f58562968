// The declarations that effect code defines, and that the runtime's kernels use. With `services.wgsl` and
// `shaders/api`, this is the whole interface of bundle format version 2: a change here breaks shipped effects.
//
// Effect code spells each of these names with the prefix `faisca_`. The bodies and values here are placeholders,
// and are never linked. Effect code also defines these unprefixed names of `api/wired.wgsl`: the four `wired_`
// functions; `LOCAL_SPACE` and `STORES_DRIFT`, except in a schedule kernel; and `total_force`, `first_contact` and,
// for free motion, `integrate` in a step kernel.
//
// Its last declaration is `struct Values`, whose members are `vec4u`, `vec4f` or arrays of those. In a schedule
// kernel they include `scopes`, an array of `ScopeDescriptor` vectors, and `spawn_layers`, one of `SpawnDescriptor`s.

// ---- Step, inspect and render kernels ----

// Sets every attribute that is not in the fixed columns, with `load_column` or by computing it again.
fn load_attributes(slot: u32) {}
// Whether the step adds `spin` to `rotation`. Otherwise drawing derives the rotation from the age.
const INTEGRATES_ROTATION = false;
// Whether the solver rotates the particle about the axis `spin`.
const SOLVER_ROTATES = false;
// Whether the step records past positions, and the index of the first column that holds them.
const HAS_HISTORY = false;
const HISTORY_COLUMN = 0u;

// ---- Step kernels, and schedule kernels of sub-systems ----

const EVENT_INPUT_COUNT = 0u;
// Returns the index of the event queue that feeds the event input with index `input`.
fn get_input_queue(input: u32) -> u32 { return 0u; }
// Reads what a newborn inherits through `input`, with `load_event_attribute`.
fn inherit_attributes(input: u32, record: u32) {}

// ---- Step kernels ----

// Runs the emitter and the birth nodes.
fn initialize_particle() {}
fn apply_update_nodes() {}
// Runs the event nodes.
fn emit_events(slot: u32) {}
// Stores, with `store_column`, the columns that never change after birth, and the others.
fn store_constant_attributes(slot: u32) {}
fn store_changing_attributes(slot: u32) {}

// Free motion only. Moves the particle for `dt` seconds, and returns the fraction of `dt` that it survived.
fn advance_particle(dt: f32) -> f32 { return 1.0; }

// Fluids only.
fn describe_fluid() -> Matter { return Matter(); }
// Calls `offer_wall` for each collider within `radius`.
fn collect_walls(radius: f32) {}

// Rigid bodies only.
fn describe_body() -> Body { return Body(); }
// Calls `report_obstacle` for each of the `OBSTACLE_COUNT` obstacles of `row`.
fn report_obstacles(row: u32) {}
const OBSTACLE_COUNT = 0u;

// With neighbour queries only. Returns the cell size of the layer's grid, before the instance's scale.
fn get_search_radius() -> f32 { return 0.0; }

// ---- Inspect and render kernels ----

fn apply_over_life() {}

// ---- Render kernels ----

// Runs the renderer node. The result is the type in `api/primitives.wgsl` that the renderer draws. Except for
// droplets and lights, it also sets `renderer_ports` and `material_varyings`.
fn get_primitive() -> Billboard { return Billboard(); }
// Whether the renderer draws from a sorted or compacted list. Otherwise it draws every slot.
const HAS_DRAW_LIST = false;

// Except for droplets and lights. A fragment shader calls these with no particle loaded.
fn get_renderer_ports() -> RendererPorts { return RendererPorts(); }
fn apply_uv_nodes() {}
fn apply_material_nodes() {}
const HAS_MATERIALS = false;

// ---- Schedule kernels ----

// The number of scopes in a row, and the largest parameter count among them, which is at least 1.
const SCOPE_COUNT = 1u;
const MAX_PARAMETER_COUNT = 1u;
// Runs in the parent of the scope with `index`. Sets `next_parameters`, and returns the scope's placement.
fn place_scope(index: u32, row: u32) -> Placing { return Placing(); }
// Applies the ramps of the scope's sequences to `next_parameters`.
fn ramp_parameters(index: u32) {}

// The number of layers that the table's rows spawn.
const SPAWN_LAYER_COUNT = 0u;
// Applies the activation and the level of detail of the layer with `index`. Returns its limit on live particles
// for each row, or 0 for none.
fn prepare_layer(index: u32) -> u32 { return 0u; }
// `index` counts the spawners of all those layers.
fn run_spawner(index: u32, memory: ptr<function, vec4u>) -> Births { return Births(); }

// Sub-systems only. These keep what an instance inherited, with `store_row_attribute` and `load_row_attribute`.
fn store_inherited_attributes(row_offset: u32) {}
fn load_inherited_attributes(row_offset: u32) {}

// Tables with listeners only. These emit the events of the nodes that listen to a host event or to a cue.
fn handle_host_event(name: u32, slot: u32) {}
fn handle_cue(index: u32, slot: u32) {}
const CUE_COUNT = 0u;
