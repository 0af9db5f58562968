//! Decodes images, and bakes them to mipmapped textures for renderers or to packed RGBA8 for kernels.

use std::io::Cursor;
use std::path::Path;
use std::sync::LazyLock;

use glam::{Vec3, Vec4};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgba, Rgba32FImage};

use super::packing::pack_words;
use crate::document::AssetError;
use crate::program::abi::{ImageHeader, Record};
use crate::program::{Encoding, Texture};
use crate::srgb;

const MAX_KERNEL_IMAGE_SIZE: u32 = 2048;
/// The maximum texture dimension that every device supports.
const MAX_TEXTURE_SIZE: u32 = 8192;
const MAX_HALF_FLOAT: f32 = 65504.0;

/// The interpretation of a texture's channels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum TextureContent {
    Color,
    /// sRGB colour with premultiplied alpha.
    Premultiplied,
    /// Linear data, such as a mask or noise.
    Data,
}

/// Detects the format from the signature or, because TGA has none, from the extension of `path`.
pub fn decode_image(bytes: &[u8], path: &Path) -> Result<DynamicImage, AssetError> {
    let format = image::guess_format(bytes)
        .or(ImageFormat::from_path(path))
        .map_err(|_| AssetError::UnsupportedImageFormat)?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::no_limits();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_TEXTURE_SIZE), Some(MAX_TEXTURE_SIZE));
    reader.limits(limits);
    let oriented = reader.into_decoder().and_then(|mut decoder| {
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        Ok(image)
    });
    oriented
        .or_else(|error| {
            (format == ImageFormat::OpenExr).then(|| decode_grayscale_exr(bytes)).flatten().ok_or(error)
        })
        .map_err(|error| match error {
            image::ImageError::Limits(_) => AssetError::ImageTooLarge { maximum: MAX_TEXTURE_SIZE },
            other => AssetError::Decode { format: "image", message: other.to_string() },
        })
        .and_then(|image| {
            (image.width().min(image.height()) > 0).then_some(image).ok_or(AssetError::EmptyImage)
        })
}

/// Decodes a single-channel EXR with optional alpha. The `image` crate requires RGB channels.
fn decode_grayscale_exr(bytes: &[u8]) -> Option<DynamicImage> {
    use exr::prelude::*;
    let header = MetaData::read_from_buffered(bytes, false).ok()?.headers.into_iter().next()?;
    let is_grey = |channel: &&ChannelDescription| channel.name != *"A";
    let name = header.channels.list.iter().find(is_grey)?.name.clone();
    let size = Some(header.layer_size)
        .filter(|size| size.0.max(size.1) <= MAX_TEXTURE_SIZE as usize && header.channels.list.len() <= 2)?;
    let reader = read()
        .no_deep_data()
        .largest_resolution_level()
        .specific_channels()
        .required(name)
        .optional("A", 1.0);
    let pixels = reader.collect_pixels(
        |_, _| Rgba32FImage::new(size.0 as u32, size.1 as u32),
        |image, coordinate, (grey, alpha): (f32, f32)| {
            image.put_pixel(coordinate.0 as u32, coordinate.1 as u32, Rgba([grey, grey, grey, alpha]))
        },
    );
    Some(
        pixels
            .first_valid_layer()
            .all_attributes()
            .from_buffered(Cursor::new(bytes))
            .ok()?
            .layer_data
            .channel_data
            .pixels
            .into(),
    )
}

fn is_floating_point(image: &DynamicImage) -> bool {
    matches!(image, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_))
}

/// Returns an [`ImageHeader`], followed by the sRGB pixels.
pub fn bake_kernel_image(mut image: DynamicImage) -> Vec<[u32; 4]> {
    if is_floating_point(&image) {
        let mut linear = image.into_rgba32f();
        linear
            .pixels_mut()
            .flat_map(|pixel| &mut pixel.0[..3])
            .for_each(|channel| *channel = srgb::from_linear(*channel));
        image = linear.into();
    }
    let size = MAX_KERNEL_IMAGE_SIZE;
    let image = if image.width().max(image.height()) > size { image.thumbnail(size, size) } else { image }
        .into_rgba8();
    let words: Vec<_> = image.pixels().map(|pixel| u32::from_le_bytes(pixel.0)).collect();
    let header = ImageHeader { size: image.dimensions().into(), ..ImageHeader::default() };
    header.as_vectors().iter().copied().chain(pack_words(&words)).collect()
}

/// Returns the checkerboard that replaces a texture that failed to load.
pub fn create_placeholder() -> Texture {
    let checker = |x: u32, y: u32| {
        Rgba(if (x / 16 + y / 16).is_multiple_of(2) { [255, 0, 255, 255] } else { [40, 40, 40, 255u8] })
    };
    bake_texture(image::RgbaImage::from_fn(64, 64, checker).into(), TextureContent::Color)
}

