//! A stress test with 200 concurrent projectiles, 500 impacts per second and 20 campfires. Each frame
//! waits for the GPU. Frame times and memory use are printed ten times during the run.
//!
//!     cargo run --release --example stress -- [SECONDS [WIDTH [DRAW_INTERVAL]]]
//!
//! Every frame is simulated, but only one in `DRAW_INTERVAL` is drawn and timed, for slow adapters.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use faisca::glam::{Vec3, vec3};
use faisca::preview::{Backdrop, Gpu, Look, Preview};
use faisca::program::Viewpoint;
use faisca::runtime::{Runtime, Spawn, Transform};
use faisca::source::Source;

const VIEWPOINT: Viewpoint = Viewpoint { eye: vec3(0.0, 35.0, 80.0), target: Vec3::ZERO, fov: 45.0 };
const PROJECTILE_COUNT: usize = 200;
/// The number of frames from a projectile's spawn to its fade-out.
const FLIGHT_FRAMES: u32 = 100;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let parse_argument =
        |index, default| std::env::args().nth(index).map_or(Ok(default), |text| text.parse::<u32>());
    let (seconds, width, draw_interval) =
        (parse_argument(1, 600)?, parse_argument(2, 1920)?, parse_argument(3, 1)?.max(1));
    let gpu = Gpu::headless()?;
    let mut runtime = Runtime::new(&gpu.device, &gpu.queue);
    let mut preview = Preview::new(&gpu, &mut runtime);
    preview.resize([width, width * 9 / 16])?;
    let mut effects = Vec::new();
    for (name, max_instances) in [("magic_projectile", 512), ("impact_sparks", 2048), ("campfire", 20)] {
        let effect = runtime.load(Source::built_in(name)?.compile(&mut Default::default())?.0);
        runtime.wait(effect)?;
        runtime.reserve(effect, max_instances);
        effects.push(effect);
    }
    let [projectile, impact, campfire] = effects[..] else { unreachable!("three effects are loaded") };
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random_position = move || vec3(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * 90.0;
    for _ in 0..20 {
        runtime.spawn(campfire, Spawn::at(random_position()));
    }
    let look = Look { backdrop: Backdrop::Transparent, ..Look::PLAIN };
    // Some drivers defer pipeline compilation until first use.
    let warm_up_instances = [projectile, impact].map(|effect| runtime.spawn(effect, Spawn::default()));
    runtime.update(Duration::from_millis(50));
    preview.render(&runtime, &VIEWPOINT, look);
    gpu.wait();
    warm_up_instances.into_iter().for_each(|instance| runtime.kill(instance));

    let initial_object_count = runtime.objects_made();
    let (mut projectiles, mut frame_times, mut impact_count) = (VecDeque::new(), Vec::new(), 0);
    println!(
        "{}\n  seconds  median ms   worst ms     GPU MB  particles    dropped  pipelines made",
        gpu.device.adapter_info().name
    );
    for frame in 1..=60 * seconds {
        let start = Instant::now();
        for _ in 0..PROJECTILE_COUNT as u32 / FLIGHT_FRAMES {
            let position = random_position();
            projectiles.push_back((runtime.spawn(projectile, Spawn::at(position)), position));
        }
        while projectiles.len() > PROJECTILE_COUNT {
            projectiles
                .pop_front()
                .into_iter()
                .for_each(|(instance, _)| runtime.fade_out(instance, Duration::from_millis(300)));
        }
        for (instance, position) in &mut projectiles {
            position.x += 0.1;
            runtime.set_transform(*instance, Transform::at(*position));
        }
        while impact_count < frame * 500 / 60 {
            runtime.spawn(impact, Spawn::at(random_position()));
            impact_count += 1;
        }
        runtime.update(Duration::from_secs(1) / 60);
        let (is_report_frame, is_draw_frame) = (frame % (6 * seconds) == 0, frame % draw_interval == 0);
        if is_report_frame || is_draw_frame {
            preview.render(&runtime, &VIEWPOINT, look);
        }
        gpu.wait();
        frame_times.extend((is_report_frame || is_draw_frame).then(|| 1e3 * start.elapsed().as_secs_f64()));

        if is_report_frame {
            frame_times.sort_by(f64::total_cmp);
            let megabytes = effects.iter().map(|&effect| runtime.gpu_bytes(effect)).sum::<u64>() as f64 / 1e6;
            let (mut alive, mut dropped) = (0, 0);
            for &effect in &effects {
                for layer in runtime.counts(effect)?.wait()?.layers {
                    (alive, dropped) = (alive + layer.alive, dropped + layer.dropped);
                }
            }
            let (median, worst, object_count) = (
                frame_times[frame_times.len() / 2],
                frame_times[frame_times.len() - 1],
                runtime.objects_made() - initial_object_count,
            );
            println!(
                "{:9} {median:10.2} {worst:10.2} {megabytes:10.1} {alive:10} {dropped:10} {object_count:15}",
                frame / 60
            );
            frame_times.clear();
        }
    }
    Ok(())
}
