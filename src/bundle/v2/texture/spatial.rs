//! Predicts the samples of the first mip level from earlier samples and from a reference plane.

/// The number of neighbour differences that a prediction weights.
pub const TAP_COUNT: usize = 11;
/// The number of fractional bits in a weight.
pub const WEIGHT_BITS: u32 = 10;
/// Context 0 is a constant region. The others are half-octave classes of the local prediction error.
pub const CONTEXT_COUNT: u8 = 16;
const LEFT_PADDING: usize = 2;

/// The parameters of the prediction for one plane.
pub struct Predictor {
    pub weights: [i16; TAP_COUNT],
    /// Whether samples are 0 wherever the reference is 0, as premultiplied colour is. Those are not coded.
    pub is_masked: bool,
}

/// The current row of a plane and the two rows above it, padded with zeros.
pub struct RowWindow {
    /// The current row is last.
    rows: [Vec<u8>; 3],
}

impl RowWindow {
    pub fn new(width: usize) -> Self {
        Self { rows: std::array::from_fn(|_| vec![0; LEFT_PADDING + width + 1]) }
    }

    /// Moves down by one row, whose samples are `row`.
    pub fn push_row(&mut self, row: &[u8]) {
        self.rows.rotate_left(1);
        self.rows[2][LEFT_PADDING..][..row.len()].copy_from_slice(row);
    }

    #[inline]
    fn set_sample(&mut self, x: usize, value: u8) {
        self.rows[2][LEFT_PADDING + x] = value;
    }

    /// Returns the samples west, north, north-west, north-east, two west and two north of column `x`.
    #[inline]
    pub fn get_neighbours(&self, x: usize) -> [i32; 6] {
        let [two_above, above, current] = &self.rows;
        let (above, current) = (&above[x..x + 4], &current[x..x + 2]);
        [
            current[1] as i32,
            above[2] as i32,
            above[1] as i32,
            above[3] as i32,
            current[0] as i32,
            two_above[x + 2] as i32,
        ]
    }
}

/// Returns the differences of `neighbours` from the west sample, and of `reference_neighbours` from
/// `reference`. Their weighted sum predicts the difference of a sample from its west neighbour.
#[inline]
pub fn compute_taps(neighbours: [i32; 6], reference_neighbours: [i32; 6], reference: u8) -> [i32; TAP_COUNT] {
    let (west, reference) = (neighbours[0], i32::from(reference));
    [
        neighbours[1] - west,
        neighbours[2] - west,
        neighbours[3] - west,
        neighbours[4] - west,
        neighbours[5] - west,
        reference_neighbours[0] - reference,
        reference_neighbours[1] - reference,
        reference_neighbours[2] - reference,
        reference_neighbours[3] - reference,
        reference_neighbours[4] - reference,
        reference_neighbours[5] - reference,
    ]
}

/// Replaces each coded sample, in raster order, by `code_sample(context, prediction, sample)`.
/// A prediction depends only on samples that have already been replaced.
pub fn code_level(
    samples: &mut [u8],
    reference: &[u8],
    width: usize,
    predictor: &Predictor,
    code_sample: &mut impl FnMut(u8, u8, u8) -> u8,
) {
    let [mut window, mut reference_window, mut errors] = [(); 3].map(|()| RowWindow::new(width));
    let zero_row = vec![0; width];
    for (row, reference_row) in samples.chunks_exact_mut(width).zip(reference.chunks_exact(width)) {
        window.push_row(&zero_row);
        errors.push_row(&zero_row);
        reference_window.push_row(reference_row);
        for (x, (sample, &reference)) in row.iter_mut().zip(reference_row).enumerate() {
            if predictor.is_masked && reference == 0 {
                continue;
            }
            let neighbours @ [west, north, north_west, north_east, ..] = window.get_neighbours(x);
            let (reference_neighbours, error) =
                (reference_window.get_neighbours(x), errors.get_neighbours(x));
            let activity = 2 * (error[0] + error[1])
                + (error[2] + error[3] + error[4] + error[5])
                + ((west - north_west).abs() + (north - north_west).abs()) / 2;
            let is_constant = activity == 0
                && (west == north && west == north_west && west == north_east)
                && reference_neighbours[0] == i32::from(reference);
            let (context, prediction) = if is_constant {
                (0, west as u8)
            } else {
                let taps = compute_taps(neighbours, reference_neighbours, reference);
                let mut sum = 1 << (WEIGHT_BITS - 1);
                for (tap, &weight) in taps.iter().zip(&predictor.weights) {
                    sum += tap * i32::from(weight);
                }
                let class = ((activity + 1) * (activity + 1)).ilog2() as u8;
                ((1 + class).min(CONTEXT_COUNT - 1), (west + (sum >> WEIGHT_BITS)).clamp(0, 255) as u8)
            };
            *sample = code_sample(context, prediction, *sample);
            window.set_sample(x, *sample);
            errors.set_sample(x, sample.abs_diff(prediction));
        }
    }
}
