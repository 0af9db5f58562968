//! Textures and materials, rendered on a quad from -1 to 1 that fills the view.

use faisca::compiler::Compiler;
use faisca::preview::{Backdrop, Look};
use faisca::program::Viewpoint;
use image::{DynamicImage, Rgba, Rgba32FImage, RgbaImage};

use crate::renderers::{UNTEXTURED, get_pixel, render_at};
use crate::support::*;

pub struct ImageFiles(tempfile::TempDir);

impl ImageFiles {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn add(&self, name: &str, image: impl Into<DynamicImage>) -> String {
        let path = self.0.path().join(name);
        image.into().save(&path).unwrap();
        format!("File({path:?})")
    }

    /// Adds an image whose red channel is U and whose green channel is V.
    pub fn add_uv_ramp(&self) -> String {
        self.add(
            "ramp.exr",
            Rgba32FImage::from_fn(32, 32, |x, y| {
                Rgba([(x as f32 + 0.5) / 32.0, (y as f32 + 0.5) / 32.0, 0.0, 1.0])
            }),
        )
    }
}

fn create_square(values: &str) -> Scene {
    Scene::burst(1, "size: Float(2), lifetime: Float(2)").add_downstream("move", "sprite", values)
}

fn create_material_scene(sprite: &str, material: &str, values: &str) -> Scene {
    create_square(sprite).add_upstream(material, values, "sprite.material")
}

/// Asserts the color at `time` of the pixel whose center has the UV (`PROBE_U`, `PROBE_V`).
#[track_caller]
fn assert_probe_pixel(scene: &Scene, time: f64, expected: [f32; 4]) {
    let actual = get_pixel(&render_at(scene, time), 0.41, 0.39);
    assert!(
        actual
            .iter()
            .zip(expected)
            .all(|(actual, expected)| (actual - expected).abs() < 0.008 * expected.max(1.0)),
        "pixel is {actual:?}; expected {expected:?}"
    );
}

const PROBE_U: f32 = 0.705;
const PROBE_V: f32 = 0.305;

#[test]
fn texture_formats_bit_depths_and_sizes_give_the_same_color() {
    let (images, grey) =
        (ImageFiles::new(), DynamicImage::from(RgbaImage::from_pixel(37, 301, Rgba([188, 188, 188, 255]))));
    let files = [
        images.add("eight.PNG", grey.clone()),
        images.add("sixteen.png", grey.to_rgba16()),
        images.add("grey.png", grey.to_luma8()),
        images.add("photo.jpg", grey.to_rgb8()),
        images.add("old.tga", grey.clone()),
        images.add("linear.exr", Rgba32FImage::from_pixel(37, 301, Rgba([0.503, 0.503, 0.503, 1.0]))),
    ];
    files.iter().for_each(|file| {
        assert_probe_pixel(&create_square(&format!("texture: {file}")), 0.0, [0.503, 0.503, 0.503, 1.0])
    });
    let bright = images.add("bright.exr", Rgba32FImage::from_pixel(501, 501, Rgba([7.0, 0.0, 0.0, 1.0])));
    assert_probe_pixel(&create_square(&format!("texture: {bright}")), 0.0, [7.0, 0.0, 0.0, 1.0]);
}

#[test]
fn minified_texture_is_averaged_without_dark_fringes() {
    let images = ImageFiles::new();
    let checkerboard = RgbaImage::from_fn(1024, 1024, |x, y| Rgba([255 * ((x + y) % 2) as u8; 4]));
    assert_probe_pixel(
        &create_square(&format!("texture: {}", images.add("checks.png", checkerboard))),
        0.0,
        [0.5; 4],
    );
    let pair = images.add("pair.png", RgbaImage::from_fn(2, 1, |x, _| Rgba([255 * x as u8; 4])));
    assert_probe_pixel(&create_square(&format!("texture: {pair}")), 0.0, [2.0 * PROBE_U - 0.5; 4]);
    assert_probe_pixel(&create_square(&format!("texture: {pair}, pixelated: Bool(true)")), 0.0, [1.0; 4]);
}

