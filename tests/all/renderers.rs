//! Rendered output of each renderer. The view spans -1 to 1 at z = 0, at 50 pixels per metre.

use faisca::glam::Vec3;
use faisca::preview::{Backdrop, Look};
use faisca::program::Viewpoint;
use faisca::runtime::Spawn;
use image::Rgba32FImage;

use crate::support::*;

pub const UNTEXTURED: &str = "texture: Choice(\"none\")";

impl RenderHarness {
    /// Renders from `viewpoint` in linear color, over a transparent background.
    pub fn render_linear(&mut self, viewpoint: &Viewpoint) -> Rgba32FImage {
        self.preview.render(
            &self.playback.runtime,
            viewpoint,
            Look { backdrop: Backdrop::Transparent, has_bloom: false },
        );
        self.preview.capture_linear().unwrap()
    }
}

pub fn render_at(scene: &Scene, time: f64) -> Rgba32FImage {
    let mut harness = scene.create_render_harness([100, 100]);
    harness.playback.run_to(time);
    harness.render_linear(&FRONT_VIEWPOINT)
}

/// Returns the pixel at the world position (`x`, `y`, 0).
pub fn get_pixel(image: &Rgba32FImage, x: f32, y: f32) -> [f32; 4] {
    image[((50.0 + 50.0 * x) as u32, (50.0 - 50.0 * y) as u32)].0
}

/// Asserts the left, bottom, right and top of the drawn pixels, each within one pixel.
#[track_caller]
fn assert_drawn_bounds(image: &Rgba32FImage, expected: [f32; 4]) {
    let drawn = || image.enumerate_pixels().filter(|(.., pixel)| pixel.0 != [0.0; 4]);
    let (xs, ys) = (|| drawn().map(|(x, ..)| x), || drawn().map(|(_, y, _)| 99 - y));
    let actual = [xs().min(), ys().min(), xs().max().map(|x| x + 1), ys().max().map(|y| y + 1)]
        .map(|side| side.expect("nothing is drawn") as f32 / 50.0 - 1.0);
    assert!(
        actual.iter().zip(expected).all(|(actual, expected)| (actual - expected).abs() < 0.021),
        "drawn bounds are {actual:?}; expected {expected:?}"
    );
}

/// Returns the integral of the red channel, in square metres.
fn compute_red_area(image: &Rgba32FImage) -> f32 {
    image.pixels().map(|pixel| pixel[0]).sum::<f32>() / 2500.0
}

fn create_single_particle(emitter: &str, kind: &str, values: &str) -> Scene {
    Scene::burst(1, emitter).add_downstream("move", kind, values)
}

#[test]
fn sprite_applies_pivot_roll_and_nonuniform_scale() {
    let tall = create_single_particle(
        "size: Float(0.4), scale: Vec3(0.5, 2, 1)",
        "sprite",
        &format!("{UNTEXTURED}, pivot: Vec2(0, -0.5)"),
    );
    assert_drawn_bounds(&render_at(&tall, 0.0), [-0.1, 0.0, 0.1, 0.8]);
    for facing in ["camera", "around_axis", "free"] {
        let rolled = tall
            .clone()
            .set("dots", "rotation: Vec3(0, 0, 90)")
            .set("sprite", &format!("facing: Choice({facing:?})"));
        assert_drawn_bounds(&render_at(&rolled, 0.0), [-0.8, -0.1, 0.0, 0.1]);
    }
    let slanted = render_at(&tall.set("dots", "rotation: Vec3(0, 0, -40)"), 0.0);
    assert!(get_pixel(&slanted, 0.45, 0.54)[0] == 1.0 && get_pixel(&slanted, -0.3, 0.3)[0] == 0.0);
    assert_near(compute_red_area(&slanted), 0.16, 0.008);
}

