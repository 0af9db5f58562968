//! Drawing into host-owned render targets, with host-supplied cameras.

use faisca::glam::{Mat4, Vec3, camera::rh};
use faisca::preview::Gpu;
use faisca::runtime::{
    Camera, DrawCounts, Event, Light, Runtime, Spawn, Status, Target, TargetFormat, Transform, View,
};
use faisca::wgpu::{self, TextureFormat, TextureUsages};

use crate::support::*;

const IMAGE_SIZE: u32 = 64;
const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

struct TestTarget {
    gpu: Gpu,
    format: TargetFormat,
    view: View,
}

/// Creates a camera at z = 1. Every projection in this file spans -1 to 1 at z = 0.
fn create_camera(projection: Mat4) -> Camera {
    Camera { world_to_view: rh::view::look_at_mat4(Vec3::Z, Vec3::ZERO, Vec3::Y), view_to_clip: projection }
}

fn create_front_camera() -> Camera {
    create_camera(rh::proj::directx::perspective_infinite(std::f32::consts::FRAC_PI_2, 1.0, 0.1))
}

impl TestTarget {
    fn new(runtime: &mut Runtime, format: TargetFormat) -> Self {
        Self { gpu: GPU.clone(), format, view: runtime.create_view(format) }
    }

    /// Draws over a black target whose depth is cleared to the plane z = 0, and reads the image back.
    fn draw(&mut self, runtime: &Runtime, camera: &Camera) -> (image::RgbaImage, DrawCounts) {
        let Gpu { device, queue } = &self.gpu;
        let size = wgpu::Extent3d { width: IMAGE_SIZE, height: IMAGE_SIZE, depth_or_array_layers: 1 };
        let create_texture = |format, sample_count| {
            let read_usage = if sample_count == 1 {
                TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING
            } else {
                TextureUsages::empty()
            };
            let (usage, dimension) = (
                TextureUsages::RENDER_ATTACHMENT
                    | if format == TextureFormat::Depth24PlusStencil8 {
                        read_usage - TextureUsages::COPY_SRC
                    } else {
                        read_usage
                    },
                wgpu::TextureDimension::D2,
            );
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size,
                mip_level_count: 1,
                sample_count,
                dimension,
                format,
                usage,
                view_formats: &[],
            };
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        let (color, resolved) =
            (create_texture(self.format.color, self.format.samples), create_texture(self.format.color, 1));
        let depth = self.format.depth.map(|format| create_texture(format, self.format.samples));
        let wall_depth = (camera.view_to_clip * camera.world_to_view).project_point3(Vec3::ZERO).z;
        let create_attachment = |resolve_target, load| {
            Some(wgpu::RenderPassColorAttachment {
                view: &color,
                depth_slice: None,
                resolve_target,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[create_attachment(None, wgpu::LoadOp::Clear(wgpu::Color::BLACK))],
            depth_stencil_attachment: depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wall_depth),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        let counts = runtime.draw(
            &mut encoder,
            &mut self.view,
            camera,
            Target { depth: depth.as_ref(), ..Target::new(&color) },
        );
        if self.format.samples > 1 {
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[create_attachment(Some(&resolved), wgpu::LoadOp::Load)],
                ..Default::default()
            });
        }
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (4 * IMAGE_SIZE * IMAGE_SIZE).into(),
            usage,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * IMAGE_SIZE), ..Default::default() };
        let source = if self.format.samples > 1 { &resolved } else { &color };
        encoder.copy_texture_to_buffer(
            source.texture().as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            size,
        );
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
        queue.submit([encoder.finish()]);
        while buffer.get_mapped_range(..).is_err() {
            self.gpu.wait();
        }
        (
            image::RgbaImage::from_raw(IMAGE_SIZE, IMAGE_SIZE, buffer.get_mapped_range(..).unwrap().to_vec())
                .unwrap(),
            counts,
        )
    }
}

