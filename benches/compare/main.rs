//! Runs each benchmark on faisca and on its peer, and prints a Markdown table. `scripts/compare` builds
//! all three programs and runs this one. Arguments filter the benchmarks by title.

mod chart;
mod floor;
mod scenes;

use std::cmp::min_by;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use faisca::document::Value;
use faisca::preview::Gpu;
use faisca::source::Source;
use scenes::{Benchmark, Peer, Scene};
use serde::Deserialize;
use serde::de::DeserializeOwned;

type BenchResult<T> = Result<T, Box<dyn Error>>;

/// The maximum relative difference in live particles for two runs to count as the same scene.
const COUNT_TOLERANCE: f64 = 0.05;
/// The same for mean brightness. It is looser, because the peer does not depth-sort its smoke.
const BRIGHTNESS_TOLERANCE: f64 = 0.2;
/// The programs run alternately. The fastest run of each is reported, because system load only adds time.
const ROUND_COUNT: usize = 3;

#[derive(Deserialize)]
struct FaiscaReport {
    alive: f64,
    frame_ms: f64,
    empty_ms: f64,
    cpu_ms: f64,
    gpu_simulate_ms: Option<f64>,
    gpu_draw_ms: Option<f64>,
    gpu_bytes: f64,
    first_frame_ms: f64,
    scale: f32,
    light: Option<f64>,
}

#[derive(Deserialize)]
struct PeerReport {
    live: f64,
    net_ms: f64,
    gpu_simulate_ms: Option<f64>,
    allocated_bytes: Option<f64>,
    all_ready_ms: Option<f64>,
    light: Option<f64>,
}

fn run_and_parse_json<T: DeserializeOwned>(command: &mut Command, arguments: &str) -> BenchResult<T> {
    let output = command.args(arguments.split(' ')).stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("{command:?}: {error}"))?;
    Ok(serde_json::from_slice(&output.stdout).map_err(|_| format!("{command:?}: {}", output.status))?)
}

fn run_faisca(benchmark: Benchmark) -> BenchResult<FaiscaReport> {
    let (scene, options) = benchmark.faisca_arguments();
    let bench = |file: &Path, extra_options: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_faisca"));
        run_and_parse_json::<FaiscaReport>(
            command.arg("bench").arg(file),
            &format!("{options} {extra_options} --json"),
        )
    };
    let (file, frames) = (PathBuf::from(format!("benches/scenes/{scene}.ron")), benchmark.frame_count());
    if benchmark.instance_count() == 1 {
        return bench(&file, &format!("--frames {frames}"));
    }
    // The peer scales each instance to 1/12 of its grid cell, but does not scale its sprites. Adjust the
    // camera distance and the sprite size so that both match on screen.
    let peer_scale = 1.5 / (1.8 * benchmark.instance_count() as f32).sqrt().ceil();
    let distance = 14.0 * bench(&file, "--frames 1 --no-draw")?.scale / peer_scale;
    let mut effect = Source::open(&file)?.effect;
    effect.set_value(&"sparks".into(), "size", Some(Value::Float(0.02 / peer_scale)));
    let swarm_file = tempfile::NamedTempFile::with_suffix(".ron")?;
    std::fs::write(&swarm_file, effect.to_ron())?;
    bench(swarm_file.path(), &format!("--frames {frames} --eye 0,4,{distance}"))
}

fn run_peer(benchmark: Benchmark) -> BenchResult<PeerReport> {
    let name = if benchmark.peer() == Peer::Hanabi { "hanabi" } else { "physics" };
    run_and_parse_json(
        &mut Command::new(format!("benches/peers/{name}/target/release/{name}-peer")),
        &benchmark.peer_arguments(),
    )
}

fn run_both(benchmark: Benchmark) -> BenchResult<(FaiscaReport, PeerReport)> {
    let (mut faisca, mut peer) = (run_faisca(benchmark)?, run_peer(benchmark)?);
    for _ in 1..ROUND_COUNT {
        faisca = min_by(faisca, run_faisca(benchmark)?, |a, b| a.frame_ms.total_cmp(&b.frame_ms));
        peer = min_by(peer, run_peer(benchmark)?, |a, b| a.net_ms.total_cmp(&b.net_ms));
    }
    Ok((faisca, peer))
}

