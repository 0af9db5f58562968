//! Splits a texture into byte planes, and codes each with the previous one as its reference.
//!
//! A plane is one byte of every pixel of every level. It is stored as a mode byte, and then for
//! `MODE_CONSTANT` its value, or for `MODE_PREDICTED` a mask flag, the weights and a rANS stream.

use super::mipmap::{self, LINEAR_TABLE, SRGB_TABLE};
use super::rans::{Decoder, encode_symbols, take_bytes};
use super::spatial::{self, Predictor};
use super::training::fit_predictor;
use crate::program::{Encoding, Texture};

const MODE_CONSTANT: u8 = 0;
/// The plane equals its reference, as the green and blue of a grey image do.
const MODE_COPY: u8 = 1;
const MODE_PREDICTED: u8 = 2;

const CONTEXT_COUNT: u8 = spatial::CONTEXT_COUNT + mipmap::CONTEXT_COUNT;
const ALPHA_OFFSET: usize = 3;

/// Returns the byte offset within a pixel of each plane, in coding order: alpha first, and high bytes first.
fn get_plane_offsets(encoding: Encoding) -> &'static [usize] {
    match encoding {
        Encoding::Srgb | Encoding::Linear => &[ALPHA_OFFSET, 0, 1, 2],
        Encoding::Half => &[7, 1, 3, 5, 6, 0, 2, 4],
    }
}

/// Maps the wrapped differences 0, -1, 1, -2, … to the symbols 0, 1, 2, 3, …
#[inline]
fn encode_zigzag(difference: u8) -> u8 {
    difference << 1 ^ (difference.cast_signed() >> 7).cast_unsigned()
}

#[inline]
fn decode_zigzag(symbol: u8) -> u8 {
    symbol >> 1 ^ (symbol & 1).wrapping_neg()
}

/// Replaces each coded sample of `plane` by `code_sample(context, prediction, sample)`.
fn code_plane(
    texture: &Texture,
    offset: usize,
    plane: &mut [u8],
    reference: &[u8],
    predictor: &Predictor,
    mut code_sample: impl FnMut(u8, u8, u8) -> u8,
) {
    let is_srgb = texture.encoding == Encoding::Srgb && offset != ALPHA_OFFSET;
    let table = if is_srgb { &SRGB_TABLE } else { &LINEAR_TABLE };
    let (mut width, mut height) = (texture.width as usize, texture.height as usize);
    let (mut previous, mut remaining) = plane.split_at_mut(width * height);
    spatial::code_level(previous, reference, width, predictor, &mut code_sample);
    for _ in 1..texture.levels {
        let previous_width = width;
        (width, height) = ((width / 2).max(1), (height / 2).max(1));
        let (level, rest) = remaining.split_at_mut(width * height);
        mipmap::code_level(level, previous, previous_width, table, &mut |context, prediction, sample| {
            code_sample(spatial::CONTEXT_COUNT + context, prediction, sample)
        });
        (previous, remaining) = (level, rest);
    }
}

/// Compresses the pixels of `texture`, which must be valid.
pub fn encode_texture(texture: &Texture) -> Vec<u8> {
    let (offsets, mut output) = (get_plane_offsets(texture.encoding), Vec::new());
    let mut reference = vec![0; texture.pixels.len() / offsets.len()];
    for &offset in offsets {
        let mut plane: Vec<u8> =
            texture.pixels.chunks_exact(offsets.len()).map(|pixel| pixel[offset]).collect();
        if plane == reference {
            output.push(MODE_COPY);
        } else if plane.iter().all(|&sample| sample == plane[0]) {
            output.extend([MODE_CONSTANT, plane[0]]);
        } else {
            let first_level = &plane[..(texture.width * texture.height) as usize];
            let predictor = fit_predictor(first_level, &reference, texture.width as usize);
            output.extend([MODE_PREDICTED, predictor.is_masked.into()]);
            output.extend(predictor.weights.iter().flat_map(|weight| weight.to_le_bytes()));
            let mut symbols = Vec::with_capacity(plane.len());
            code_plane(texture, offset, &mut plane, &reference, &predictor, |context, prediction, sample| {
                symbols.push((context, encode_zigzag(sample.wrapping_sub(prediction))));
                sample
            });
            encode_symbols(&symbols, CONTEXT_COUNT, &mut output);
        }
        reference = plane;
    }
    output
}

