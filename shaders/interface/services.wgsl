// The private declarations that generated effect code may use, with the prefix `faisca_`. It uses no others, and no
// private binding. As in `hooks.wgsl`, the bodies and values are placeholders, and a change breaks shipped effects.
//
// A `record` or a `row_offset` is opaque. A scope's offset is in vectors from the start of its row, and an
// activation's from the start of the current scope.

// ---- All kernels ----

// Returns the value of a parameter of the current scope: at the end of the step, or at the current moment.
fn get_parameter(index: u32) -> vec4f { return vec4f(); }
fn get_interpolated_parameter(index: u32) -> vec4f { return vec4f(); }
// Takes the clock, the parameters and the pose of the scope at `offset`, `level_count` tables towards the host's.
fn push_scope(level_count: u32, offset: u32) -> SavedScope { return SavedScope(); }
fn pop_scope(saved: SavedScope) {}

// The records of `program/abi/assets.rs` that built-in node files read.
fn load_grid_header(offset: u32) -> GridHeader { return GridHeader(); }
fn load_model_header(offset: u32) -> ModelHeader { return ModelHeader(); }
fn load_mesh_header(offset: u32) -> MeshHeader { return MeshHeader(); }
fn load_mesh_triangle(offset: u32) -> MeshTriangle { return MeshTriangle(); }
const MESH_HEADER_LENGTH = 0u;
const MESH_TRIANGLE_LENGTH = 0u;
const MESH_CELL_MARGIN = 0.0;

// ---- Step, inspect and render kernels ----

// Attribute columns start at `FIXED_COLUMN_COUNT`. Only a step kernel can store.
fn load_column(column: u32, slot: u32) -> vec4f { return vec4f(); }
fn store_column(column: u32, slot: u32, value: vec4f) {}

// ---- Step and schedule kernels ----

// Sets `event` to the particle's current state.
fn begin_event() {}
// Emits `event`. Returns its record, or `NO_RECORD` if no record was written.
fn emit_event(queue_index: u32, salt: u32, occurrence_count: u32, ports: EventPorts, slot: u32) -> u32 { return 0u; }
const NO_RECORD = 0u;
// Writes `event` for the sub-system instances that are attached to `slot`, and returns the record.
fn write_attachment_record(queue_index: u32, slot: u32) -> u32 { return 0u; }
// Accesses the attribute with `index` among those that a record carries.
fn load_event_attribute(record: u32, index: u32) -> vec4f { return vec4f(); }
fn store_event_attribute(record: u32, index: u32, value: vec4f) {}

// ---- Step kernels ----

// Fluids only. The last statement of `initialize_particle`.
fn initialize_fluid_attributes() {}
// Fluids only. Whether the particle moves without the fluid solver in this step.
var<private> is_ballistic: bool;
// Rigid bodies only. It takes the surface's properties from `material`.
fn report_obstacle(index: u32, row: u32, obstacle: Obstacle) {}

// ---- Render kernels ----

var<private> renderer_ports: RendererPorts;
// The values that materials pass from a particle to its pixels.
var<private> material_varyings: array<vec4f, MAX_MATERIAL_VARYINGS>;

// ---- Schedule kernels ----

// Makes the scope at `offset` of the current row the current scope.
fn enter_scope(offset: u32) {}
var<private> instance_seed: u32;
var<private> instance_state: u32;
const PLAYING = 0u;
// Sets the clock to that of the current scope, after its activation.
fn restore_scope_clock() {}

// The parameters of the scope that is being written.
var<private> next_parameters: array<vec4f, MAX_PARAMETER_COUNT>;
// The host's table only.
fn get_host_parameter(index: u32) -> vec4f { return vec4f(); }

// A moment that is in no step.
const NEVER = 0.0;
// The moments of this step at which the current layer or scope starts and stops, or `NEVER`.
var<private> start_moment: f32;
var<private> stop_moment: f32;
// Sets those two if the host has sent either name since the activation at `offset` last saw it.
fn receive_host_triggers(offset: u32, start_name: EventName, stop_name: EventName) {}
// Applies those two to the activation at `offset`. With `waits_for_start`, it is stopped until its first start.
fn apply_activation(offset: u32, waits_for_start: bool) {}
// The moment after which events give the current layer no births.
var<private> event_cutoff: f32;
// The fraction of its births that the level of detail leaves the current layer.
var<private> spawn_fraction: f32;

// Returns the moment of this step at which a cue at `seconds` fires, or `NEVER`. `loop_length` is the sequence's
// own loop in seconds, or 0.
fn get_cue_moment(seconds: f32, loop_length: f32) -> f32 { return 0.0; }
// Returns the progress, from 0 to 1, of a ramp that starts at `seconds`, in the middle of this step.
fn get_ramp_fraction(seconds: f32, duration: f32, loop_length: f32) -> f32 { return 0.0; }
// Tables with listeners only. Sets `event` and the attributes from a payload in the scope's space and seconds.
fn set_cue_payload(position_and_size: vec4f, cue_velocity: vec4f, normal: vec4f, cue_color: vec4f, fraction: f32) {}

// Sub-systems only. Moves from the parent scope to the instance's `origin`, and selects its `row`.
fn place_at_origin(row: u32, placing: Placing) {}
fn load_row_attribute(row_offset: u32, index: u32) -> vec4f { return vec4f(); }
fn store_row_attribute(row_offset: u32, index: u32, value: vec4f) {}