fn load_and_spawn(runtime: &mut Runtime, scene: &Scene, spawn: Spawn) -> faisca::runtime::InstanceId {
    let effect = runtime.load(scene.compile());
    runtime.wait(effect).unwrap();
    let instance = runtime.spawn(effect, spawn);
    runtime.update(STEP_DURATION);
    instance
}

fn create_square(values: &str) -> Scene {
    Scene::burst(1, "size: Float(0.5), lifetime: Choice(\"endless\")").set("dots", values).add_downstream(
        "move",
        "sprite",
        "texture: Choice(\"none\")",
    )
}

#[test]
fn every_target_format_depth_tests_against_the_scene() {
    use rh::proj::directx::{orthographic, perspective_infinite_reverse};
    let plain = TargetFormat::new(COLOR_FORMAT).with_depth(TextureFormat::Depth32Float);
    let reversed = create_camera(perspective_infinite_reverse(std::f32::consts::FRAC_PI_2, 1.0, 0.1));
    let targets = [
        (plain, create_front_camera()),
        (TargetFormat { samples: 4, ..plain }, create_front_camera()),
        (TargetFormat { reversed_z: true, ..plain }, reversed),
        (
            TargetFormat { reversed_z: true, samples: 4, color: TextureFormat::Rgba8UnormSrgb, ..plain },
            reversed,
        ),
        (
            plain.with_depth(TextureFormat::Depth24PlusStencil8),
            create_camera(orthographic(-1.0, 1.0, -1.0, 1.0, 0.1, 9.0)),
        ),
        (
            TargetFormat {
                reversed_z: true,
                color: TextureFormat::Bgra8UnormSrgb,
                ..plain.with_depth(TextureFormat::Depth16Unorm)
            },
            create_camera(orthographic(-1.0, 1.0, -1.0, 1.0, 9.0, 0.1)),
        ),
    ];
    let create_burst =
        |count, size| Scene::burst(count, &format!("size: Float({size}), color: Color(0, 1, 0, 1)"));
    let scenes = [
        create_burst(1, 0.2).add_downstream("move", "sprite", "texture: Choice(\"none\")"),
        create_burst(40_000, 0.1).add_downstream(
            "move",
            "sprite",
            "texture: Choice(\"none\"), blend: Choice(\"additive\")",
        ),
        create_burst(1, 0.2).add_downstream("move", "mesh", "lit: Float(0)"),
        create_burst(1, 0.2).add_downstream("move", "liquid", "murk: Float(1)"),
    ];
    for (index, scene) in scenes.iter().enumerate() {
        let mut runtime = create_runtime();
        let mut test_targets = targets.map(|(format, _)| TestTarget::new(&mut runtime, format));
        load_and_spawn(&mut runtime, scene, Spawn::at([-0.4, 0.0, 0.2]));
        load_and_spawn(&mut runtime, scene, Spawn::at([0.5, 0.0, -0.3]));
        for (target, (format, camera)) in test_targets.iter_mut().zip(&targets) {
            let (image, _) = target.draw(&runtime, camera);
            let find_max_green =
                |columns: std::ops::Range<u32>| columns.map(|x| image[(x, IMAGE_SIZE / 2)][1]).max().unwrap();
            assert!(find_max_green(0..32) > 40 && find_max_green(32..64) == 0, "scene {index} on {format:?}");
        }
    }
}

#[test]
fn multisampling_antialiases_edges() {
    let mut runtime = create_runtime();
    let mut test_targets = [1, 4].map(|samples| {
        TestTarget::new(&mut runtime, TargetFormat { samples, ..TargetFormat::new(COLOR_FORMAT) })
    });
    let cube = Scene::burst(1, "size: Float(0.6), rotation: Vec3(0, 0, 20)").add_downstream(
        "move",
        "mesh",
        "lit: Float(0)",
    );
    load_and_spawn(&mut runtime, &cube, Spawn::default());
    let partial_pixel_counts = test_targets.each_mut().map(|target| {
        target
            .draw(&runtime, &create_front_camera())
            .0
            .pixels()
            .filter(|pixel| (1..255).contains(&pixel[0]))
            .count()
    });
    assert!(partial_pixel_counts[0] == 0 && partial_pixel_counts[1] > 40, "{partial_pixel_counts:?}");
}

