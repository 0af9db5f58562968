//! Predicts a mip level as the 2×2 box filter of the previous one.

/// Contexts 0 to 7 are the eighths of a code by which the filtered value exceeds the prediction.
pub const CONTEXT_COUNT: u8 = 9;
/// The context of four equal samples.
const CONSTANT_CONTEXT: u8 = 8;
const LINEAR_SCALE: f64 = (1 << 24) as f64;

/// The linear value of each code, in fixed point. It is strictly increasing.
pub type TransferTable = [u32; 256];

pub static LINEAR_TABLE: TransferTable = build_table(false);
pub static SRGB_TABLE: TransferTable = build_table(true);

const fn build_table(is_srgb: bool) -> TransferTable {
    let (mut table, mut code) = ([0; 256], 0);
    while code < table.len() {
        let value = code as f64 / 255.0;
        table[code] = (LINEAR_SCALE * if is_srgb { decode_srgb(value) } else { value }) as u32;
        code += 1;
    }
    table
}

/// The sRGB transfer function. `powf` differs between platforms, so `x^2.4` is computed as
/// `x² · (x²)^(1/5)`, with Newton's method for the root.
const fn decode_srgb(encoded: f64) -> f64 {
    if encoded <= 0.04045 {
        return encoded / 12.92;
    }
    let base = (encoded + 0.055) / 1.055;
    let (square, mut root, mut iteration) = (base * base, 1.0, 0);
    while iteration < 20 {
        root = (4.0 * root + square / (root * root * root * root)) / 5.0;
        iteration += 1;
    }
    square * root
}

/// Replaces each of `samples`, in raster order, by `code_sample(context, prediction, sample)`.
/// `previous` is the next larger level.
pub fn code_level(
    samples: &mut [u8],
    previous: &[u8],
    previous_width: usize,
    table: &TransferTable,
    code_sample: &mut impl FnMut(u8, u8, u8) -> u8,
) {
    let (width, previous_height) = ((previous_width / 2).max(1), previous.len() / previous_width);
    for (y, row) in samples.chunks_exact_mut(width).enumerate() {
        let [upper, lower] =
            [2 * y, (2 * y + 1).min(previous_height - 1)].map(|y| &previous[y * previous_width..]);
        for (x, sample) in row.iter_mut().enumerate() {
            let (left, right) = (2 * x, (2 * x + 1).min(previous_width - 1));
            let (context, prediction) =
                predict_sample([upper[left], upper[right], lower[left], lower[right]], table);
            *sample = code_sample(context, prediction, *sample);
        }
    }
}

/// Returns the context, and the largest code whose linear value does not exceed the mean of `block`.
#[inline]
fn predict_sample(block: [u8; 4], table: &TransferTable) -> (u8, u8) {
    if block == [block[0]; 4] {
        return (CONSTANT_CONTEXT, block[0]);
    }
    let mean = block.iter().map(|&code| table[usize::from(code)]).sum::<u32>() / 4;
    // The samples differ, so the mean is below the last entry.
    let code = table.partition_point(|&value| value <= mean) - 1;
    let eighths = 8 * (mean - table[code]) / (table[code + 1] - table[code]);
    (eighths as u8, code as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn black_and_white_average_to_half_the_linear_intensity() {
        // 0.5 is code 127.5 on a linear scale, and code 187.52 in sRGB.
        assert_eq!(predict_sample([0, 255, 0, 255], &LINEAR_TABLE), (4, 127));
        assert_eq!(predict_sample([0, 255, 0, 255], &SRGB_TABLE), (4, 187));
    }
}