#[test]
fn renderers_share_textures_and_missing_texture_gets_a_placeholder() {
    let images = ImageFiles::new();
    let texture = format!("texture: {}", images.add_uv_ramp());
    let program = create_square(&texture).add_downstream("move", "trail", &texture).compile();
    assert!(std::sync::Arc::ptr_eq(&program.renderers[0].textures[0], &program.renderers[1].textures[0]));

    let result = Compiler::default().compile(&create_square("texture: File(\"gone.png\")").0, ".".as_ref());
    assert!(result.program.is_none() && result.problems[0].node == Some("sprite".into()));
    assert_eq!(result.fallback_program.unwrap().renderers[0].textures[0].pixels[..4], [255, 0, 255, 255]);
}

fn create_numbered_flipbook(images: &ImageFiles) -> String {
    let cell = |x: u32, y: u32| Rgba([(x / 12 + 4 * (y / 12)) as f32, 0.0, 0.0, 1.0]);
    format!(
        "texture: {}, columns: Int(4), rows: Int(4)",
        images.add("cells.exr", Rgba32FImage::from_fn(48, 48, cell))
    )
}

#[test]
fn flipbook_follows_each_particle_lifetime_without_bleeding() {
    let images = ImageFiles::new();
    let grid = "expression: Text(\"vec3f(vec2f(vec2u(id, id / 10u) % 10u) * 0.2 - 0.9, 0.0)\")";
    let scene = Scene::burst(100, "size: Float(0.12), lifetime: Random(Float(0.5), Float(3))").add_upstream(
        "expression",
        grid,
        "dots.position",
    );
    let scene = scene.add_downstream("move", "sprite", &create_numbered_flipbook(&images));
    let image = render_at(&scene, 0.5);
    for particle in scene.simulate_to(0.5).read_particles() {
        let frame = (16.0 * particle.age / particle.lifetime.unwrap()).floor().min(15.0);
        for corner in [-0.05, 0.05] {
            assert_near(
                get_pixel(&image, particle.position.x + corner, particle.position.y + corner)[0],
                frame,
                0.02,
            );
        }
    }
    let cells = render_at(&scene.set("sprite", "flipbook: Choice(\"random_cell\"), frames: Int(5)"), 0.2);
    let used: std::collections::BTreeSet<_> =
        cells.pixels().map(|pixel| (pixel[0] * 10.0).round() as u32).collect();
    assert!(used.into_iter().eq([0, 10, 20, 30, 40]));
}

#[test]
fn flipbook_loops_at_a_frame_rate_and_blends_frames() {
    let images = ImageFiles::new();
    let looping = create_square(&format!(
        "{}, flipbook: Choice(\"at_a_rate\"), frame_rate: Float(19.25)",
        create_numbered_flipbook(&images)
    ));
    assert_probe_pixel(&looping, 1.0, [3.0, 0.0, 0.0, 1.0]);
    assert_probe_pixel(&looping.set("sprite", "blend_frames: Bool(true)"), 1.0, [3.25, 0.0, 0.0, 1.0]);
}

#[test]
fn uv_nodes_pan_wrap_and_distort() {
    let images = ImageFiles::new();
    let ramp = format!("texture: {}", images.add_uv_ramp());
    assert_probe_pixel(&create_square(&ramp), 0.0, [PROBE_U, PROBE_V, 0.0, 1.0]);
    assert_probe_pixel(
        &create_material_scene(&ramp, "pan_uv", "tiling: Vec2(2, 1), speed: Vec2(0.2, -0.4)"),
        0.5,
        [2.0 * PROBE_U - 1.1, PROBE_V + 0.2, 0.0, 1.0],
    );
    let polar = create_material_scene(&ramp, "polar_uv", "");
    assert_probe_pixel(
        &polar,
        0.0,
        [0.41f32.atan2(0.39) / std::f32::consts::TAU, 0.41f32.hypot(0.39), 0.0, 1.0],
    );
    assert_eq!(get_pixel(&render_at(&polar, 0.0), 0.9, 0.9), [0.0; 4]);
    let distorted = create_material_scene(
        &ramp,
        "distort_uv",
        &format!("{ramp}, amount: Vec2(0.2, 0.1), scatter: Float(0)"),
    );
    assert_probe_pixel(
        &distorted,
        0.0,
        [PROBE_U + 0.2 * (2.0 * PROBE_U - 1.0), PROBE_V + 0.1 * (2.0 * PROBE_V - 1.0), 0.0, 1.0],
    );
}