#[test]
fn each_view_sorts_for_its_own_camera() {
    let mut runtime = create_runtime();
    let mut test_targets = [(); 2].map(|()| TestTarget::new(&mut runtime, TargetFormat::new(COLOR_FORMAT)));
    let scene = create_square("")
        .set("spawn", "count: Int(2)")
        .set("dots", "fill: Choice(\"even_volume\")")
        .add_upstream("line", "length: Float(0.4), rotation: Vec3(0, 90, 0)", "dots.shape");
    let scene = scene.with_birth_node("set_at_birth", "name: Choice(\"color\")").add_upstream(
        "expression",
        "expression: Text(\"vec4f(f32(position.z > 0.0), f32(position.z < 0.0), 0.0, 1.0)\")",
        "set_at_birth.value",
    );
    load_and_spawn(&mut runtime, &scene, Spawn::default());
    let rear_camera = Camera {
        world_to_view: rh::view::look_at_mat4(-Vec3::Z, Vec3::ZERO, Vec3::Y),
        ..create_front_camera()
    };
    assert_eq!(test_targets[0].draw(&runtime, &create_front_camera()).0[(32, 32)].0, [255, 0, 0, 255]);
    assert_eq!(test_targets[1].draw(&runtime, &rear_camera).0[(32, 32)].0, [0, 255, 0, 255]);
}

#[test]
fn host_lights_illuminate_meshes() {
    let mut runtime = create_runtime();
    let mut target = TestTarget::new(
        &mut runtime,
        TargetFormat::new(COLOR_FORMAT).with_depth(TextureFormat::Depth32Float),
    );
    (target.view.lighting.sun, target.view.lighting.sky, target.view.lighting.ground) = Default::default();
    let light = Light { position: Vec3::new(0.0, 0.0, 2.25), range: 1e4, color: Vec3::X * 2.0, radius: 0.0 };
    runtime.set_lights(&[light]).unwrap();
    load_and_spawn(
        &mut runtime,
        &Scene::burst(1, "size: Float(0.5)").add_downstream("move", "mesh", "gloss: Float(0)"),
        Spawn::default(),
    );
    assert_near(target.draw(&runtime, &create_front_camera()).0[(32, 32)][0].into(), 255.0 * 2.0 / 4.0, 1.5);
    assert!(runtime.read_lights().wait().unwrap().is_empty() && runtime.set_lights(&[light; 17]).is_err());
}

#[test]
fn effect_is_culled_only_if_its_bounds_are_outside_the_frustum() {
    let far = Spawn::at([30.0, 0.0, 0.0]);
    let overlapping = [
        create_square("position: Vec3(-30, 0, 0)"),
        create_square("size: Float(70)"),
        create_square("").add_downstream("move", "beam", "end: Vec3(-30, 0, 0)"),
    ];
    for (scene, is_visible) in
        overlapping.iter().map(|scene| (scene, true)).chain([(&create_square(""), false)])
    {
        let mut runtime = create_runtime();
        let mut target = TestTarget::new(&mut runtime, TargetFormat::new(COLOR_FORMAT));
        let instance = load_and_spawn(&mut runtime, scene, far);
        let mut run_frame = |runtime: &mut Runtime| {
            runtime.update(STEP_DURATION);
            target.draw(runtime, &create_front_camera()).1.draws
        };
        let draws: Vec<_> = (0..30).map(|_| run_frame(&mut runtime)).collect();
        assert!(draws[5..].iter().all(|&draws| (draws > 0) == is_visible), "{draws:?}");
        if !is_visible {
            let bounds = runtime.bounds(instance).unwrap();
            assert!(
                bounds.min.cmple(Vec3::new(29.75, -0.25, 0.0)).all()
                    && bounds.min.x > 29.0
                    && bounds.max.x < 31.0
            );
            runtime.teleport(instance, Transform::default());
            assert_eq!(run_frame(&mut runtime), 1);
        }
    }
}

