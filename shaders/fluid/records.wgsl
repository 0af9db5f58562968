// What the solver and the layers that feed it both need to know about the fluid's columns.

// The fields of `SolverState.counts`.
const NEIGHBOUR_COUNT_MASK = 0x3ffu;
const WALL_COUNT_SHIFT = 10u;
const WALL_COUNT_MASK = 3u;
const MASS_SHIFT = 12u;

// Returns the index of the input column that holds one member of the `WallColumns` of `wall`.
fn get_wall_column(wall: u32, member: u32) -> u32 {
    return FLUID_COLUMNS_WALLS + WALL_COLUMNS_LENGTH * wall + member;
}
