use salva3d::LiquidWorld;
use salva3d::math::Vector;
use salva3d::object::interaction_groups::InteractionGroups;
use salva3d::object::{Boundary, Fluid};
use salva3d::solver::{DFSPHSolver, XSPHViscosity};

const SPACING: f32 = 0.05;
/// Dimensions in units of `SPACING`. The tank has no lid; its walls contain nearly all of the water.
const COLUMN: [i32; 3] = [22, 42, 22];
const TANK: [i32; 3] = [88, 70, 22];

fn iterate_cells(from: i32, [x, y, z]: [i32; 3]) -> impl Iterator<Item = [i32; 3]> {
    (from..x).flat_map(move |x| (from..y).flat_map(move |y| (from..z).map(move |z| [x, y, z])))
}

fn cell_center(cell: [i32; 3]) -> Vector<f32> {
    cell.map(|index| (index as f32 + 0.5) * SPACING).into()
}

pub fn run(substeps: u32, frames: u32) {
    // salva's particle volume is 0.8 of the bounding cube. The kernel radius is two spacings, as in faisca.
    let radius = 0.5 * SPACING / 0.8_f32.cbrt();
    let solver: DFSPHSolver = DFSPHSolver::new();
    let mut world = LiquidWorld::new(solver, radius, SPACING / radius, 1.0);
    let mut water = Fluid::new(
        iterate_cells(0, COLUMN).map(cell_center).collect(),
        radius,
        1000.0,
        InteractionGroups::default(),
    );
    water.nonpressure_forces.push(Box::new(XSPHViscosity::new(0.06, 0.0)));
    let water = world.add_fluid(water);
    let is_wall = |cell: &[i32; 3]| cell.contains(&-1) || cell[0] == TANK[0] || cell[2] == TANK[2];
    let walls = iterate_cells(-1, TANK.map(|side| side + 1)).filter(is_wall).map(cell_center).collect();
    world.add_boundary(Boundary::new(walls, InteractionGroups::default()));

    let step = 1.0 / (60 * substeps) as f32;
    let frame_ms = crate::time_frames(frames, || {
        (0..substeps).for_each(|_| world.step(step, &Vector::new(0.0, -9.81, 0.0)))
    });
    let positions = &world.fluids()[water].positions;
    let is_outside = |position: &&Vector<f32>| {
        position.min() < -SPACING || position.x > cell_center(TANK).x || position.z > cell_center(TANK).z
    };
    let live = positions.len() - positions.iter().filter(is_outside).count();
    println!(r#"{{"live":{live},"net_ms":{frame_ms}}}"#);
}