#[test]
fn culled_one_shot_keeps_simulating_and_finishes() {
    let scene = Scene::burst(50, "radial_speed: Float(1)").add_downstream("move", "sprite", "");
    let mut playback = scene.start();
    let mut target = TestTarget::new(&mut playback.runtime, TargetFormat::new(COLOR_FORMAT));
    let averted_camera = Camera {
        world_to_view: rh::view::look_at_mat4(Vec3::Z * 30.0, Vec3::Z * 31.0, Vec3::Y),
        ..create_front_camera()
    };
    let mut play_to = |playback: &mut faisca::preview::Playback, steps: std::ops::RangeInclusive<u32>| {
        steps
            .map(|step| {
                target.draw(&playback.run_to(f64::from(step) / 60.0).runtime, &averted_camera).1.draws
            })
            .min()
    };
    assert_eq!(play_to(&mut playback, 1..=30), Some(0));
    assert!(playback.read_particles() == scene.simulate_to(0.5).read_particles());
    play_to(&mut playback, 31..=70);
    assert!(!playback.runtime.is_alive(playback.instance));
    assert!(target.draw(&playback.runtime, &create_front_camera()).0.pixels().all(|pixel| pixel[0] == 0));
}

#[test]
fn endless_instances_restart_after_device_loss_and_rebuild() {
    let [old, new] = [(); 2].map(|()| Gpu::headless_with(|_| Default::default()).unwrap());
    let mut runtime = Runtime::new(&old.device, &old.queue);
    let mut target =
        TestTarget { gpu: new.clone(), ..TestTarget::new(&mut runtime, TargetFormat::new(COLOR_FORMAT)) };
    let effect = runtime.load(create_square("").compile());
    runtime.wait(effect).unwrap();
    let endless = runtime.spawn(effect, Spawn::default());
    let one_shot =
        load_and_spawn(&mut runtime, &create_square("lifetime: Float(9)"), Spawn::at([0.7, 0.0, 0.0]));
    old.device.destroy();
    runtime.update(STEP_DURATION);

    runtime.rebuild(&new.device, &new.queue);
    runtime.wait(effect).unwrap();
    runtime.update(STEP_DURATION);
    assert!(
        runtime.status(effect) == Status::Ready
            && runtime.is_alive(endless)
            && runtime.events() == [Event::Finished(one_shot)]
    );
    let (image, _) = target.draw(&runtime, &create_front_camera());
    assert_eq!([image[(32, 32)][0], image[(54, 32)][0]], [255, 0]);
}

#[test]
fn nearer_effect_covers_farther_effect_in_any_load_order() {
    for red_z in [0.2, -0.2] {
        let mut runtime = create_runtime();
        let mut target = TestTarget::new(&mut runtime, TargetFormat::new(COLOR_FORMAT));
        for (color, z) in [("1, 0, 0", red_z), ("0, 0, 1", -red_z)] {
            let square = Scene::burst(1, &format!("size: Float(1), color: Color({color}, 1)"));
            load_and_spawn(
                &mut runtime,
                &square.add_downstream("move", "sprite", "texture: Choice(\"none\")"),
                Spawn::at([0.0, 0.0, z]),
            );
        }
        runtime.update(STEP_DURATION);
        let center = target.draw(&runtime, &create_front_camera()).0[(IMAGE_SIZE / 2, IMAGE_SIZE / 2)];
        assert_eq!(center.0[..3], if red_z > 0.0 { [255, 0, 0] } else { [0, 0, 255] });
    }
}
