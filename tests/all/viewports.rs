//! Drawing into a rectangle of a target, and into a layer of an array texture.

use faisca::glam::{Vec3, camera::rh};
use faisca::runtime::{Camera, DrawCounts, Runtime, Spawn, Target, TargetFormat, View, Viewport};
use faisca::wgpu::{self, TextureFormat, TextureUsages};
use image::{GenericImageView, RgbaImage};

use crate::support::*;

const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// The row length of a readback must be a multiple of 64 pixels.
const REFERENCE_SIZE: [u32; 2] = [64, 48];
const LARGE_SIZE: [u32; 2] = [192, 100];

/// Fills the selected rectangle with a colour pattern, and with a wall at z = 0 in its left half.
const BACKGROUND: &str = "
    struct Varyings { @builtin(position) position: vec4f, @location(0) clip: vec2f }
    struct Output { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }
    @vertex fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
        let clip = vec2f(f32(index == 1u), f32(index == 2u)) * 4.0 - 1.0;
        return Varyings(vec4f(clip, 0.0, 1.0), clip);
    }
    @fragment fn fragment(input: Varyings) -> Output {
        return Output(vec4f(0.25 + 0.2 * sin(9.0 * input.clip), 0.1, 1.0), select(1.0, 0.9, input.clip.x < 0.0));
    }";

fn create_background_pipeline() -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(BACKGROUND.into());
    let module = &GPU.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    GPU.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(COLOR_FORMAT.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// Draws the background and the effects on the last layer of new textures, and reads that layer back.
fn draw_on_last_layer(
    runtime: &Runtime,
    view: &mut View,
    [width, height]: [u32; 2],
    layer_count: u32,
) -> (RgbaImage, DrawCounts) {
    let (device, layer) = (&GPU.device, layer_count - 1);
    let [color, depth] = [COLOR_FORMAT, DEPTH_FORMAT].map(|format| {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: layer_count },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::TEXTURE_BINDING
                | TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let dimension = Some(wgpu::TextureViewDimension::D2);
        texture.create_view(&wgpu::TextureViewDescriptor {
            dimension,
            base_array_layer: layer,
            ..Default::default()
        })
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &color,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth,
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    if let Some(Viewport { origin: [x, y], size }) = view.viewport {
        pass.set_viewport(x as f32, y as f32, size[0] as f32, size[1] as f32, 0.0, 1.0);
    }
    pass.set_pipeline(&create_background_pipeline());
    pass.draw(0..3, 0..1);
    drop(pass);
    let camera = Camera {
        world_to_view: rh::view::look_at_mat4(Vec3::Z, Vec3::ZERO, Vec3::Y),
        view_to_clip: rh::proj::directx::perspective_infinite(std::f32::consts::FRAC_PI_2, 4.0 / 3.0, 0.1),
    };
    let counts = runtime.draw(&mut encoder, view, &camera, Target::new(&color).with_depth(&depth));

    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (4 * width * height).into(),
        usage,
        mapped_at_creation: false,
    });
    encoder.copy_texture_to_buffer(
        wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x: 0, y: 0, z: layer },
            ..color.texture().as_image_copy()
        },
        wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout: wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
        },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
    GPU.queue.submit([encoder.finish()]);
    while buffer.get_mapped_range(..).is_err() {
        GPU.wait();
    }
    (RgbaImage::from_raw(width, height, buffer.get_mapped_range(..).unwrap().to_vec()).unwrap(), counts)
}

/// Returns an effect for each path that depends on pixel coordinates, with its expected number of splatted renderers.
fn list_scenes() -> [(&'static str, Scene, u32); 5] {
    let create_cloud = |count: u32, size: f32, renderer: &str, values: &str| {
        let emitter =
            format!("lifetime: Float(9), radial_speed: Random(Float(0), Float(3)), size: Float({size})");
        Scene::burst(count, &emitter).add_downstream("move", renderer, values)
    };
    [
        (
            "soft sprites",
            create_cloud(20, 0.5, "sprite", "").add_upstream("soft_edges", "", "sprite.material"),
            0,
        ),
        (
            "soft meshes",
            create_cloud(20, 0.3, "mesh", "blend: Choice(\"alpha\")").add_upstream(
                "soft_edges",
                "",
                "mesh.material",
            ),
            0,
        ),
        (
            "heat haze",
            create_cloud(20, 0.8, "sprite", "").add_upstream("heat_haze", "", "sprite.material"),
            0,
        ),
        ("splats", create_cloud(40_000, 0.004, "sprite", "blend: Choice(\"additive\")"), 1),
        ("liquid", create_cloud(60, 0.2, "liquid", ""), 0),
    ]
}

fn count_different_channels(a: &RgbaImage, b: &RgbaImage) -> usize {
    a.iter().zip(b.iter()).filter(|(a, b)| a.abs_diff(**b) > 2).count()
}

#[test]
fn a_viewport_on_an_array_layer_shows_the_image_of_a_target_of_its_size() {
    // OpenGL cannot read one layer of an array texture.
    let layer_count = if GPU.device.adapter_info().backend == wgpu::Backend::Gl { 1 } else { 3 };
    for (name, scene, splatted) in list_scenes() {
        let mut runtime = create_runtime();
        let mut view = runtime.create_view(TargetFormat::new(COLOR_FORMAT).with_depth(DEPTH_FORMAT));
        let (background, _) = draw_on_last_layer(&runtime, &mut view, REFERENCE_SIZE, 1);
        let effect = runtime.load(scene.compile());
        runtime.wait(effect).unwrap();
        runtime.spawn(effect, Spawn::default().with_seed(1));
        runtime.update(Runtime::LONGEST_FRAME);
        let (expected, _) = draw_on_last_layer(&runtime, &mut view, REFERENCE_SIZE, 1);
        assert!(count_different_channels(&expected, &background) > 200, "{name} is not visible");

        let ([x, y], [width, height]) = ([101, 37], REFERENCE_SIZE);
        (view.viewport, view.array_layer) =
            (Some(Viewport { origin: [x, y], size: REFERENCE_SIZE }), Some(layer_count - 1));
        let (image, counts) = draw_on_last_layer(&runtime, &mut view, LARGE_SIZE, layer_count);
        let difference_count =
            count_different_channels(&image.view(x, y, width, height).to_image(), &expected);
        assert!(difference_count <= 12, "{name}: {difference_count} channels differ");
        assert_eq!(counts.splatted, splatted, "{name}");
        let is_inside =
            |column: u32, row: u32| (x..x + width).contains(&column) && (y..y + height).contains(&row);
        assert!(
            image.enumerate_pixels().all(|(column, row, pixel)| is_inside(column, row) || pixel.0 == [0; 4]),
            "{name}"
        );
    }
}

#[test]
fn a_viewport_outside_the_target_draws_nothing() {
    let mut runtime = create_runtime();
    let mut view = runtime.create_view(TargetFormat::new(COLOR_FORMAT).with_depth(DEPTH_FORMAT));
    let effect = runtime.load(Scene::burst(1, "").add_downstream("move", "sprite", "").compile());
    runtime.wait(effect).unwrap();
    runtime.spawn(effect, Spawn::default());
    runtime.update(STEP_DURATION);
    for (origin, expected_draws) in [([64, 0], 0), ([32, 0], 1)] {
        view.viewport = Some(Viewport { origin, size: REFERENCE_SIZE });
        assert_eq!(draw_on_last_layer(&runtime, &mut view, REFERENCE_SIZE, 1).1.draws, expected_draws);
    }
}
