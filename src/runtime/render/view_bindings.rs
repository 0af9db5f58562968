//! The bind groups through which shaders read a view and its target.

use wgpu::{BindingResource, TextureView};

use crate::program::abi::bindings::{BindGroup, Resource};
use crate::program::abi::{SPLAT_TILE_SIZE, SplatSum};
use crate::runtime::gpu::{self, STORAGE};
use crate::runtime::pipelines::GpuContext;

const LABEL: &str = "faisca view";

/// One array layer of one of the host's textures.
#[derive(Clone, PartialEq)]
pub struct TextureLayer {
    texture: wgpu::Texture,
    layer: u32,
}

/// The buffers in which splats are summed.
#[derive(Clone, PartialEq)]
pub struct SplatBuffers {
    pub size: [u32; 2],
    pub sums: wgpu::Buffer,
    /// A word for each tile, which marks the pixels that splats have touched.
    pub tiles: wgpu::Buffer,
}

/// What a view's bind groups refer to, apart from its uniform and the lights.
#[derive(Clone, PartialEq)]
pub struct ViewResources {
    /// The depth attachment, if shaders can read it.
    pub tested_depth: Option<TextureLayer>,
    /// The depth that soft edges read.
    pub scene_depth: Option<TextureLayer>,
    pub scene_color: Option<TextureView>,
    pub splats: Option<SplatBuffers>,
}

pub struct ViewBindGroups {
    pub resources: ViewResources,
    pub with_scene: wgpu::BindGroup,
    /// For the passes that write depth.
    pub without_scene: wgpu::BindGroup,
    /// For the intermediate passes of liquids: the depth that occludes them, and no colour.
    pub with_occluders: wgpu::BindGroup,
    /// For the surface of liquids, which writes depth.
    pub with_scene_color: wgpu::BindGroup,
    /// The groups that write the splat sums and that resolve them.
    pub splats: Option<[wgpu::BindGroup; 2]>,
}

impl TextureLayer {
    /// Returns the texture of `view` if shaders can read it. An array texture needs `array_layer`.
    pub fn find_readable(context: &GpuContext, view: &TextureView, array_layer: Option<u32>) -> Option<Self> {
        let texture = view.texture();
        let layer = match texture.depth_or_array_layers() {
            1 => 0,
            // OpenGL cannot bind one layer of an array as a 2D texture.
            _ if context.backend == wgpu::Backend::Gl => return None,
            layer_count => array_layer.filter(|&layer| layer < layer_count)?,
        };
        let is_readable =
            texture.sample_count() == 1 && texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING);
        is_readable.then(|| Self { texture: texture.clone(), layer })
    }

    fn create_view(&self) -> TextureView {
        let has_depth = self.texture.format().has_depth_aspect();
        self.texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some("faisca scene depth"),
            dimension: Some(wgpu::TextureViewDimension::D2),
            aspect: if has_depth { wgpu::TextureAspect::DepthOnly } else { wgpu::TextureAspect::All },
            base_array_layer: self.layer,
            array_layer_count: Some(1),
            ..Default::default()
        })
    }
}

impl SplatBuffers {
    pub fn compute_sum_bytes([width, height]: [u32; 2]) -> u64 {
        size_of::<SplatSum>() as u64 * u64::from(width) * u64::from(height)
    }

    pub fn count_tiles(size: [u32; 2]) -> u32 {
        size.iter().map(|side| side.div_ceil(SPLAT_TILE_SIZE)).product()
    }

    pub fn new(device: &wgpu::Device, size: [u32; 2]) -> Self {
        Self {
            size,
            sums: gpu::create_buffer(device, "faisca splat sums", Self::compute_sum_bytes(size), STORAGE),
            tiles: gpu::create_buffer(
                device,
                "faisca splat tiles",
                gpu::words_to_bytes(Self::count_tiles(size)),
                STORAGE,
            ),
        }
    }
}

/// Creates the bind group of a shader that has a view but does not depend on it.
pub fn create_placeholder_view_group(context: &GpuContext) -> wgpu::BindGroup {
    context.create_bind_group("faisca placeholder", BindGroup::View, |resource| {
        matches!(resource, Resource::View | Resource::PointLights)
            .then(|| context.placeholder_uniform.as_entire_binding())
    })
}

impl ViewBindGroups {
    pub fn new(
        context: &GpuContext,
        uniform: &wgpu::Buffer,
        lights: &wgpu::Buffer,
        resources: ViewResources,
    ) -> Self {
        let [tested_depth, scene_depth] = [&resources.tested_depth, &resources.scene_depth]
            .map(|layer| layer.as_ref().map(TextureLayer::create_view));
        let (tested_depth, scene_depth) = (tested_depth.as_ref(), scene_depth.as_ref());
        let (scene_color, splats) = (resources.scene_color.as_ref(), resources.splats.as_ref());
        let create = |group: BindGroup, depth: Option<&TextureView>, color: Option<&TextureView>| {
            context.create_bind_group(LABEL, group, |resource| match resource {
                Resource::View => Some(uniform.as_entire_binding()),
                Resource::PointLights => Some(lights.as_entire_binding()),
                Resource::SceneDepth => depth.map(BindingResource::TextureView),
                Resource::SceneColor => color.map(BindingResource::TextureView),
                Resource::TestedDepth => tested_depth.map(BindingResource::TextureView),
                Resource::SplatSums => Some(splats?.sums.as_entire_binding()),
                Resource::SplatTiles => Some(splats?.tiles.as_entire_binding()),
                _ => None,
            })
        };
        Self {
            with_scene: create(BindGroup::View, scene_depth, scene_color),
            without_scene: create(BindGroup::View, None, None),
            with_occluders: create(BindGroup::View, tested_depth.or(scene_depth), None),
            with_scene_color: create(BindGroup::View, None, scene_color),
            splats: splats.map(|_| {
                [BindGroup::SplatView, BindGroup::SplatResolve].map(|group| create(group, scene_depth, None))
            }),
            resources: resources.clone(),
        }
    }
}