#[test]
fn mask_texture_is_sampled_as_linear_data() {
    let images = ImageFiles::new();
    let mask =
        format!("texture: {}", images.add("mask.png", RgbaImage::from_pixel(4, 4, Rgba([51, 51, 51, 255]))));
    assert_probe_pixel(&create_material_scene(UNTEXTURED, "mask", &mask), 0.0, [0.2; 4]);
    assert_probe_pixel(
        &create_material_scene(
            UNTEXTURED,
            "mask",
            &format!("{mask}, invert: Bool(true), amount: Float(0.5)"),
        ),
        0.0,
        [0.9; 4],
    );
}

#[test]
fn erosion_progresses_with_an_emissive_edge() {
    let images = ImageFiles::new();
    let values = format!(
        "texture: {}, scatter: Float(0), amount: Curve([(0, 0), (0.5, 1)]), softness: Float(0.01), edge_width: Float(0.09), edge_color: Color(0, 0, 9, 1)",
        images.add_uv_ramp()
    );
    let scene = create_material_scene(UNTEXTURED, "erode", &values);
    assert!(
        render_at(&scene, 0.0).pixels().all(|pixel| pixel.0 == [1.0; 4])
            && render_at(&scene, 1.0).pixels().all(|pixel| pixel.0 == [0.0; 4])
    );
    // Halfway, the front is at U 0.45.
    let half = render_at(&scene, 0.5);
    assert!(
        get_pixel(&half, -0.13, 0.0) == [0.0; 4]
            && get_pixel(&half, -0.05, 0.0)[2] > 5.0
            && get_pixel(&half, 0.2, 0.0) == [1.0; 4]
    );
}

#[test]
fn gradient_map_and_emissive_apply_in_chain_order() {
    let images = ImageFiles::new();
    let gradient = "gradient: Gradient([(0, (0, 0, 4, 1)), (1, (0, 0, 0, 1))])";
    let blue = 4.0 * (1.0 - 0.2126 * PROBE_U - 0.7152 * PROBE_V);
    let ramp = format!("texture: {}", images.add_uv_ramp());
    assert_probe_pixel(&create_material_scene(&ramp, "gradient_map", gradient), 0.0, [0.0, 0.0, blue, 1.0]);
    assert_probe_pixel(
        &create_material_scene(&ramp, "emissive", "strength: Float(2)").add_upstream(
            "gradient_map",
            gradient,
            "emissive.material",
        ),
        0.0,
        [0.0, 0.0, 3.0 * blue, 1.0],
    );
    assert_probe_pixel(
        &create_material_scene(&ramp, "gradient_map", gradient).add_upstream(
            "emissive",
            "strength: Float(2)",
            "gradient_map.material",
        ),
        0.0,
        [2.0 * PROBE_U, 2.0 * PROBE_V, blue, 1.0],
    );
}

#[test]
fn fresnel_follows_the_view_angle_on_a_sphere() {
    let far = Viewpoint {
        eye: faisca::glam::Vec3::Z * 100.0,
        fov: 2.0 * 0.01f32.atan().to_degrees(),
        ..FRONT_VIEWPOINT
    };
    let values = "mesh: Choice(\"sphere\"), lit: Float(0), blend: Choice(\"alpha\"), back_faces: Bool(false)";
    let sphere = Scene::burst(1, "size: Float(2)").add_downstream("move", "mesh", values).add_upstream(
        "fresnel",
        "power: Float(1)",
        "mesh.material",
    );
    let image = sphere.create_render_harness([100, 100]).render_linear(&far);
    for radius in [0.01f32, 0.41, 0.81] {
        assert_near(get_pixel(&image, radius, 0.0)[3], 1.0 - (1.0 - radius * radius).sqrt(), 0.015);
    }
}

