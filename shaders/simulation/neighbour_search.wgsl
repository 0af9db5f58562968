// Iterates over the other particles of the layer, as they were at the start of the step.

// The maximum radius of a search, in cells.
const MAX_SEARCH_CELLS = 6.0;

struct QueryOrigin {
    position: vec3f,
    owner: u32,
    cells_per_unit: f32,
}

struct NeighbourQuery {
    grid: GridLayout,
    cells_per_unit: f32,
    radius: f32,
    min_cell: vec3i,
    max_cell: vec3i,
    cell: vec3i,
    range: IndexRange,
}

// This is a copy, because a node may run in another scope's row, or at another position along the step.
var<private> query_origin: QueryOrigin;
var<private> query: NeighbourQuery;

fn begin_neighbour_queries() {
    query_origin = QueryOrigin(position, current_row + 1u, 1.0 / max(get_search_radius() * pose.scale, 1e-6));
    searcher_velocity = velocity;
}

fn begin_query(grid: GridLayout, cells_per_unit: f32, radius: f32) {
    let min_cell = get_cell(query_origin.position - radius, cells_per_unit);
    let max_cell = get_cell(query_origin.position + radius, cells_per_unit);
    query = NeighbourQuery(grid, cells_per_unit, radius, min_cell, max_cell, min_cell, get_bucket_range(grid, min_cell, query_origin.owner));
}

fn search_within(radius: f32) {
    begin_query(layer.near_grid, query_origin.cells_per_unit, clamp(radius, 0.0, MAX_SEARCH_CELLS / query_origin.cells_per_unit));
}

fn search_everyone() {
    begin_query(layer.all_pairs_grid, 0.0, 1e18);
}

fn next_neighbour() -> bool {
    loop {
        if query.range.start == query.range.end {
            let is_last = query.cell == query.max_cell;
            if all(is_last) {
                break;
            }
            let advances = vec3(true, is_last.x, is_last.x & is_last.y);
            query.cell = select(query.cell, select(query.cell + 1, query.min_cell, is_last), advances);
            query.range = get_bucket_range(query.grid, query.cell, query_origin.owner);
            continue;
        }
        let index = query.range.start;
        query.range.start++;
        let other = load_grid_position(get_sorted_offset(query.grid, GRID_COLUMNS_POSITION, index));
        let offset = other.position - query_origin.position;
        let squared_distance = dot(offset, offset);
        if squared_distance <= query.radius * query.radius && other.owner == query_origin.owner
            && all(get_cell(other.position, query.cells_per_unit) == query.cell) {
            let motion = load_grid_motion(get_sorted_offset(query.grid, GRID_COLUMNS_MOTION, index));
            let traits = load_neighbour_traits(get_sorted_offset(query.grid, GRID_COLUMNS_TRAITS, index));
            if motion.key != key || squared_distance != 0.0 {
                neighbour = Neighbour(offset, sqrt(squared_distance), motion.velocity, traits.size, traits.mass, traits.id, traits.weight);
                return true;
            }
        }
    }
    return false;
}

// Writes the input columns, which both of the layer's grids share.
@compute @workgroup_size(WORKGROUP_SIZE)
fn write_grid_input(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let slot = get_thread_index(thread, groups);
    if slot >= layer.capacity {
        return;
    }
    let is_stepping = load_stepping_particle(slot);
    let point = GridPosition(position, select(0u, query_origin.owner, is_stepping));
    store_grid_position(get_input_offset(layer.near_grid, GRID_COLUMNS_POSITION, slot), point);
    if is_stepping {
        store_grid_motion(get_input_offset(layer.near_grid, GRID_COLUMNS_MOTION, slot), GridMotion(velocity, key));
        let traits = SearchTraits(size * pose.scale, mass, id, query_origin.cells_per_unit);
        store_search_traits(get_input_offset(layer.near_grid, GRID_COLUMNS_TRAITS, slot), traits);
    }
}
