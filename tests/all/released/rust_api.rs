//! Checks that host code written against the released `docs/embedding.md` still compiles and runs.

use std::sync::Arc;
use std::time::Duration;

use faisca::glam::{Mat4, Quat, Vec3, Vec4};
use faisca::program::{ParameterError, ParameterValue, Program};
use faisca::runtime::{
    BodyTimes, Bounds, Budget, Camera, Collider, Counts, DrawCounts, EffectId, Error, Event, InstanceId,
    LayerCounts, Light, Lighting, Occurrence, Payload, PendingCounts, PendingTimes, Runtime, SendError,
    Shape, Spawn, Status, Target, TargetFormat, Transform, View, Work,
};
use faisca::{bundle, wgpu};

use crate::support::GPU;

/// The code block of the released page, verbatim.
mod guide {
    include!("../../fixtures/v1/embedding.rs");

    type Start = fn(&wgpu::Device, &wgpu::Queue) -> Result<(Runtime, View), Box<dyn std::error::Error>>;
    const _: Start = start;

    /// Calls the private `frame` of the page.
    pub fn run_frame(host: &mut (Runtime, View), camera: &Camera, target: Target<'_>) {
        let mut encoder = super::GPU.device.create_command_encoder(&Default::default());
        let elapsed = std::time::Duration::from_millis(100);
        frame(host, elapsed, camera, &mut encoder, target.color, target.depth.unwrap());
        super::GPU.queue.submit([encoder.finish()]);
    }
}

/// Each line fails to compile if the function's signature differs from the released one.
#[allow(clippy::type_complexity)]
const _: () = {
    let _: fn(&[u8]) -> Result<Program, bundle::Error> = bundle::read;

    let _: fn(&wgpu::Device, &wgpu::Queue) -> Runtime = Runtime::new;
    let _: fn(&mut Runtime, &wgpu::Device, &wgpu::Queue) = Runtime::rebuild;
    let _: fn(&mut Runtime, TargetFormat) -> View = Runtime::create_view;
    let _: fn(&mut Runtime, Duration) = Runtime::update;
    let _: fn(&Runtime, &mut wgpu::CommandEncoder, &mut View, &Camera, Target<'_>) -> DrawCounts =
        Runtime::draw;

    let _: fn(&mut Runtime, &[Light]) -> Result<(), Error> = Runtime::set_lights;
    let _: fn(&mut Runtime, &Camera, Option<&wgpu::TextureView>) -> Result<(), Error> = Runtime::observe;
    let _: fn(&mut Runtime, &[Collider]) -> Result<(), Error> = Runtime::set_colliders;
    let _: fn(&mut Runtime, Vec3) = Runtime::set_wind;
    let _: fn(&Runtime) -> &wgpu::Buffer = Runtime::lights;

    let _: fn(&mut Runtime, Program) -> EffectId = Runtime::load;
    let _: fn(&mut Runtime, Arc<Program>) -> EffectId = Runtime::load;
    let _: fn(&mut Runtime, EffectId, Program) = Runtime::reload;
    let _: fn(&mut Runtime, EffectId, Arc<Program>) = Runtime::reload;
    let _: fn(&Runtime, EffectId) -> Status = Runtime::status;
    let _: fn(&mut Runtime, EffectId, u32) = Runtime::reserve;

    let _: fn(&mut Runtime, EffectId, Spawn) -> InstanceId = Runtime::spawn;
    let _: fn(&mut Runtime, InstanceId, Transform) = Runtime::set_transform;
    let _: fn(&mut Runtime, InstanceId, Transform) = Runtime::teleport;
    let _: fn(&mut Runtime, InstanceId, &str, f32) -> Result<(), ParameterError> = Runtime::set_parameter;
    let _: fn(&mut Runtime, InstanceId, &str, ParameterValue) -> Result<(), ParameterError> =
        Runtime::set_parameter;
    let _: fn(&mut Runtime, InstanceId, &str, Payload) -> Result<(), SendError> = Runtime::send;
    let _: fn(&mut Runtime, InstanceId, bool) = Runtime::set_paused;
    let _: fn(&mut Runtime, InstanceId, f32) = Runtime::set_time_scale;
    let _: fn(&mut Runtime, InstanceId) = Runtime::stop;
    let _: fn(&mut Runtime, InstanceId, Duration) = Runtime::fade_out;
    let _: fn(&mut Runtime, InstanceId) = Runtime::kill;
    let _: fn(&Runtime, InstanceId) -> bool = Runtime::is_alive;
    let _: fn(&Runtime) -> &[Event] = Runtime::events;
    let _: fn(&mut Runtime, Vec3) = Runtime::shift_origin;

    let _: fn(&Runtime, InstanceId) -> Option<Bounds> = Runtime::bounds;
    let _: fn(&mut Runtime, Budget) = Runtime::set_budget;
    let _: fn(&Runtime, EffectId) -> Result<PendingCounts, Error> = Runtime::counts;
    let _: fn(&PendingCounts) -> Option<Result<Counts, Error>> = PendingCounts::poll;
    let _: fn(PendingCounts) -> Result<Counts, Error> = PendingCounts::wait;
    let _: fn(&Runtime, EffectId) -> u64 = Runtime::gpu_bytes;
    let _: fn(&View) -> u64 = View::gpu_bytes;
    let _: fn(&mut Runtime) -> bool = Runtime::start_timing;
    let _: fn(&mut Runtime) -> Option<PendingTimes> = Runtime::stop_timing;
    let _: fn(&PendingTimes) -> Option<Result<Vec<(Work, Duration)>, Error>> = PendingTimes::poll;
    let _: fn(&Runtime) -> BodyTimes = Runtime::body_times;
};

fn create_attachment(format: wgpu::TextureFormat) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 16, height: 16, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    GPU.device.create_texture(&descriptor).create_view(&Default::default())
}

