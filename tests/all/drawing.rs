use faisca::preview::{Backdrop, Look};
use image::{Rgba, RgbaImage};

use crate::support::*;

const UNTEXTURED: &str = "texture: Choice(\"none\")";
const UNTEXTURED_ADDITIVE: &str = "texture: Choice(\"none\"), blend: Choice(\"additive\")";

fn create_sprite(emitter: &str, sprite: &str) -> Scene {
    Scene::burst(1, emitter).add_downstream("move", "sprite", sprite)
}

#[track_caller]
fn assert_pixel(actual: Rgba<u8>, expected: [u8; 4]) {
    assert!(
        actual.0.iter().zip(expected).all(|(actual, expected)| actual.abs_diff(expected) <= 1),
        "pixel is {actual:?}; expected {expected:?}"
    );
}

fn save_texture(directory: &tempfile::TempDir, image: RgbaImage) -> String {
    let path = directory.path().join("image.png");
    image.save(&path).unwrap();
    format!("texture: File({path:?})")
}

#[test]
fn output_is_srgb_with_straight_alpha() {
    let mut translucent = create_sprite("size: Float(1), color: Color(1, 1, 1, 0.5)", UNTEXTURED)
        .create_render_harness([16, 16]);
    for look in [Look::STUDIO, Look::PLAIN] {
        let image = translucent.render_image(Look { backdrop: Backdrop::Transparent, ..look });
        assert_pixel(image[(8, 8)], [255, 255, 255, 128]);
        assert_eq!(image[(0, 0)][3], 0);
    }
    let grey = create_sprite("size: Float(1), color: Color(0.5, 0.5, 0.5, 1)", UNTEXTURED)
        .create_render_harness([16, 16])
        .render_image(Look::PLAIN);
    assert_pixel(grey[(8, 8)], [188, 188, 188, 255]);
}

#[test]
fn each_blend_mode_follows_its_formula() {
    // Red 0.5 at alpha 0.5, over a grey of 0.25. The expected values are sRGB-encoded.
    let cases =
        [("alpha", [165, 99]), ("additive", [188, 137]), ("premultiplied", [207, 99]), ("opaque", [188, 0])];
    for (blend, [red, green_and_blue]) in cases {
        let scene = create_sprite(
            "size: Float(1), color: Color(0.5, 0, 0, 0.5)",
            &format!("{UNTEXTURED}, blend: Choice({blend:?})"),
        );
        let image = scene
            .create_render_harness([16, 16])
            .render_image(Look { backdrop: Backdrop::Color([0.25; 3]), has_bloom: false });
        assert_pixel(image[(8, 8)], [red, green_and_blue, green_and_blue, 255]);
    }
}

#[test]
fn splat_accumulation_saturates_without_overflow() {
    // 2^21 sprites of 1024 sum to a multiple of 2^32 in fixed point, which would wrap to black.
    let scene = Scene::burst(
        1 << 21,
        "position: Vec3(0.125, 0.125, 0), size: Float(0.25), color: Color(1024, 1024, 1024, 1)",
    );
    let mut harness =
        scene.add_downstream("move", "sprite", UNTEXTURED_ADDITIVE).create_render_harness([8, 8]);
    let image = harness.render_image(Look::PLAIN);
    assert_eq!((image[(4, 3)].0, image[(3, 3)].0), ([255; 4], [0, 0, 0, 255]));
    assert_eq!(harness.render_image(Look::STUDIO)[(4, 3)].0, [255; 4]);

    let quads = Scene::burst(2000, "size: Float(1), color: Color(9000, 9000, 9000, 1)").add_downstream(
        "move",
        "sprite",
        UNTEXTURED_ADDITIVE,
    );
    assert_eq!(quads.create_render_harness([8, 8]).render_image(Look::STUDIO)[(4, 3)].0, [255; 4]);
}

#[test]
fn odd_target_width_is_not_skewed_and_sprites_are_clipped_at_the_edge() {
    // 50 pixels to a metre, so the sprite runs from x = 316.5 + 0.5 to past the right edge.
    let image = create_sprite("position: Vec3(3.51, 0, 0), size: Float(1)", UNTEXTURED)
        .create_render_harness([333, 100])
        .render_image(Look::PLAIN);
    for (x, y, pixel) in image.enumerate_pixels() {
        assert_eq!(pixel[0] == 255, x >= 317 && (25..75).contains(&y), "at {x}, {y}");
    }
}

