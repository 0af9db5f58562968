//! `faisca simulate`.

use serde::Serialize;

use super::arguments::SimulateOptions;
use super::console::{Progress, print_json, write_stdout};
use super::error::CliError;
use super::load::load_program;
use crate::preview::{Gpu, Playback};
use crate::runtime::{Event, LayerCounts, Occurrence, Runtime};

/// The output of the command. The field names here and in the nested structs are its JSON keys.
#[derive(Serialize)]
struct SimulationReport {
    time: f64,
    finished: bool,
    gpu_bytes: u64,
    layers: Vec<LayerReport>,
    /// The instance counts of each spawned sub-system.
    subsystems: Vec<LayerReport>,
    events: Vec<EventReport>,
    events_lost: u64,
}

#[derive(Serialize)]
struct EventReport {
    name: String,
    time: f64,
    position: [f32; 3],
    velocity: [f32; 3],
    normal: [f32; 3],
    speed: f32,
}

#[derive(Serialize)]
struct LayerReport {
    id: String,
    alive: u64,
    born: u64,
    died: u64,
    dropped: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    particles: Option<Vec<ParticleReport>>,
}

impl LayerReport {
    fn new(counts: LayerCounts, particles: Option<Vec<crate::runtime::Particle>>) -> Self {
        let LayerCounts { id, alive, born, died, dropped } = counts;
        Self {
            id,
            alive,
            born,
            died,
            dropped,
            particles: particles.map(|layer| layer.into_iter().map(ParticleReport::from).collect()),
        }
    }
}

#[derive(Serialize)]
struct ParticleReport {
    instance: u32,
    id: u32,
    age: f32,
    lifetime: Option<f32>,
    position: [f32; 3],
    velocity: [f32; 3],
    color: [f32; 4],
    size: f32,
    rotation: [f32; 3],
    scale: [f32; 3],
}

impl From<crate::runtime::Particle> for ParticleReport {
    fn from(particle: crate::runtime::Particle) -> Self {
        Self {
            instance: particle.instance,
            id: particle.id,
            age: particle.age,
            lifetime: particle.lifetime,
            position: particle.position.into(),
            velocity: particle.velocity.into(),
            color: particle.color.into(),
            size: particle.size,
            rotation: particle.rotation.into(),
            scale: particle.scale.into(),
        }
    }
}

pub fn run(options: &SimulateOptions) -> Result<(), CliError> {
    let program = load_program(&options.play)?;
    let step_rate = f64::from(program.step_rate);
    let time = (options.time * step_rate).round() / step_rate;

    let scheduled_events = options.events.resolve_events(&program)?;
    let gpu = Gpu::headless()?;
    let mut playback =
        Playback::start(&gpu, Runtime::new(&gpu.device, &gpu.queue), program, options.play.seed)?;
    let progress = Progress::new("Simulating", time);
    playback.schedule_events(scheduled_events);
    playback.start_collecting_events();
    playback.play_to(time, options.fps, |time| progress.set_time(time));
    drop(progress);

    let (mut events, mut events_lost) = (Vec::new(), 0);
    for event in playback.take_events() {
        match event {
            Event::Reported(Occurrence { name, time, position, velocity, normal, speed, .. }) => {
                let [position, velocity, normal] = [position, velocity, normal].map(Into::into);
                events.push(EventReport {
                    name: name.to_string(),
                    time: time.as_secs_f64(),
                    position,
                    velocity,
                    normal,
                    speed,
                });
            }
            Event::Lost { count, .. } => events_lost += u64::from(count),
            Event::Finished(_) | Event::Evicted(_) => {}
        }
    }
    let Playback { runtime, effect, instance, .. } = &playback;
    let mut particles =
        options.particles.then(|| runtime.particles(*effect)).transpose()?.into_iter().flatten();
    let counts = runtime.counts(*effect)?.wait()?;
    let is_spawning = runtime.is_spawning(*instance) || counts.copies_are_spawning;
    let report = SimulationReport {
        time,
        finished: !is_spawning && counts.layers.iter().all(|layer| layer.alive == 0),
        gpu_bytes: runtime.gpu_bytes(*effect),
        layers: counts.layers.into_iter().map(|layer| LayerReport::new(layer, particles.next())).collect(),
        subsystems: counts.copies.into_iter().map(|layer| LayerReport::new(layer, None)).collect(),
        events,
        events_lost,
    };
    if options.json { print_json(&report) } else { write_stdout(|out| write_table(out, &report)) }
}

fn write_table(out: &mut dyn std::io::Write, report: &SimulationReport) -> std::io::Result<()> {
    let width = report
        .layers
        .iter()
        .chain(&report.subsystems)
        .map(|layer| layer.id.chars().count())
        .fold(9, usize::max);
    writeln!(out, "{:width$} {:>10} {:>10} {:>10} {:>10}", "layer", "alive", "born", "died", "dropped")?;
    for LayerReport { id, alive, born, died, dropped, particles } in &report.layers {
        writeln!(out, "{id:width$} {alive:>10} {born:>10} {died:>10} {dropped:>10}")?;
        for ParticleReport { id, age, lifetime, position, velocity, color, size, .. } in
            particles.iter().flatten()
        {
            let lifetime = lifetime.map_or("endless".into(), |lifetime| format!("{lifetime:.3}"));
            writeln!(
                out,
                "  {id}: age {age:.3} of {lifetime}, at {position:.3?}, velocity {velocity:.3?}, colour {color:.3?}, size {size:.3}"
            )?;
        }
    }
    if !report.subsystems.is_empty() {
        writeln!(out, "copies of")?;
    }
    for LayerReport { id, alive, born, died, dropped, .. } in &report.subsystems {
        writeln!(out, "{id:width$} {alive:>10} {born:>10} {died:>10} {dropped:>10}")?;
    }
    let mut names: Vec<_> = report.events.iter().map(|event| &event.name).collect();
    names.sort();
    for group in names.chunk_by(|a, b| a == b) {
        writeln!(out, "Reported {:?}: {}", group[0], group.len())?;
    }
    if report.events_lost > 0 {
        writeln!(out, "Too many to report: {}", report.events_lost)?;
    }
    let state = if report.finished { "finished" } else { "playing" };
    write!(
        out,
        "At {:.3} s: {state}, in {} of GPU memory.",
        report.time,
        indicatif::DecimalBytes(report.gpu_bytes)
    )
}
