//! Reads a texture back as an image.

use image::{ImageBuffer, Rgba};

use super::device::Gpu;
use crate::runtime::Error;
use crate::runtime::gpu::{Readback, capture_errors};

/// Blocks until `texture`, which must have four channels of type `T`, has been copied to the CPU.
pub fn read_texture<T: bytemuck::Pod>(
    Gpu { device, queue }: &Gpu,
    texture: &wgpu::Texture,
) -> Result<ImageBuffer<Rgba<T>, Vec<T>>, Error>
where
    Rgba<T>: image::Pixel<Subpixel = T>,
{
    let (width, height) = (texture.width(), texture.height());
    let bytes_per_row =
        (4 * size_of::<T>() as u32 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let size = u64::from(bytes_per_row) * u64::from(height);
    let readback = capture_errors(device, || {
        Readback::submit(device, queue, "preview capture", size, |encoder, buffer| {
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes_per_row), ..Default::default() };
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                texture.size(),
            );
        })
    })?;
    let padded: Vec<T> = readback.wait()?;
    let rows: Vec<_> = padded
        .chunks(bytes_per_row as usize / size_of::<T>())
        .map(|row| &row[..4 * width as usize])
        .collect();
    Ok(ImageBuffer::from_raw(width, height, rows.concat())
        .expect("there are `height` rows of `width` pixels"))
}
