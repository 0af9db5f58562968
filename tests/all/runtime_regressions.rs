//! Regressions in the life cycle of effects and instances.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use faisca::preview::{Gpu, Look, Playback};
use faisca::runtime::{Budget, Error, Event, Runtime, Spawn, Status};
use faisca::wgpu;

use crate::support::*;

/// Returns commands that keep the GPU busy for far longer than one step of a few rigid bodies takes.
fn record_long_job(gpu: &Gpu) -> wgpu::CommandBuffer {
    let source = "@group(0) @binding(0) var<storage, read_write> state: u32;
        @compute @workgroup_size(1) fn main() {
            var x = state;
            for (var index = 0u; index < 60000u; index++) { x = (x ^ (x >> 7u)) * 0x9e3779b1u + index; }
            state = x;
        }";
    let device = &gpu.device;
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let usage = wgpu::BufferUsages::STORAGE;
    let state = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 4,
        usage,
        mapped_at_creation: false,
    });
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: state.as_entire_binding() }],
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    (0..1500).for_each(|_| pass.dispatch_workgroups(1, 1, 1));
    drop(pass);
    encoder.finish()
}

/// A step of rigid bodies waits for its report in the same way. `update` itself cannot show that on lavapipe,
/// where each submission blocks until the one before it has run.
#[test]
fn a_readback_does_not_wait_for_the_hosts_later_submissions() {
    let gpu = Gpu::headless_with(|_| Default::default()).unwrap();
    let program = Scene::burst(3, "lifetime: Float(9)").with_solver("rigid_bodies", "").compile();
    let Playback { mut runtime, effect, .. } =
        Playback::start(&gpu, Runtime::new(&gpu.device, &gpu.queue), program, 0).unwrap();
    runtime.update(STEP_DURATION);
    let host_job = record_long_job(&gpu);

    let counts = runtime.counts(effect).unwrap();
    gpu.queue.submit([host_job]);
    let is_host_job_done = Arc::new(AtomicBool::new(false));
    gpu.queue.on_submitted_work_done({
        let is_done = is_host_job_done.clone();
        move || is_done.store(true, Ordering::Relaxed)
    });
    assert_eq!(counts.wait().unwrap().layers[0].alive, 3);
    assert!(!is_host_job_done.load(Ordering::Relaxed), "the wait ended only after the host's job");
    gpu.wait();
}

#[test]
fn a_frame_with_no_step_draws_the_same_after_reserve() {
    let scene = Scene::burst(200, "lifetime: Float(9), radial_speed: Float(1), size: Float(0.1)")
        .add_downstream("move", "sprite", "");
    let mut stage = scene.create_render_harness([32, 32]);
    stage.playback.run_to(0.5);
    let expected = stage.render_image(Look::PLAIN);
    stage.playback.runtime.reserve(stage.playback.effect, 50);
    stage.playback.runtime.update(Duration::ZERO);
    assert!(expected.pixels().any(|pixel| pixel[0] > 100));
    assert!(stage.render_image(Look::PLAIN) == expected);
}

#[test]
fn instances_of_an_effect_that_failed_to_load_finish_and_evict_nothing() {
    let mut runtime = create_runtime();
    let too_large = runtime.load(Scene::burst(10_000_000, "").compile());
    let healthy = runtime.load(Scene::burst(100, "lifetime: Float(9)").compile());
    runtime.wait(healthy).unwrap();
    assert!(matches!(runtime.status(too_large), Status::Failed(Error::TooManyParticles { .. })));
    runtime.set_budget(Budget { particles: Some(10_000_050), bytes: None });
    let [failed_instance, healthy_instance] =
        [too_large, healthy].map(|effect| runtime.spawn(effect, Spawn::default()));
    runtime.update(STEP_DURATION);
    assert_eq!(runtime.events(), [Event::Finished(failed_instance)]);
    assert!(runtime.is_alive(healthy_instance) && !runtime.is_alive(failed_instance));
}

#[test]
fn a_checkpoint_from_before_rebuild_is_refused() {
    let mut playback = Scene::from_ron(FOUNTAIN_PRESET).simulate_to(0.1);
    let (runtime, effect) = (&mut playback.runtime, playback.effect);
    let checkpoint = runtime.checkpoint(effect).unwrap();
    let new_gpu = Gpu::headless_with(|_| Default::default()).unwrap();
    runtime.rebuild(&new_gpu.device, &new_gpu.queue);
    runtime.wait(effect).unwrap();
    assert_eq!(runtime.restore(effect, &checkpoint), Err(Error::StaleCheckpoint));
    runtime.update(STEP_DURATION);
    assert!(!runtime.particles(effect).unwrap()[0].is_empty());
}

#[test]
fn unload_returns_before_the_effect_has_compiled() {
    let program = Arc::new(Scene(faisca::presets::effect("waterfall").unwrap()).compile());
    let [after_unload, after_wait] = [false, true].map(|waits| {
        let mut runtime = create_runtime();
        let effect = runtime.load(program.clone());
        if waits {
            runtime.wait(effect).unwrap();
        }
        runtime.unload(effect);
        runtime.objects_made()
    });
    assert!(after_unload < after_wait, "{after_unload} of {after_wait} objects");
}

#[test]
fn a_time_scale_of_100_plays_100_times_as_fast() {
    let mut playback = Scene::burst(1, "lifetime: Float(600)").start();
    playback.runtime.set_time_scale(playback.instance, 100.0);
    (0..3).for_each(|_| playback.runtime.update(Duration::from_millis(20)));
    assert_eq!(playback.runtime.time(playback.instance), Some(Duration::from_secs(6)));
    assert_near(playback.read_single_particle().age, 6.0, 1e-4);
}