/// Formats `number` with three significant digits. `None` gives an empty string.
fn format_number(number: impl Into<Option<f64>>) -> String {
    let decimals = |number: f64| (2.0 - number.abs().log10().floor()).clamp(0.0, 3.0) as usize;
    number.into().map_or(String::new(), |number| format!("{number:.*}", decimals(number)))
}

fn main() -> BenchResult<()> {
    let gpu = Gpu::headless()?;
    let adapter = gpu.device.adapter_info();
    let is_software = adapter.device_type == wgpu::DeviceType::Cpu;
    let filters: Vec<_> = std::env::args().skip(1).filter(|filter| !filter.starts_with("--")).collect();
    let mut benchmarks = scenes::list_benchmarks(is_software);
    benchmarks.retain(|benchmark| {
        filters.is_empty() || filters.iter().any(|filter| benchmark.title().contains(filter))
    });

    println!("{}, {} {}\n", adapter.name, adapter.driver, adapter.driver_info);
    println!(
        "| Scene | Peer | Ours | Ratio | Our simulation | Floor | Our drawing | Our CPU | MB, peer; ours | Ready, peer; ours | Count, light |"
    );
    println!("{}|", "|---".repeat(11));
    let (mut ratios, mut mismatches) = (Vec::new(), Vec::new());
    for benchmark in benchmarks {
        let (faisca, peer) = run_both(benchmark)?;
        // On a software adapter, timestamps are incomplete and the CPU time includes the GPU work.
        let on_gpu = |time: Option<f64>| time.filter(|_| !is_software);
        let simulation = on_gpu(peer.gpu_simulate_ms)
            .zip(faisca.gpu_simulate_ms)
            .filter(|_| benchmark.scene == Scene::Simulation);
        let (peer_ms, faisca_ms) = simulation.unwrap_or((peer.net_ms, faisca.frame_ms - faisca.empty_ms));
        let floor = (benchmark.scene == Scene::Simulation)
            .then(|| floor::measure_step_ms(&gpu, benchmark.particle_count));
        let count_ratio =
            faisca.alive * if benchmark.scene == Scene::Ribbons { 100.0 } else { 1.0 } / peer.live;
        let brightness_ratio = faisca.light.zip(peer.light).map(|(faisca, peer)| faisca / peer);
        let format_pair = |peer: Option<f64>, faisca: f64, unit: f64| {
            peer.map_or(String::new(), |peer| {
                format!("{}; {}", format_number(peer / unit), format_number(faisca / unit))
            })
        };
        let cells = [
            benchmark.title(),
            format_number(peer_ms),
            format_number(faisca_ms),
            format!("**{:.1}**", peer_ms / faisca_ms),
            format_number(on_gpu(faisca.gpu_simulate_ms)),
            format_number(floor),
            format_number(on_gpu(faisca.gpu_draw_ms)),
            format_number(on_gpu(Some(faisca.cpu_ms))),
            format_pair(peer.allocated_bytes, faisca.gpu_bytes, 1e6),
            format_pair(peer.all_ready_ms, faisca.first_frame_ms, 1.0),
            format!("{count_ratio:.2}")
                + &brightness_ratio.map_or(String::new(), |ratio| format!(", {ratio:.2}")),
        ];
        println!("| {} |", cells.join(" | "));
        if (count_ratio - 1.0).abs() > COUNT_TOLERANCE
            || brightness_ratio.is_some_and(|ratio| (ratio - 1.0).abs() > BRIGHTNESS_TOLERANCE)
        {
            mismatches.push(benchmark.title());
        }
        ratios.push((benchmark.title(), peer_ms / faisca_ms));
    }
    std::fs::write("target/compare.svg", chart::render_svg(&adapter.name, &ratios))?;
    match mismatches.is_empty() {
        true => Ok(()),
        false => Err(format!(
            "particle count or brightness differs from the peer beyond tolerance in: {}",
            mismatches.join("; ")
        )
        .into()),
    }
}
