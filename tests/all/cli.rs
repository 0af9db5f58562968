use std::path::Path;
use std::process::Command;

use image::AnimationDecoder;
use serde_json::{Value, json};

use crate::support::*;

/// Runs the `faisca` binary in a temporary directory, with no display.
pub struct CliHarness(pub tempfile::TempDir);

impl CliHarness {
    /// Creates a temporary working directory that contains `fountain.ron`.
    pub fn new() -> Self {
        let directory = tempfile::tempdir().unwrap();
        std::fs::write(directory.path().join("fountain.ron"), FOUNTAIN_PRESET).unwrap();
        Self(directory)
    }

    pub fn directory(&self) -> &Path {
        self.0.path()
    }

    pub fn create_command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_faisca"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.directory())
            .env("FAISCA_NODES", self.directory().join("mine"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Returns the exit status, standard output and standard error.
    fn run(&self, arguments: &str) -> (i32, String, String) {
        let output = self.create_command(arguments).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    /// Asserts that the command succeeds, and returns its standard output.
    pub fn run_ok(&self, arguments: &str) -> String {
        let (status, stdout, stderr) = self.run(arguments);
        assert_eq!(status, 0, "{arguments}: {stderr}");
        stdout
    }

    /// Asserts that the command exits with `status`, and returns its standard error.
    pub fn run_failing(&self, status: i32, arguments: &str) -> String {
        let (actual, _, stderr) = self.run(arguments);
        assert_eq!(actual, status, "{arguments}: {stderr}");
        stderr
    }

    pub fn write_file(&self, name: &str, text: String) {
        let path = self.directory().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    pub fn run_json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run_ok(&format!("{arguments} --json"))).unwrap()
    }

    pub fn read_image(&self, name: &str) -> image::RgbaImage {
        image::open(self.directory().join(name)).unwrap().into_rgba8()
    }
}

#[test]
fn reference_preset_checks_simulates_and_renders() {
    let cli = CliHarness::new();
    assert_eq!(cli.run_ok("check fountain.ron"), "fountain.ron: ok\n");

    let result = cli.run_json("simulate fountain.ron --time 2.004 --particles --fps 144");
    let layer = &result["layers"][0];
    assert_eq!(
        (&result["time"], &result["finished"], &layer["id"], &layer["born"]),
        (&json!(2.0), &json!(false), &json!("water"), &json!(1000))
    );
    // Of the 250 particles born by 0.5 s, a quarter are expected to have died.
    assert!((35..90).contains(&layer["died"].as_u64().unwrap()));
    let particles = layer["particles"].as_array().unwrap();
    assert_eq!(json!(particles.len()), layer["alive"]);
    assert!(particles.iter().all(|particle| particle["position"][1].as_f64().unwrap() >= 0.0));
    assert_eq!(cli.run_json("simulate fountain.ron --time 2 --set flow=7")["layers"][0]["born"], 14);
    assert_ne!(
        cli.run_json("simulate fountain.ron --time 2 --particles --seed 1")["layers"][0]["particles"],
        layer["particles"]
    );

    cli.run_ok("render fountain.ron -o out.png --time 2 --plain");
    let image = cli.read_image("out.png");
    assert_eq!(image.dimensions(), (1280, 720));
    assert!(
        image.pixels().filter(|pixel| pixel[2] > 50).count() > 1000,
        "the default camera must frame the particles"
    );
}

#[test]
fn simulate_reports_whether_the_effect_has_finished() {
    let cli = CliHarness::new();
    Scene::layer("burst", "time: Float(0.5)", "").0.save(&cli.directory().join("pop.ron")).unwrap();
    for (time, finished) in [(0.1, false), (1.4, false), (1.5, true), (9000.0, true)] {
        assert_eq!(
            cli.run_json(&format!("simulate pop.ron --time {time}"))["finished"],
            finished,
            "at {time} s"
        );
    }
}

#[test]
fn frame_range_equals_the_same_frames_of_a_full_render() {
    let cli = CliHarness::new();
    let options = "--size 96x64 --fps 25 --eye -3,4,9 --target 0,3,0 --background #203040";
    cli.run_ok(&format!("render fountain.ron -o all/f_%04d.png --to 0.6 {options}"));
    cli.run_ok(&format!("render fountain.ron -o part/f_%04d.png --from 0.48 --to 0.6 {options}"));
    let count_files = |directory| cli.directory().join(directory).read_dir().unwrap().count();
    assert_eq!((count_files("all"), count_files("part")), (15, 3));
    assert!(cli.read_image("all/f_0014.png") == cli.read_image("part/f_0014.png"));
    assert!(cli.read_image("all/f_0014.png") != cli.read_image("all/f_0013.png"));
    assert_eq!(cli.read_image("all/f_0014.png")[(0, 0)].0, [0x20, 0x30, 0x40, 255]);

    cli.run_ok("render fountain -o out.GIF --to 0.5 --size 48x32");
    let file = std::io::BufReader::new(std::fs::File::open(cli.directory().join("out.GIF")).unwrap());
    let frames = image::codecs::gif::GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!(
        (frames.len(), frames.iter().map(|frame| frame.delay().numer_denom_ms().0).sum::<u32>()),
        (15, 500)
    );
}

#[test]
fn bench_presets_and_nodes_output_their_json_fields() {
    let cli = CliHarness::new();
    let bench = cli.run_json("bench fountain.ron --frames 3 --instances 4 --size 64x64");
    assert!((3800..4200).contains(&bench["alive"].as_u64().unwrap()), "{bench}");
    for field in [
        "adapter",
        "frame_ms",
        "frame_p95_ms",
        "empty_ms",
        "cpu_ms",
        "gpu_simulate_ms",
        "gpu_draw_ms",
        "gpu_bytes",
        "first_frame_ms",
    ] {
        assert!(bench.get(field).is_some(), "{field}");
    }
    for (command, key, name) in [("presets", "name", "snow"), ("nodes", "kind", "on_death")] {
        let list = cli.run_json(command);
        assert!(
            list.as_array().unwrap().iter().any(|entry| entry[key] == name && entry["description"] != "")
        );
    }
}

#[test]
fn failures_give_the_expected_exit_status_and_message() {
    let cli = CliHarness::new();
    let mut cases = vec![
        ("check fountain.ron gone.ron", 1, "gone.ron"),
        ("check fontain", 1, "did you mean \"fountain\""),
        ("render snow -o fountain.ron/x.png", 1, "cannot write"),
        ("simulate snow --time 1 --set wnd=1", 2, "did you mean \"wind\""),
        ("simulate snow --time 1 --set wind=1,2", 2, "three numbers"),
        ("simulate snow --time 1 --set flakes=-1", 2, "from 0 to 20000"),
        ("simulate snow --time=-1", 2, "seconds"),
        ("render snow -o x.bmp", 2, "out.png"),
        ("render snow -o x.gif --from 2 --to 1", 2, "later"),
        ("render snow -o x.png --size 0x9", 2, "1280x720"),
        ("render snow -o x.png --eye 1,1,1 --target 1,1,1", 2, "apart"),
    ];
    if cfg!(target_os = "linux") {
        cases.extend([("", 3, "faisca render"), ("preview snow", 3, "faisca render")]);
    }
    for (arguments, expected, message) in cases {
        let (status, _, stderr) = cli.run(arguments);
        assert_eq!(status, expected, "{arguments}: {stderr}");
        assert_contains_all(&stderr, &[message]);
    }
}