#[test]
fn sprite_crossing_the_near_plane_draws_nothing() {
    let scene =
        Scene::burst(33_000, "position: Vec3(0.3, 0, 0.5), velocity: Vec3(0, 0, 1), size: Float(0.02)");
    let mut harness =
        scene.add_downstream("move", "sprite", UNTEXTURED_ADDITIVE).create_render_harness([32, 32]);
    for time in [0.45, 0.494, 0.496, 0.5, 0.504, 0.55, 0.9] {
        harness.playback.run_to(time);
        assert!(harness.render_image(Look::PLAIN).pixels().all(|pixel| pixel[0] == 0), "at {time} s");
    }
}

#[test]
fn splats_match_quads_with_a_texture_and_an_occluder() {
    let directory = tempfile::tempdir().unwrap();
    let pattern = RgbaImage::from_fn(32, 32, |x, y| {
        Rgba([8 * x as u8, 8 * y as u8, 255, if (x / 8 + y / 8) % 2 == 0 { 255 } else { 60 }])
    });
    // Sizes range from subpixel to twice the splat limit, on both sides of the wall and past every edge.
    let cloud = "position: Random(Vec3(-2, -2, -0.5), Vec3(2, 2, 0.3)), size: Random(Float(0.002), Float(0.12)), color: Color(0.08, 0.08, 0.08, 1)";
    let scene = Scene::burst(33_000, cloud)
        .add_downstream(
            "move",
            "sprite",
            &format!("{}, blend: Choice(\"additive\")", save_texture(&directory, pattern)),
        )
        .node("once", "burst", "")
        .with_layer("once", "wall", "stand", "size: Float(1), color: Color(0, 0, 0, 1)")
        .node("solid", "sprite", &format!("{UNTEXTURED}, blend: Choice(\"opaque\")"))
        .wire("stand", "solid.particles");
    let mut harness = scene.create_render_harness([251, 200]);
    let mut draw = |allow_splats| {
        harness.preview.view().allow_splats = allow_splats;
        let counts = harness.preview.render(&harness.playback.runtime, &FRONT_VIEWPOINT, Look::PLAIN);
        assert_eq!(counts.splatted, u32::from(allow_splats));
        harness.preview.capture().unwrap()
    };
    let (splats, repeated, quads) = (draw(true), draw(true), draw(false));
    assert!(splats == repeated, "the accumulation buffer must be cleared after each draw");
    let max_difference = splats.iter().zip(quads.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
    assert!(max_difference <= 2, "the images differ by {max_difference} levels");
    let sum_blue = |left: u32| {
        (left..left + 40)
            .flat_map(|x| (60..140).map(move |y| (x, y)))
            .map(|pixel_position| u32::from(splats[pixel_position][2]))
            .sum::<u32>()
    };
    assert!(
        sum_blue(105) > 0 && sum_blue(105) < sum_blue(20) * 3 / 4,
        "the wall must occlude part of the cloud"
    );
}

#[test]
fn later_alpha_layer_covers_splats() {
    let scene = Scene::burst(33_000, "size: Float(0.2)")
        .add_downstream("move", "sprite", UNTEXTURED_ADDITIVE)
        .node("once", "burst", "")
        .with_layer("once", "veil", "stand", "size: Float(1), color: Color(0, 0, 1, 1)")
        .node("cover", "sprite", UNTEXTURED)
        .wire("stand", "cover.particles");
    assert_pixel(scene.create_render_harness([16, 16]).render_image(Look::PLAIN)[(8, 8)], [0, 0, 255, 255]);
}

#[test]
fn flipbook_plays_once_per_lifetime_without_bleeding() {
    let directory = tempfile::tempdir().unwrap();
    let sheet = RgbaImage::from_fn(32, 16, |x, y| {
        Rgba([30 * (x / 8 + 4 * (y / 8)) as u8, 255 * (y % 8 < 4) as u8, 0, 255])
    });
    let mut harness = create_sprite(
        "size: Float(2), lifetime: Float(0.8)",
        &format!("{}, columns: Int(4), rows: Int(2)", save_texture(&directory, sheet)),
    )
    .create_render_harness([32, 32]);
    for frame in 0..8 {
        harness.playback.run_to(0.05 + 0.1 * f64::from(frame));
        let image = harness.render_image(Look::PLAIN);
        assert_pixel(image[(0, 0)], [30 * frame, 255, 0, 255]);
        assert_pixel(image[(31, 31)], [30 * frame, 0, 0, 255]);
    }
}