#[test]
fn sprite_facing_modes_orient_the_quad() {
    let moving = create_single_particle(
        "size: Float(0.2), velocity: Vec3(6, 0, 0)",
        "sprite",
        &format!("{UNTEXTURED}, facing: Choice(\"velocity\"), stretch: Float(0.1)"),
    );
    assert_drawn_bounds(&render_at(&moving, 0.0), [-0.4, -0.1, 0.4, 0.1]);

    // A square of 0.5 on a floor 0.5 down: its near edge is 0.75 away, and its far one 1.25.
    let floor_bounds = [-1.0 / 3.0, -2.0 / 3.0, 1.0 / 3.0, -0.4];
    let decal = create_single_particle(
        "size: Float(0.5), position: Vec3(0, -0.5, 0)",
        "sprite",
        &format!("{UNTEXTURED}, facing: Choice(\"across_axis\")"),
    );
    assert_drawn_bounds(&render_at(&decal, 0.0), floor_bounds);
    let normal_aligned = decal.set("sprite", "facing: Choice(\"normal\")").add_upstream(
        "disc",
        "radius: Float(0)",
        "dots.shape",
    );
    assert_drawn_bounds(&render_at(&normal_aligned, 0.0), floor_bounds);

    let axis_aligned = create_single_particle(
        "size: Float(0.5)",
        "sprite",
        &format!("{UNTEXTURED}, facing: Choice(\"around_axis\")"),
    );
    assert_drawn_bounds(
        &axis_aligned
            .create_render_harness([100, 100])
            .render_linear(&Viewpoint { eye: Vec3::X, ..FRONT_VIEWPOINT }),
        [-0.25, -0.25, 0.25, 0.25],
    );
}

#[test]
fn subpixel_sprite_preserves_its_energy_at_any_offset() {
    // The soft dot (1 - r²)² has a mean of π/12 over its quad.
    for (texture, mean) in [("none", 1.0), ("soft_dot", std::f32::consts::PI / 12.0)] {
        let values = format!("texture: Choice({texture:?}), blend: Choice(\"additive\")");
        let mut harness =
            create_single_particle("size: Float(0.005), velocity: Vec3(0.07, 0.05, 0)", "sprite", &values)
                .create_render_harness([100, 100]);
        for frame in 1..12 {
            harness.playback.run_to(f64::from(frame) * 0.04);
            assert_near(
                compute_red_area(&harness.render_linear(&FRONT_VIEWPOINT)) / 0.005f32.powi(2),
                mean,
                0.01,
            );
        }
    }
}

#[test]
fn points_and_lines_have_their_pixel_width_at_any_distance() {
    let far = "position: Vec3(0, 0, -9), velocity: Vec3(20, 0, 0)";
    assert_near(
        compute_red_area(&render_at(&create_single_particle(far, "points", "pixels: Float(4)"), 0.0))
            * 2500.0,
        16.0,
        1e-3,
    );
    let line = render_at(
        &create_single_particle(far, "lines", "pixels: Float(2), stretch: Float(0.2), length: Float(1)"),
        0.0,
    );
    assert_drawn_bounds(&line, [-0.5, -0.02, 0.0, 0.02]);
    assert_near(compute_red_area(&line) * 2500.0, 50.0, 1e-3);
}

#[test]
fn built_in_meshes_have_the_expected_silhouette_area() {
    use std::f32::consts::PI;
    // A distant camera makes the projection nearly orthographic.
    let far = Viewpoint { eye: Vec3::Z * 100.0, fov: 2.0 * 0.01f32.atan().to_degrees(), ..FRONT_VIEWPOINT };
    let ring = PI * (0.25 - 0.09);
    for (mesh, pitch, area) in [
        ("cube", 0, 1.0),
        ("sphere", 0, PI / 4.0),
        ("cone", 0, 0.5),
        ("cylinder", 0, 1.0),
        ("cylinder", 90, PI / 4.0),
        ("ring", 90, ring),
    ] {
        let scene = create_single_particle(
            &format!("size: Float(1), rotation: Vec3({pitch}, 0, 0)"),
            "mesh",
            &format!("mesh: Choice({mesh:?}), lit: Float(0)"),
        );
        assert_near(
            compute_red_area(&scene.create_render_harness([100, 100]).render_linear(&far)),
            area,
            0.02,
        );
    }
    let moving = create_single_particle(
        "size: Float(1), scale: Vec3(0.2, 1, 0.2), velocity: Vec3(1, 0, 0)",
        "mesh",
        "mesh: Choice(\"cone\"), align_to: Choice(\"velocity\")",
    );
    let image = moving.create_render_harness([100, 100]).render_linear(&far);
    assert!(
        get_pixel(&image, -0.45, 0.07)[3] == 1.0
            && get_pixel(&image, 0.3, 0.07)[3] == 0.0
            && get_pixel(&image, 0.3, 0.0)[3] == 1.0
    );
}

