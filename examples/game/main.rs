//! A windowed host with its own level geometry. A click fires a projectile. Its impact is reported as
//! an event, and the host spawns a second effect at that position.
//!
//!     cargo run --release --example game

mod level;

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use faisca::glam::{Quat, Vec2, Vec3, camera::rh};
use faisca::runtime::{Camera, EffectId, Event, Runtime, Spawn, Target, TargetFormat, Transform, View};
use faisca::source::Source;
use faisca::wgpu;
use winit::event::{ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

const EYE: Vec3 = Vec3::new(0.0, 2.2, 7.0);
const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

struct Game {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// `None` if the surface must be reconfigured, which also recreates this texture.
    depth: Option<wgpu::TextureView>,
    level: level::Level,
    runtime: Runtime,
    view: View,
    projectile: EffectId,
    impact: EffectId,
    cursor_position: Vec2,
    last_frame: Instant,
}

impl Game {
    fn new(event_loop: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let window =
            Arc::new(event_loop.create_window(Window::default_attributes().with_title("Click to fire"))?);
        let instance = wgpu::Instance::default();
        let surface = instance.create_surface(window.clone())?;
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let mut configuration = surface
            .get_default_config(&adapter, 1, 1)
            .ok_or("the adapter does not support the window's surface")?;
        configuration.format = configuration.format.add_srgb_suffix();

        let format = TargetFormat {
            reversed_z: true,
            ..TargetFormat::new(configuration.format).with_depth(DEPTH_FORMAT)
        };
        let mut runtime = Runtime::new(&device, &queue);
        let view = runtime.create_view(format);
        // A released game would load bundles here, without the compiler.
        let mut load = |name: &str| {
            Ok::<_, Box<dyn Error>>(runtime.load(Source::find(name)?.compile(&mut Default::default())?.0))
        };
        let projectile = load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/game/projectile.ron"))?;
        let (impact, campfire) = (load("impact_sparks")?, load("campfire")?);
        runtime.spawn(campfire, Spawn::at([0.0, 0.0, -1.0]));
        runtime.set_colliders(&level::create_colliders())?;

        let level = level::Level::new(&device, format, &runtime);
        let (depth, cursor_position, last_frame) = (None, Vec2::ZERO, Instant::now());
        Ok(Self {
            window,
            surface,
            configuration,
            device,
            queue,
            depth,
            level,
            runtime,
            view,
            projectile,
            impact,
            cursor_position,
            last_frame,
        })
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.configuration.width as f32, self.configuration.height as f32)
    }

    fn camera(&self) -> Camera {
        Camera {
            world_to_view: rh::view::look_at_mat4(EYE, Vec3::Y, Vec3::Y),
            view_to_clip: rh::proj::directx::perspective_infinite_reverse(
                0.8,
                self.size().x / self.size().y,
                0.1,
            ),
        }
    }

    fn fire_projectile(&mut self) {
        let Camera { world_to_view, view_to_clip } = self.camera();
        let ndc = (self.cursor_position / self.size() - 0.5) * Vec2::new(2.0, -2.0);
        let direction =
            ((view_to_clip * world_to_view).inverse().project_point3(ndc.extend(1.0)) - EYE).normalize();
        let instance =
            self.runtime.spawn(self.projectile, Spawn::at(EYE + direction + Vec3::new(0.3, -0.4, 0.0)));
        self.runtime
            .set_parameter(instance, "velocity", 20.0 * direction + 3.0 * Vec3::Y)
            .expect("projectile.ron declares `velocity`");
    }

    fn configure_surface(&mut self) -> wgpu::TextureView {
        let size = self.window.inner_size();
        let (width, height) = (size.width.max(1), size.height.max(1));
        (self.configuration.width, self.configuration.height) = (width, height);
        self.surface.configure(&self.device, &self.configuration);
        let descriptor = wgpu::TextureDescriptor {
            label: Some("depth"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: DEPTH_FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    fn run_frame(&mut self) {
        self.runtime.update(std::mem::replace(&mut self.last_frame, Instant::now()).elapsed());
        for event in self.runtime.events().to_vec() {
            if let Event::Reported(hit) = event {
                println!("{} at {:.2}, {:.1} m/s", hit.name, hit.position, hit.speed);
                let transform = Transform {
                    rotation: Quat::from_rotation_arc(Vec3::Y, hit.normal),
                    ..Transform::at(hit.position)
                };
                self.runtime.spawn(self.impact, Spawn { transform, ..Spawn::default() });
            }
        }

        let depth = self.depth.take().unwrap_or_else(|| self.configure_surface());
        let (wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame)) =
            self.surface.get_current_texture()
        else {
            return;
        };
        let (color, camera) = (frame.texture.create_view(&Default::default()), self.camera());
        let target = Target::new(&color).with_depth(&depth);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.level.draw(&self.queue, &mut encoder, camera.view_to_clip * camera.world_to_view, target);
        self.runtime.draw(&mut encoder, &mut self.view, &camera, target);
        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
        self.depth = Some(depth);
    }
}

struct App(Option<Game>);

impl winit::application::ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match Game::new(event_loop) {
            Ok(game) => self.0 = Some(game),
            Err(error) => {
                eprintln!("{error}");
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(game) = &mut self.0 else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Resized(_) => game.depth = None,
            WindowEvent::CursorMoved { position, .. } => {
                game.cursor_position = Vec2::new(position.x as f32, position.y as f32)
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, .. } => game.fire_projectile(),
            WindowEvent::RedrawRequested => game.run_frame(),
            _ => {}
        }
        game.window.request_redraw();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(EventLoop::new()?.run_app(&mut App(None))?)
}
