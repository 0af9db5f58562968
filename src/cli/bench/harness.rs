//! Runs frames as a game would, and waits for the GPU after each one.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};

use crate::cli::arguments::BenchOptions;
use crate::cli::error::CliError;
use crate::preview::{Backdrop, Gpu, Look, Preview, pan};
use crate::program::{Program, Viewpoint};
use crate::runtime::gpu::{self, Readback};
use crate::runtime::{EffectId, InstanceId, Runtime, Spawn, Transform};
use crate::srgb;

/// The wall-clock times of one frame, in milliseconds from its start.
pub struct CpuFrameTimes {
    pub submitted_ms: f64,
    pub completed_ms: f64,
}

/// The GPU times of one frame, in milliseconds.
pub struct GpuFrameTimes {
    pub simulate_ms: f64,
    pub draw_ms: f64,
}

pub struct BenchHarness<'a> {
    options: &'a BenchOptions,
    pub gpu: Gpu,
    pub runtime: Runtime,
    pub preview: Preview,
    viewpoint: Viewpoint,
    pub effects: Vec<EffectId>,
    pub transforms: Vec<Transform>,
    instances: Vec<InstanceId>,
    frame_index: u32,
}

pub fn elapsed_ms(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

impl<'a> BenchHarness<'a> {
    /// Creates the device and the render targets. No effect is loaded yet.
    pub fn new(options: &'a BenchOptions, program: &Arc<Program>) -> Result<Self, CliError> {
        let gpu = Gpu::headless()?;
        let viewpoint = options.view.resolve_viewpoint(&gpu, program)?;
        let size = options.view.size.unwrap_or([1920, 1080]);
        let mut runtime = Runtime::new(&gpu.device, &gpu.queue);
        let mut preview = Preview::new(&gpu, &mut runtime);
        preview.resize(size)?;
        preview.observe(&mut runtime, &viewpoint)?;
        let transforms = compute_grid_transforms(options.instances, &viewpoint, size).collect();
        Ok(Self {
            options,
            gpu,
            runtime,
            preview,
            viewpoint,
            effects: Vec::new(),
            transforms,
            instances: Vec::new(),
            frame_index: 0,
        })
    }

    pub fn load(&mut self, program: &Arc<Program>) -> Result<(), CliError> {
        let count = if self.options.separate { self.options.instances } else { 1 };
        self.effects = (0..count).map(|_| self.runtime.load(program.clone())).collect();
        Ok(self.effects.iter().try_for_each(|&effect| self.runtime.wait(effect))?)
    }

    /// Spawns all instances, unless the first one is still alive.
    pub fn spawn_if_finished(&mut self) {
        if self.instances.first().is_some_and(|&first| self.runtime.is_alive(first)) {
            return;
        }
        let instances = self.transforms.iter().zip(self.effects.iter().cycle()).zip(0..);
        let spawn = |((&transform, &effect), index)| {
            let seed = self.options.play.seed.wrapping_add(index);
            self.runtime.spawn(effect, Spawn { transform, ..Spawn::default() }.with_seed(seed))
        };
        self.instances = instances.map(spawn).collect();
    }

    fn move_instances(&mut self) {
        self.frame_index += 1;
        let offset = Vec3::X * (self.frame_index as f32 / 20.0).sin();
        for (&instance, transform) in self.instances.iter().zip(&self.transforms) {
            let translation = transform.translation + offset * transform.scale;
            self.runtime.set_transform(instance, Transform { translation, ..*transform });
        }
    }

    /// Renders a frame, and returns the mean linear value of its RGB channels, each clamped to 1.
    pub fn measure_brightness(&mut self) -> Result<f64, CliError> {
        self.preview.render(&self.runtime, &self.viewpoint, Look::PLAIN);
        let image = self.preview.capture()?;
        let linear: [f32; 256] = std::array::from_fn(|value| srgb::to_linear(value as f32 / 255.0));
        let channels = image.pixels().flat_map(|pixel| &pixel.0[..3]);
        Ok(channels.map(|&value| f64::from(linear[usize::from(value)])).sum::<f64>()
            / (3 * image.len() / 4) as f64)
    }

    /// Runs one frame. `query_set` receives the start and end timestamps of the simulation at indices 0
    /// and 1, and those of the drawing at 2 and 3.
    pub fn run_frame(&mut self, query_set: Option<&wgpu::QuerySet>) -> CpuFrameTimes {
        let describe_writes = |beginning_of_pass_write_index, end_of_pass_write_index| {
            query_set.map(|query_set| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index,
                end_of_pass_write_index,
            })
        };
        let write_timestamp = |encoder: &mut wgpu::CommandEncoder, index| {
            if let timestamp_writes @ Some(_) = describe_writes(None, Some(index)) {
                encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
                    label: Some("bench timestamp"),
                    timestamp_writes,
                });
            }
        };
        let start = Instant::now();
        if self.options.moving {
            self.move_instances();
        }
        self.runtime
            .update_timed(Duration::from_secs_f64(1.0 / self.options.fps), describe_writes(Some(0), Some(1)));
        if !self.options.no_draw {
            let mut encoder = self
                .gpu
                .device
                .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("bench draw") });
            write_timestamp(&mut encoder, 2);
            self.preview.draw_scene(&mut encoder, &self.runtime, &self.viewpoint, Backdrop::Transparent);
            write_timestamp(&mut encoder, 3);
            self.gpu.queue.submit([encoder.finish()]);
        }
        let submitted_ms = elapsed_ms(start);
        self.gpu.wait();
        CpuFrameTimes { submitted_ms, completed_ms: elapsed_ms(start) }
    }

    /// Runs one frame with timestamp queries. Returns `None`, and runs no frame, if the device lacks them.
    pub fn run_gpu_timed_frame(&mut self) -> Result<Option<GpuFrameTimes>, CliError> {
        let Gpu { device, queue } = self.gpu.clone();
        if !device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return Ok(None);
        }
        let count = if self.options.no_draw { 2 } else { 4 };
        let query_set = device.create_query_set(&wgpu::QuerySetDescriptor {
            label: Some("bench timestamps"),
            ty: wgpu::QueryType::Timestamp,
            count,
        });
        self.run_frame(Some(&query_set));
        let resolved = gpu::create_buffer(
            &device,
            "bench timestamps",
            32,
            wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
        );
        let readback = Readback::submit(&device, &queue, "bench timestamps", 32, |encoder, staging| {
            encoder.resolve_query_set(&query_set, 0..count, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, staging, 0, 32);
        });
        let ticks: Vec<u64> = readback.wait()?;
        let [simulate_ms, draw_ms] = [0, 2].map(|index| {
            ticks[index + 1].saturating_sub(ticks[index]) as f64 * f64::from(queue.get_timestamp_period())
                / 1e6
        });
        Ok(Some(GpuFrameTimes { simulate_ms, draw_ms }))
    }
}

/// Returns `count` transforms, each of which scales an instance about the camera's target and moves it to
/// one cell of a grid that fills the image.
fn compute_grid_transforms(
    count: u32,
    viewpoint: &Viewpoint,
    [width, height]: [u32; 2],
) -> impl Iterator<Item = Transform> {
    let aspect = width as f32 / height as f32;
    let columns = ((count as f32 * aspect).sqrt().ceil() as u32).min(count);
    let rows = count.div_ceil(columns);
    let scale = if count == 1 { 1.0 } else { (aspect / columns as f32).min(1.0 / rows as f32) };
    let viewpoint = *viewpoint;
    (0..count).map(move |index| {
        let cell = Vec2::new((index % columns) as f32, (index / columns) as f32);
        let mut panned = viewpoint;
        pan(&mut panned, (cell - Vec2::new(columns as f32 - 1.0, rows as f32 - 1.0) / 2.0) * scale);
        Transform { scale, ..Transform::at(panned.target - viewpoint.target * scale) }
    })
}