#[test]
fn mesh_from_file_is_fitted_and_lambert_shaded() {
    let files = crate::assets::AssetDirectory::new();
    let mut harness = create_single_particle(
        "size: Float(0.5), position: Vec3(0, 0, -0.25)",
        "mesh",
        &format!("mesh: {}, gloss: Float(0)", files.write_cube()),
    )
    .create_render_harness([100, 100]);
    let image = harness.render_linear(&FRONT_VIEWPOINT);
    assert_drawn_bounds(&image, [-0.25, -0.25, 0.25, 0.25]);
    let lighting = harness.preview.view().lighting;
    assert_near(
        get_pixel(&image, 0.1, 0.1)[0],
        (lighting.sky.x + lighting.ground.x) / 2.0 + lighting.sun.x * lighting.towards_sun.normalize().z,
        2e-3,
    );
}

#[test]
fn cutout_occludes_only_above_its_cutoff() {
    let scene = create_single_particle(
        "size: Float(1), color: Color(1, 0, 0, 1)",
        "sprite",
        "blend: Choice(\"cutout\"), cutoff: Float(0.25)",
    )
    .with_layer(
        "spawn",
        "back",
        "stand",
        "size: Float(4), position: Vec3(0, 0, -0.1), color: Color(0, 1, 0, 1)",
    )
    .node("wall", "sprite", UNTEXTURED)
    .wire("stand", "wall.particles");
    let image = render_at(&scene, 0.0);
    // (1 - r²)² is a quarter where r² is a half.
    assert_near(compute_red_area(&image), std::f32::consts::PI * 0.25 * 0.5, 0.01);
    assert_eq!((get_pixel(&image, 0.0, 0.0)[1], get_pixel(&image, 0.45, 0.45)[1]), (0.0, 1.0));
}

const RED_TO_GREEN: &str = "color_along: Gradient([(0, (1, 0, 0, 1)), (1, (0, 1, 0, 1))])";

#[test]
fn trail_follows_position_history_with_width_and_color_curves() {
    let values = format!("{UNTEXTURED}, points: Int(31), width: Float(0.2), {RED_TO_GREEN}");
    let scene =
        create_single_particle("position: Vec3(-0.8, 0, 0), velocity: Vec3(2, 0, 0)", "trail", &values);
    assert_drawn_bounds(&render_at(&scene, 0.205), [-0.8, -0.1, -0.39, 0.1]);
    let image = render_at(&scene, 0.705);
    assert_drawn_bounds(&image, [-0.39, -0.1, 0.61, 0.1]);
    assert_near(get_pixel(&image, 0.36, 0.0)[1], 0.25, 0.02);
    let tapered = scene
        .set("trail", "width_along: Curve([(0, 1), (1, 0)]), color_along: Gradient([(0, (1, 1, 1, 1))])");
    assert_near(compute_red_area(&render_at(&tapered, 0.705)), 0.1, 0.006);
}

#[test]
fn changing_trail_length_keeps_the_particles() {
    let scene = create_single_particle(
        "position: Vec3(-0.8, 0, 0), velocity: Vec3(1, 0, 0), lifetime: Float(9)",
        "trail",
        &format!("{UNTEXTURED}, points: Int(7)"),
    );
    let mut harness = scene.create_render_harness([100, 100]);
    harness.playback.run_to(0.5);
    harness.playback.runtime.reload(harness.playback.effect, scene.set("trail", "points: Int(31)").compile());
    harness.playback.run_to(1.2);
    assert_drawn_bounds(&harness.render_linear(&FRONT_VIEWPOINT), [-0.1, -0.05, 0.4, 0.05]);
}

#[test]
fn strips_do_not_connect_to_the_origin_or_to_other_particles() {
    // Lanes 0.2 apart, far from the origin, in a pool whose slots are reused.
    let lanes = "expression: Text(\"vec3f(99.7, f32(id % 9u) * 0.2 - 0.8, 0.0)\")";
    let heads = Scene::layer(
        "rate",
        "per_second: Float(90)",
        "velocity: Vec3(2, 0, 0), lifetime: Random(Float(0.05), Float(0.4))",
    )
    .add_upstream("expression", lanes, "dots.position");
    let trails = heads.clone().add_downstream(
        "move",
        "trail",
        &format!("{UNTEXTURED}, width: Float(0.04), points: Int(40)"),
    );
    let ribbons = heads
        .add_downstream("move", "on_interval", "interval: Float(0.02)")
        .with_layer("on_interval", "points", "stay", "size: Float(0.04), lifetime: Float(0.3)")
        .add_downstream("stay", "ribbon", UNTEXTURED);
    let viewpoint = Viewpoint { eye: Vec3::new(100.0, 0.0, 1.0), target: Vec3::X * 100.0, fov: 90.0 };
    for scene in [trails, ribbons] {
        let mut harness = scene.create_render_harness([100, 100]);
        for time in [0.31, 0.9, 1.507, 2.0] {
            harness.playback.run_to(time);
            let image = harness.render_linear(&viewpoint);
            let drawn: Vec<_> = image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0.0).collect();
            assert!(
                drawn.len() > 100
                    && drawn.iter().all(|&(x, y, _)| (34..76).contains(&x) && (y + 1) % 10 <= 1),
                "at {time} s"
            );
        }
    }
}

