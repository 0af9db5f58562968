// The definitions that a step kernel uses when its solver and its queries supply none. The linker takes the
// first definition of a name, and lists this file last.

fn begin_solver_step(was_alive: bool) {}

fn end_solver_step() {}

fn begin_neighbour_queries() {}

fn offer_wall(wall: Wall) {}