/// Returns the pixels of a texture with the size and encoding of `texture`, which must be valid, or
/// `None` if `input` is not exactly one such texture.
pub fn decode_pixels(texture: &Texture, mut input: &[u8]) -> Option<Vec<u8>> {
    let offsets = get_plane_offsets(texture.encoding);
    let mut pixels = vec![0; texture.compute_byte_length() as usize];
    let mut plane = vec![0; pixels.len() / offsets.len()];
    for &offset in offsets {
        match take_bytes(&mut input)? {
            [MODE_COPY] => {}
            [MODE_CONSTANT] => plane.fill(take_bytes::<1>(&mut input)?[0]),
            [MODE_PREDICTED] => {
                let mut predictor = Predictor { is_masked: take_bytes(&mut input)? != [0], weights: [0; _] };
                for weight in &mut predictor.weights {
                    *weight = i16::from_le_bytes(take_bytes(&mut input)?);
                }
                let (mut decoder, mut decoded) = (Decoder::new(input, CONTEXT_COUNT)?, vec![0; plane.len()]);
                code_plane(texture, offset, &mut decoded, &plane, &predictor, |context, prediction, _| {
                    prediction.wrapping_add(decode_zigzag(decoder.decode_symbol(context)))
                });
                (input, plane) = (decoder.finish()?, decoded);
            }
            _ => return None,
        }
        pixels
            .chunks_exact_mut(offsets.len())
            .zip(&plane)
            .for_each(|(pixel, &sample)| pixel[offset] = sample);
    }
    input.is_empty().then_some(pixels)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns a texture of random size whose channels are noise, ramps, constants, copies or masked noise.
    fn generate_texture(random: &mut fastrand::Rng) -> Texture {
        let (width, height) = (random.u32(1..24), random.u32(1..24));
        let mut texture = Texture {
            width,
            height,
            levels: random.u32(1..=width.max(height).ilog2() + 1),
            encoding: [Encoding::Srgb, Encoding::Linear, Encoding::Half][random.usize(..3)],
            pixels: Vec::new(),
        };
        let patterns = [(); 4].map(|()| random.u8(..5));
        for index in 0..texture.compute_byte_length() / 4 {
            let alpha = random.u8(..3) * 127;
            texture.pixels.extend(patterns.map(|pattern| match pattern {
                0 => random.u8(..),
                1 => index as u8,
                2 => 77,
                3 => alpha,
                _ => random.u8(..=alpha),
            }));
        }
        texture
    }

    #[test]
    fn random_textures_round_trip_exactly() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let texture = generate_texture(&mut random);
            assert_eq!(decode_pixels(&texture, &encode_texture(&texture)).as_ref(), Some(&texture.pixels));
        }
    }

    #[test]
    fn corrupt_input_is_rejected_or_decodes_to_the_declared_length() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..200 {
            let texture = generate_texture(&mut random);
            let mut encoded = encode_texture(&texture);
            assert_eq!(decode_pixels(&texture, &encoded[..random.usize(..encoded.len())]), None);
            assert_eq!(decode_pixels(&texture, &[&encoded[..], &[0]].concat()), None);
            let index = random.usize(..encoded.len());
            encoded[index] = random.u8(..);
            assert!(
                decode_pixels(&texture, &encoded).is_none_or(|pixels| pixels.len() == texture.pixels.len())
            );
        }
    }

    /// Existing bundles depend on every detail of the prediction, which a round trip does not check.
    #[test]
    fn encoded_bytes_do_not_change() {
        let mut texture =
            Texture { width: 16, height: 9, levels: 5, encoding: Encoding::Srgb, pixels: Vec::new() };
        let length = texture.compute_byte_length();
        texture.pixels =
            (0..length).map(|index| (index * index / 97 % 251 * (index / 40 % 3).min(1)) as u8).collect();
        let encoded = encode_texture(&texture);
        let mut checksum = flate2::Crc::new();
        checksum.update(&encoded);
        assert_eq!((encoded.len(), checksum.sum()), (9466, 4_006_394_032));
    }
}