/// A function on 0 to 1, tabulated at 16-bit precision because it is evaluated for every texel.
struct LookupTable(Vec<f32>);

impl LookupTable {
    fn new(function: fn(f32) -> f32) -> Self {
        Self((0..=u16::MAX).map(|step| function(f32::from(step) / 65535.0)).collect())
    }

    fn sample(&self, input: f32) -> f32 {
        self.0[usize::from((input * 65535.0 + 0.5) as u16)]
    }
}

static TO_LINEAR: LazyLock<LookupTable> = LazyLock::new(|| LookupTable::new(srgb::to_linear));
static FROM_LINEAR: LazyLock<LookupTable> = LazyLock::new(|| LookupTable::new(srgb::from_linear));

pub fn bake_texture(image: DynamicImage, content: TextureContent) -> Texture {
    let is_exr = is_floating_point(&image);
    let encoding = match content {
        _ if image.color().bytes_per_pixel() > image.color().channel_count() => Encoding::Half,
        TextureContent::Data => Encoding::Linear,
        _ => Encoding::Srgb,
    };
    let (width, height) = (image.width(), image.height());
    let mut texture =
        Texture { width, height, levels: width.max(height).ilog2() + 1, encoding, pixels: Vec::new() };
    texture.pixels.reserve((width * height) as usize * if encoding == Encoding::Half { 11 } else { 6 });
    let to_linear = &*TO_LINEAR;
    // Filtering straight alpha produces fringes, so premultiply. EXR data is already premultiplied.
    let premultiply = |texel: Vec4| {
        let texel = Vec4::select(texel.cmpgt(Vec4::ZERO), texel, Vec4::ZERO);
        let (color, alpha) = (texel.truncate(), texel.w.min(1.0));
        let color = match content {
            _ if is_exr => color.min(Vec3::splat(MAX_HALF_FLOAT)),
            TextureContent::Color => color.map(|channel| to_linear.sample(channel)) * alpha,
            TextureContent::Premultiplied => color.map(|channel| to_linear.sample(channel)),
            TextureContent::Data => color * alpha,
        };
        color.extend(alpha)
    };
    let mut level = if encoding == Encoding::Half {
        let image = image.into_rgba32f();
        append_mip_level(&mut texture, (width, height), |x, y| premultiply(image[(x, y)].0.into()))
    } else {
        let image = image.into_rgba8();
        append_mip_level(&mut texture, (width, height), |x, y| {
            premultiply(Vec4::from(image[(x, y)].0.map(f32::from)) / 255.0)
        })
    };
    for _ in 1..texture.levels {
        level = append_mip_level(&mut texture, level.dimensions(), |x, y| level[(x, y)].0.into());
    }
    texture
}

/// Encodes one mip level into `texture`, and returns the next smaller level.
fn append_mip_level(
    texture: &mut Texture,
    (width, height): (u32, u32),
    texel: impl Fn(u32, u32) -> Vec4,
) -> Rgba32FImage {
    let (pixels, from_linear) = (&mut texture.pixels, &*FROM_LINEAR);
    let bytes = |texel: Vec4| (texel * 255.0 + 0.5).to_array().map(|level| level as u8);
    for y in 0..height {
        for texel in (0..width).map(|x| texel(x, y)) {
            match texture.encoding {
                Encoding::Srgb => pixels.extend(bytes(
                    texel.truncate().map(|channel| from_linear.sample(channel)).extend(texel.w),
                )),
                Encoding::Linear => pixels.extend(bytes(texel)),
                Encoding::Half => pixels.extend(
                    texel.to_array().map(|channel| half::f16::from_f32(channel).to_le_bytes()).as_flattened(),
                ),
            }
        }
    }
    downsample(width, height, texel)
}

/// Halves the resolution with a box filter, so that flipbook cells do not bleed into each other.
fn downsample(width: u32, height: u32, texel: impl Fn(u32, u32) -> Vec4) -> Rgba32FImage {
    // If `size` is odd, a destination texel overlaps three source texels.
    let compute_footprint = |coordinate: u32, size: u32| {
        let (half, reciprocal) = ((size / 2) as f32, 1.0 / size as f32);
        let (count, weights) = match size {
            1 => (1, [1.0; 3]),
            _ if size.is_multiple_of(2) => (2, [0.5; 3]),
            _ => (
                3,
                [
                    (half - coordinate as f32) * reciprocal,
                    half * reciprocal,
                    (coordinate + 1) as f32 * reciprocal,
                ],
            ),
        };
        (2 * coordinate..2 * coordinate + count).zip(weights)
    };
    Rgba32FImage::from_fn((width / 2).max(1), (height / 2).max(1), |x, y| {
        let sum_row = |y| compute_footprint(x, width).map(|(x, weight)| texel(x, y) * weight).sum::<Vec4>();
        Rgba(compute_footprint(y, height).map(|(y, weight)| sum_row(y) * weight).sum::<Vec4>().into())
    })
}