#[test]
fn ribbon_is_a_smooth_curve_in_birth_order_per_instance() {
    // Eight points on a circle of 0.8. Straight segments would pass 0.06 inside it.
    let circle = "expression: Text(\"vec3f(circle(f32(id) / 8.0) * 0.8, 0.0)\")";
    let scene = Scene::burst(8, "size: Float(0.06)")
        .add_upstream("expression", circle, "dots.position")
        .add_downstream("move", "ribbon", &format!("{UNTEXTURED}, {RED_TO_GREEN}"));
    let image = render_at(&scene, 0.0);
    for segment in 1..6 {
        let (y, x) = ((segment as f32 + 0.5) * std::f32::consts::TAU / 8.0).sin_cos();
        assert_near(get_pixel(&image, 0.8 * x, 0.8 * y)[0], (segment as f32 + 0.5) / 7.0, 0.02);
    }
    assert_eq!(get_pixel(&image, 0.74, -0.3)[3], 0.0);

    // More points than one workgroup sorts.
    let line = Scene::layer(
        "rate",
        "per_second: Float(6000)",
        "size: Float(0.1), velocity: Vec3(1, 0, 0), lifetime: Float(0.5)",
    );
    let mut harness = line
        .add_downstream("move", "ribbon", &format!("{UNTEXTURED}, detail: Float(1)"))
        .create_render_harness([100, 100]);
    harness.playback.runtime.spawn(harness.playback.effect, Spawn::at([-0.5, 0.5, 0.0]));
    harness.playback.run_to(0.8);
    let image = harness.render_linear(&FRONT_VIEWPOINT);
    assert_drawn_bounds(&image, [-0.5, -0.05, 0.5, 0.55]);
    assert_eq!(get_pixel(&image, 0.0, 0.25)[3], 0.0);
}

#[test]
fn beam_reaches_its_end_arches_and_tiles_its_texture() {
    let beam = create_single_particle(
        "position: Vec3(-0.8, 0, 0)",
        "beam",
        &format!("{UNTEXTURED}, end: Vec3(0.8, 0, 0)"),
    );
    assert_drawn_bounds(&render_at(&beam, 0.0), [-0.8, -0.05, 0.8, 0.05]);
    assert_eq!(
        get_pixel(&render_at(&beam.clone().set("beam", "arch: Vec3(0, 0.5, 0)"), 0.0), 0.4, 0.375)[3],
        1.0
    );
    let jagged =
        render_at(&beam.clone().set("dots", "size: Float(0.03)").set("beam", "jaggedness: Float(0.1)"), 0.0);
    assert!(
        (11..89).all(|x| (0..100).any(|y| jagged[(x, y)][3] > 0.0))
            && (11..89).any(|x| jagged[(x, 50)][3] == 0.0)
    );

    let files = crate::materials::ImageFiles::new();
    let striped = beam.set("beam", &format!("texture: {}", files.add_uv_ramp()));
    assert_near(get_pixel(&render_at(&striped, 0.0), 0.41, 0.0)[0], 1.21 / 1.6, 0.01);
    assert_near(
        get_pixel(&render_at(&striped.set("beam", "tile_length: Float(0.5)"), 0.0), 0.41, 0.0)[0],
        0.42,
        0.01,
    );
}

