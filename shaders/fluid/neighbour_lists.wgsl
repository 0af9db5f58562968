// Lists each sorted particle's neighbours once for a round. A list is a column of vectors of four indices.

// The coordinates of the particle that pads the lists.
const PADDING_COORDINATE = 1e15;

fn get_solver_offset(column: u32, index: u32) -> u32 {
    return get_sorted_offset(fluid_group.grid, column, index);
}

fn get_solver_input_offset(column: u32, input: u32) -> u32 {
    return get_input_offset(fluid_group.grid, column, input);
}

fn load_solver_position(index: u32) -> vec3f {
    return load_grid_position_position(get_solver_offset(GRID_COLUMNS_POSITION, index));
}

fn count_sorted_particles() -> u32 {
    return atomicLoad(&scratch[fluid_group.grid.counters]);
}

fn get_list_offset(index: u32, batch: u32) -> u32 {
    return fluid_group.lists + batch * fluid_group.grid.capacity + index;
}

// Returns the index that pads a list's last vector. The grid has spare capacity, so no particle has it.
fn get_padding_index() -> u32 {
    return fluid_group.grid.capacity - 1u;
}

// Lists the particles within `radius`, as many as fit. Returns the number of all of them.
fn list_neighbours(index: u32, point: GridPosition, cells_per_unit: f32, radius: f32) -> u32 {
    let center = point.position;
    let center_cell = get_cell(center, cells_per_unit);
    var count = 0u;
    var batch = vec4u(get_padding_index());
    for (var cell_index = 0; cell_index < 27; cell_index++) {
        let cell = center_cell + (vec3i(cell_index % 3, cell_index / 3 % 3, cell_index / 9) - 1);
        let corner = vec3f(cell) * fluid_group.kernel_radius;
        let to_cell = clamp(center, corner, corner + fluid_group.kernel_radius) - center;
        if dot(to_cell, to_cell) >= radius * radius {
            continue;
        }
        let range = get_bucket_range(fluid_group.grid, cell, point.owner);
        for (var other_index = range.start; other_index < range.end; other_index++) {
            let other = load_grid_position(get_solver_offset(GRID_COLUMNS_POSITION, other_index));
            if dot(other.position - center, other.position - center) < radius * radius && other_index != index && other.owner == point.owner
                && all(get_cell(other.position, cells_per_unit) == cell) {
                batch = select(batch, vec4u(other_index), vec4u(0u, 1u, 2u, 3u) == vec4u(count % 4u));
                count++;
                if count % 4u == 0u && count <= 4u * fluid_group.list_length {
                    neighbour_lists[get_list_offset(index, count / 4u - 1u)] = batch;
                    batch = vec4u(get_padding_index());
                }
            }
        }
    }
    if count % 4u != 0u && count < 4u * fluid_group.list_length {
        neighbour_lists[get_list_offset(index, count / 4u)] = batch;
    }
    return count;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn find_neighbours(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let index = get_thread_index(thread, groups);
    if index == 0u {
        store_grid_position(get_solver_offset(GRID_COLUMNS_POSITION, get_padding_index()), GridPosition(vec3f(PADDING_COORDINATE), 0u));
        store_fluid_pressure(get_solver_offset(SOLVER_COLUMNS_PRESSURE, get_padding_index()), FluidPressure(vec3f(PADDING_COORDINATE), 0u));
    }
    if index >= count_sorted_particles() {
        return;
    }
    let point = load_grid_position(get_solver_offset(GRID_COLUMNS_POSITION, index));
    let input = load_fluid_traits_input(get_solver_offset(GRID_COLUMNS_TRAITS, index));
    // This is the value that the grid was built with, so both round alike.
    let cells_per_unit = load_fluid_traits_cells_per_unit(get_solver_input_offset(GRID_COLUMNS_TRAITS, input));
    let max_count = 4u * fluid_group.list_length;
    // The edge of the kernel has almost no weight. If the list overflows, a smaller radius keeps the nearest
    // particles in all directions.
    var radius = 0.99 * fluid_group.kernel_radius;
    var count = 0u;
    for (var attempt = 0; attempt < 2; attempt++) {
        count = list_neighbours(index, point, cells_per_unit, radius);
        if count <= max_count {
            break;
        }
        radius *= pow(0.8 * f32(max_count) / f32(count), 1.0 / 3.0);
    }
    store_solver_state_counts(get_solver_offset(SOLVER_COLUMNS_STATE, index), min(count, max_count));
}
