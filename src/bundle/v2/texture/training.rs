//! Fits the spatial predictor to a plane by weighted least squares.

use super::spatial::{Predictor, RowWindow, TAP_COUNT, WEIGHT_BITS, compute_taps};

/// The approximate number of samples that a fit uses.
const TRAINING_SAMPLE_COUNT: usize = 50_000;

/// The normal equations. The last column is the right-hand side.
type Equations = [[f64; TAP_COUNT + 1]; TAP_COUNT];

/// Returns the predictor for the first level of a plane. The result is the same on every platform,
/// because it uses only correctly rounded floating-point operations.
pub fn fit_predictor(samples: &[u8], reference: &[u8], width: usize) -> Predictor {
    let is_masked = samples.iter().zip(reference).all(|(&sample, &reference)| reference != 0 || sample == 0);
    let stride = (samples.len() / TRAINING_SAMPLE_COUNT) | 1;
    let [mut window, mut reference_window] = [(); 2].map(|()| RowWindow::new(width));
    let mut equations: Equations = [[0.0; _]; _];
    for (y, (row, reference_row)) in
        samples.chunks_exact(width).zip(reference.chunks_exact(width)).enumerate()
    {
        window.push_row(row);
        reference_window.push_row(reference_row);
        for x in (y % stride..width).step_by(stride).filter(|&x| !is_masked || reference_row[x] != 0) {
            let neighbours = window.get_neighbours(x);
            let taps = compute_taps(neighbours, reference_window.get_neighbours(x), reference_row[x]);
            if taps != [0; TAP_COUNT] {
                add_observation(&mut equations, taps, i32::from(row[x]) - neighbours[0]);
            }
        }
    }
    let weights =
        solve_equations(equations).map(|weight| (weight * f64::from(1 << WEIGHT_BITS)).round() as i16);
    Predictor { weights, is_masked }
}

fn add_observation(equations: &mut Equations, taps: [i32; TAP_COUNT], target: i32) {
    // The coded size grows with the logarithm of an error, so edges get less weight than in a plain fit.
    let weight = 1.0 / f64::from(1 + taps[0].abs() + taps[1].abs() + taps[2].abs());
    let terms: [f64; TAP_COUNT + 1] =
        std::array::from_fn(|index| (*taps.get(index).unwrap_or(&target)).into());
    for (equation, tap) in equations.iter_mut().zip(terms) {
        for (coefficient, term) in equation.iter_mut().zip(&terms) {
            *coefficient += weight * tap * term;
        }
    }
}

/// Solves by Gauss-Jordan elimination. A ridge term makes the matrix positive definite, so no pivot is 0.
fn solve_equations(mut equations: Equations) -> [f64; TAP_COUNT] {
    equations.iter_mut().enumerate().for_each(|(index, equation)| equation[index] += 1.0);
    for pivot in 0..TAP_COUNT {
        let pivot_row = equations[pivot];
        for (_, equation) in equations.iter_mut().enumerate().filter(|(index, _)| *index != pivot) {
            let factor = equation[pivot] / pivot_row[pivot];
            equation.iter_mut().zip(pivot_row).for_each(|(coefficient, term)| *coefficient -= factor * term);
        }
    }
    std::array::from_fn(|index| equations[index][TAP_COUNT] / equations[index][index])
}
