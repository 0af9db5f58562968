//! The files that `faisca render` writes.

use image::AnimationDecoder;

use crate::cli::CliHarness;
use crate::support::*;

const SMALL_VIEW_OPTIONS: &str = "--size 41x30 --eye 0,4,14 --target 0,4,0";

#[test]
fn frame_range_apng_and_sheet_match_a_full_render() {
    let cli = CliHarness::new();
    let render =
        |options: &str| cli.run_ok(&format!("render fountain.ron {SMALL_VIEW_OPTIONS} --fps 24 {options}"));
    render("-o all_%02d.png --to 1");
    render("-o part_%02d.png --from 0.625 --to 0.75");
    render("-o film.apng --from 0.5 --to 1");
    render("-o sheet.png --from 0.5 --to 1 --sheet 3x2");
    let read_full_frame = |frame: u32| cli.read_image(&format!("all_{frame:02}.png"));
    assert!(
        read_full_frame(15) != read_full_frame(16)
            && (15..18).all(|frame| cli.read_image(&format!("part_{frame}.png")) == read_full_frame(frame))
    );

    let file = std::io::BufReader::new(std::fs::File::open(cli.directory().join("film.apng")).unwrap());
    let frames = image::codecs::png::PngDecoder::new(file)
        .unwrap()
        .apng()
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    assert!(frames.iter().map(|frame| frame.buffer().clone()).eq((12..24).map(read_full_frame)));
    assert_near(std::time::Duration::from(frames[3].delay()).as_secs_f32(), 1.0 / 24.0, 1e-4);

    let sheet = cli.read_image("sheet.png");
    assert_eq!(sheet.dimensions(), (123, 60));
    assert!(
        (0..6).all(|cell| image::imageops::crop_imm(&sheet, cell % 3 * 41, cell / 3 * 30, 41, 30).to_image()
            == read_full_frame(12 + 2 * cell))
    );
}

#[test]
fn exr_keeps_hdr_values_with_premultiplied_alpha() {
    let cli = CliHarness::new();
    cli.write_file(
        "e.ron",
        Scene::burst(1, "size: Float(1), color: Color(6, 1, 0, 0.5)")
            .add_downstream("move", "sprite", crate::renderers::UNTEXTURED)
            .0
            .to_ron(),
    );
    for (options, width) in [("--time 0.5", 8), ("--sheet 2x1 --to 0.5", 16)] {
        cli.run_ok(&format!("render e.ron -o e.exr {options} --size 8x8 --eye 0,0,1 --target 0,0,0 --fov 90 --plain --background transparent"));
        let image = image::open(cli.directory().join("e.exr")).unwrap().into_rgba32f();
        assert_eq!(
            (image.width(), image[(width - 4, 4)].0, image[(0, 0)].0),
            (width, [3.0, 0.5, 0.0, 0.5], [0.0; 4])
        );
    }
}

#[test]
fn mp4_contains_every_frame_and_missing_ffmpeg_is_reported() {
    let cli = CliHarness::new();
    let arguments =
        format!("render fountain.ron -o out.mp4 {SMALL_VIEW_OPTIONS} --to 0.4 --background #c04020");
    let mut without_ffmpeg = cli.create_command(&arguments);
    let failure = without_ffmpeg.env("PATH", cli.directory()).output().unwrap();
    assert_contains_all(&String::from_utf8_lossy(&failure.stderr), &["needs ffmpeg", ".apng"]);
    assert!(failure.status.code() == Some(1) && !cli.directory().join("out.mp4").exists());

    cli.run_ok(&arguments);
    let mut ffmpeg = std::process::Command::new("ffmpeg");
    let decoded = ffmpeg
        .args("-v error -i out.mp4 -f rawvideo -pix_fmt rgb24 -".split(' '))
        .current_dir(cli.directory())
        .output()
        .unwrap()
        .stdout;
    assert_eq!(decoded.len(), 12 * 42 * 30 * 3);
    assert!(
        decoded[..3].iter().zip([0xc0, 0x40, 0x20]).all(|(actual, expected)| actual.abs_diff(expected) <= 4),
        "{:?}",
        &decoded[..3]
    );
    assert_contains_all(
        &cli.run_failing(2, "render fountain.ron -o out.mp4 --background transparent"),
        &["cannot be transparent"],
    );
}