// The struct literals and patterns below name every field, so that an added field fails to compile.

#[test]
fn constructors_equal_released_struct_literals() {
    let (color, depth) = (wgpu::TextureFormat::Rgba16Float, wgpu::TextureFormat::Depth32Float);
    assert_eq!(
        TargetFormat::new(color).with_depth(depth),
        TargetFormat { color, depth: Some(depth), reversed_z: false, samples: 1 }
    );

    let transform = Transform { translation: Vec3::X, rotation: Quat::IDENTITY, scale: 1.0 };
    assert_eq!(Transform::at([1.0, 0.0, 0.0]), transform);
    assert_eq!(
        Spawn::at(Vec3::X).with_seed(7),
        Spawn { transform, seed: Some(7), clock: Duration::ZERO, prewarm: Duration::ZERO, priority: 0 }
    );
    assert_eq!(
        Payload::at(Vec3::X),
        Payload {
            position: Some(Vec3::X),
            velocity: Vec3::ZERO,
            normal: Vec3::Y,
            color: Vec4::ONE,
            size: 1.0
        }
    );
    for shape in [
        Shape::Sphere { radius: 1.0 },
        Shape::Box { size: Vec3::ONE },
        Shape::Capsule { radius: 0.3, height: 1.8 },
        Shape::Plane,
    ] {
        assert_eq!(
            Collider::new(shape, Vec3::X),
            Collider { shape, position: Vec3::X, rotation: Quat::IDENTITY, velocity: Vec3::ZERO }
        );
    }
    assert_eq!(Budget::default(), Budget { particles: None::<u64>, bytes: None::<u64> });
    assert_eq!(
        Lighting::default(),
        Lighting {
            towards_sun: Vec3::new(-0.5, 0.75, 0.43),
            sun: Vec3::new(0.8, 0.76, 0.68),
            sky: Vec3::new(0.28, 0.32, 0.4),
            ground: Vec3::splat(0.12),
        }
    );
}

/// Reads the fields of the structs that the runtime returns, with their released types.
const _: fn(Event, Bounds, BodyTimes, DrawCounts, Status) = |event, bounds, times, counts, status| {
    match event {
        Event::Reported(Occurrence { instance, name, time, position, velocity, normal, speed, .. }) => {
            let _: (InstanceId, Arc<str>, Duration, [Vec3; 3], f32) =
                (instance, name, time, [position, velocity, normal], speed);
        }
        Event::Lost { effect, name, count } => {
            let _: (EffectId, Arc<str>, u32) = (effect, name, count);
        }
        Event::Finished(instance) | Event::Evicted(instance) => {
            let _: InstanceId = instance;
        }
        _ => {}
    }
    let _: [Vec3; 2] = [bounds.min, bounds.max];
    let _: [Duration; 3] = [times.waiting, times.solving, times.exchanging];
    let _: [u32; 2] = [counts.draws, counts.splatted];
    let _: Option<Error> = match status {
        Status::Compiling | Status::Ready => None,
        Status::Failed(error) => Some(error),
    };
};

#[test]
fn guide_frame_plays_a_version_1_bundle() {
    let (color_format, depth_format) = (wgpu::TextureFormat::Rgba16Float, wgpu::TextureFormat::Depth32Float);
    let mut runtime = Runtime::new(&GPU.device, &GPU.queue);
    let mut view = runtime.create_view(TargetFormat::new(color_format).with_depth(depth_format));
    view.lighting = Lighting { sun: Vec3::ONE, ..Lighting::default() };
    (view.allow_splats, view.cull, view.count_overdraw) = (false, false, false);
    runtime.set_lights(&[Light { position: Vec3::Y, range: 5.0, color: Vec3::ONE, radius: 0.1 }]).unwrap();
    let effect =
        runtime.load(bundle::read(include_bytes!("../../fixtures/v1/renderers/effect.fxb")).unwrap());
    runtime.wait(effect).unwrap();
    assert_eq!(runtime.status(effect), Status::Ready);
    let instance = runtime.spawn(effect, Spawn::default());
    assert_eq!(
        runtime.set_parameter(instance, "missing", 1.0),
        Err(ParameterError::Unknown("missing".into()))
    );
    assert_eq!(
        runtime.send(instance, "missing", Payload::default()),
        Err(SendError::Unknown("missing".into()))
    );

    let (color, depth) = (create_attachment(color_format), create_attachment(depth_format));
    let camera = Camera { world_to_view: Mat4::IDENTITY, view_to_clip: Mat4::IDENTITY };
    let mut host = (runtime, view);
    guide::run_frame(&mut host, &camera, Target { color: &color, depth: Some(&depth), scene_depth: None });

    let layer = LayerCounts { id: "dots".into(), alive: 3, born: 3, died: 0, dropped: 0 };
    assert_eq!(
        host.0.counts(effect).unwrap().wait().unwrap(),
        Counts { layers: vec![layer], copies: Vec::new(), copies_are_spawning: false }
    );
}