#[test]
fn alpha_particles_are_sorted_back_to_front_at_any_count() {
    // Each particle's red is its depth, and it projects to one of 64 cells at any depth.
    let cell_position =
        "expression: Text(\"vec3f((vec2f(vec2u(id, id / 8u) % 8u) - 3.5) * 0.24 * (1.0 + a), -a)\")";
    for count in [0, 1, 63, 65, 257, 4097, 65_537, 140_000] {
        let scene = Scene::burst(count, "")
            .node("depth", "random", "")
            .add_upstream("expression", cell_position, "dots.position")
            .wire("depth", "expression.a")
            .wire("depth", "dots.color")
            .add_downstream("move", "points", "pixels: Float(2)");
        let mut harness = scene.create_render_harness([100, 100]);
        let (image, particles) = (harness.render_linear(&FRONT_VIEWPOINT), harness.playback.read_particles());
        for cell in 0..64 {
            let in_cell = particles.iter().filter(|particle| particle.id % 64 == cell);
            let nearest = in_cell
                .map(|particle| [particle.color.x, 1.0])
                .min_by(|a, b| a[0].total_cmp(&b[0]))
                .unwrap_or_default();
            let [red, .., alpha] = image[(8 + 12 * (cell % 8), 92 - 12 * (cell / 8))].0;
            assert!(
                (red - nearest[0]).abs() <= 1e-3 * nearest[0] + 4e-5 && alpha == nearest[1],
                "{count}: red is {red}; expected {nearest:?}"
            );
        }
    }
}

#[test]
fn sort_ties_are_stable_and_age_and_order_override_depth() {
    for count in [300, 9000] {
        let coplanar = Scene::burst(
            count,
            "position: Random(Vec3(-1, -1, 0), Vec3(1, 1, 0)), color: Random(Color(1, 0, 0, 1), Color(0, 1, 0, 1))",
        );
        let mut harness =
            coplanar.add_downstream("move", "sprite", UNTEXTURED).create_render_harness([100, 100]);
        let first = harness.render_linear(&FRONT_VIEWPOINT);
        harness.playback.run_to(0.1);
        assert!(harness.render_linear(&FRONT_VIEWPOINT) == first);
    }
    let ageing = Scene::layer("rate", "", "").add_downstream(
        "move",
        "color_over_life",
        "gradient: Gradient([(0, (0, 0, 0, 1)), (1, (1, 1, 1, 1))])",
    );
    for (sort, age) in [("newest_in_front", 0.05), ("oldest_in_front", 0.95)] {
        let scene = ageing.clone().add_downstream(
            "color_over_life",
            "sprite",
            &format!("{UNTEXTURED}, sort: Choice({sort:?})"),
        );
        assert_near(get_pixel(&render_at(&scene, 1.45), 0.0, 0.0)[0], age, 2e-3);
    }
    let two_renderers = create_single_particle("color: Color(1, 0, 0, 1)", "sprite", UNTEXTURED)
        .add_downstream("move", "tint", "color: Color(0, 0, 0, 1)")
        .add_downstream("tint", "points", "");
    assert_eq!(get_pixel(&render_at(&two_renderers, 0.0), 0.0, 0.0)[0], 0.0);
    assert_eq!(get_pixel(&render_at(&two_renderers.set("sprite", "order: Float(1)"), 0.0), 0.0, 0.0)[0], 1.0);
}

#[test]
fn brightest_particles_light_the_ground_and_are_exposed_to_the_host() {
    let ramp = "expression: Text(\"vec3f(f32(id), 1.0, 0.0)\")";
    let scene = Scene::burst(10, "size: Float(0)")
        .add_upstream("expression", ramp, "dots.position")
        .wire("expression", "dots.color");
    let mut harness = scene
        .add_downstream("move", "light", "intensity: Float(2), range: Float(1000), most: Int(3)")
        .create_render_harness([9, 9]);
    let lights = harness.playback.runtime.read_lights().wait().unwrap();
    assert_eq!(
        Vec::from_iter(lights.iter().map(|light| (light.position.x, light.color.x))),
        [(9.0, 18.0), (8.0, 16.0), (7.0, 14.0)]
    );

    let above = Viewpoint { eye: Vec3::new(8.5, 3.0, 0.51), target: Vec3::new(8.5, 0.0, 0.5), fov: 1.0 };
    let mut render_ground = || {
        harness.preview.render(&harness.playback.runtime, &above, Look { has_bloom: false, ..Look::STUDIO });
        let color = harness.preview.capture_linear().unwrap()[(4, 4)];
        harness.playback.run_to(2.0);
        color
    };
    let (lit, dark) = (render_ground(), render_ground());
    // Each light contributes color * cosine / distance². Only red differs between them.
    let falloff = |x: f32| (1.0 + 0.25 + (x - 8.5).powi(2)).powf(-1.5);
    let ratio = [7.0, 8.0, 9.0].map(|x| x * falloff(x)).iter().sum::<f32>()
        / [7.0, 8.0, 9.0].map(falloff).iter().sum::<f32>();
    assert_near((lit[0] - dark[0]) / (lit[1] - dark[1]), ratio, 0.03);
    assert!(harness.playback.runtime.read_lights().wait().unwrap().is_empty());
}
