//! The formats of the preview's render targets.

use wgpu::{TextureFormat, TextureUsages};

use crate::runtime::{TargetFormat, gpu};

pub const HDR_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// Stores `f32` bit patterns, because `Rgba32Float` is not renderable on every OpenGL driver.
pub const LINEAR_FORMAT: TextureFormat = TextureFormat::Rgba32Uint;
/// Stores sRGB-encoded values, which egui and the image encoders expect.
pub const OUTPUT_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// Returns the format of the attachments that particles are drawn on.
pub fn get_scene_format() -> TargetFormat {
    TargetFormat::new(HDR_FORMAT).with_depth(DEPTH_FORMAT)
}

/// Creates a render attachment that can be sampled and, unless it is a depth buffer, copied from.
pub fn create_target(
    device: &wgpu::Device,
    label: &str,
    size: [u32; 2],
    format: TextureFormat,
) -> wgpu::TextureView {
    let copy_usage = if format == DEPTH_FORMAT { TextureUsages::empty() } else { TextureUsages::COPY_SRC };
    gpu::create_texture_view(device, label, size, format, TextureUsages::RENDER_ATTACHMENT | copy_usage)
}