fn add_opaque_wall(scene: Scene, texture: &str) -> Scene {
    let wall = scene.with_layer("spawn", "wall", "stand", "size: Float(2.5), position: Vec3(0, 0, -0.25)");
    wall.node("solid", "sprite", &format!("{texture}, blend: Choice(\"opaque\")"))
        .wire("stand", "solid.particles")
}

#[test]
fn particles_fade_near_scene_depth_ground_and_camera() {
    let soft = create_material_scene(UNTEXTURED, "soft_edges", "distance: Float(1)")
        .set("dots", "color: Color(0, 0, 0, 1)");
    assert_probe_pixel(&soft, 0.0, [0.0, 0.0, 0.0, 1.0]);
    // smoothstep(0.25) is 5/32.
    // OpenGL cannot read the depth that it tests against.
    let transmittance =
        if GPU.device.adapter_info().backend == faisca::wgpu::Backend::Gl { 0.0 } else { 27.0 / 32.0 };
    assert_probe_pixel(
        &add_opaque_wall(soft, UNTEXTURED),
        0.0,
        [transmittance, transmittance, transmittance, 1.0],
    );
    assert_probe_pixel(
        &create_material_scene(UNTEXTURED, "near_fade", "gone_at: Float(0.5), whole_at: Float(2.5)"),
        0.0,
        [0.25; 4],
    );

    let mut harness = create_material_scene(UNTEXTURED, "soft_edges", "distance: Float(0.01)")
        .create_render_harness([100, 100]);
    harness.preview.render(
        &harness.playback.runtime,
        &Viewpoint { eye: [0.0, 0.3, 1.0].into(), ..FRONT_VIEWPOINT },
        Look { backdrop: Backdrop::Night, has_bloom: false },
    );
    let image = harness.preview.capture_linear().unwrap();
    assert!(image[(50, 47)][0] == 1.0 && image[(50, 53)][0] < 0.1);
}

#[test]
fn lit_material_receives_sun_and_particle_lights() {
    let smoke = create_material_scene(UNTEXTURED, "lit", "wrap: Float(0)");
    let sunlit = render_at(&smoke, 0.0);
    assert!(get_pixel(&sunlit, -0.5, 0.6)[0] > 4.0 * get_pixel(&sunlit, 0.5, -0.6)[0]);
    let with_light = smoke
        .with_layer("spawn", "lamp", "hang", "position: Vec3(0, 0, 2), size: Float(0)")
        .add_downstream("hang", "light", "intensity: Float(8), range: Float(1000)");
    assert_near(
        get_pixel(&render_at(&with_light, 0.0), 0.0, 0.0)[0] - get_pixel(&sunlit, 0.0, 0.0)[0],
        8.0 / 4.0,
        0.01,
    );
}

#[test]
fn heat_haze_offsets_the_scene_color() {
    let images = ImageFiles::new();
    let right = images.add("right.exr", Rgba32FImage::from_pixel(1, 1, Rgba([1.0, 0.5, 0.0, 1.0])));
    let haze =
        create_material_scene(UNTEXTURED, "heat_haze", &format!("texture: {right}, amount: Float(0.2)"));
    assert_probe_pixel(
        &add_opaque_wall(haze, &format!("texture: {}", images.add_uv_ramp())),
        0.0,
        [PROBE_U + 0.1, PROBE_V, 0.0, 1.0],
    );
}

#[test]
fn custom_material_receives_per_particle_values() {
    let cli = crate::cli::CliHarness::new();
    let source = "//! Half\n//! @role material\nstruct Half {\n/// What comes before.\nmaterial: Materials,\n/// @default Float(1)\nedge: f32 }\nfn half(node: Half) { pixel.opacity *= f32(pixel.uv.x < node.edge); }";
    cli.write_file("half.wgsl", source.into());
    let scene = create_square(UNTEXTURED)
        .node("half", "half", "edge: Curve([(0, 0), (1, 1)])")
        .wire_ports("half.material", "sprite.material");
    cli.write_file("e.ron", scene.0.to_ron());
    cli.run_ok("render e.ron -o e.png --time 0.5 --size 100x100 --eye 0,0,1 --target 0,0,0 --fov 90 --plain");
    assert!(cli.read_image("e.png").enumerate_pixels().all(|(x, _, pixel)| (pixel[0] == 255) == (x < 25)));
}
