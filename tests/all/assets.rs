//! Meshes, vector fields and images.

use faisca::document::{AssetError, DiagnosticKind, FileError};
use faisca::glam::Vec3;

use crate::compiler::{expect_diagnostic, get_node_and_port};
use crate::shapes::sample_shape;
use crate::support::*;

/// A cube from -1 to 1 with quad faces, no normals, and a reference to a missing material library.
const CUBE: &str = "mtllib gone.mtl\nv -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n\
    f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 4 1 5 8\nf 3 4 8 7\n";

pub struct AssetDirectory(tempfile::TempDir);

impl AssetDirectory {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Writes a file, and returns the RON value that references it.
    pub fn write_file(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.0.path().join(name);
        std::fs::write(&path, contents).unwrap();
        format!("File({path:?})")
    }

    pub fn write_cube(&self) -> String {
        self.write_file("my cubé.OBJ", format!("\u{feff}{}", CUBE.replace('\n', "\r\n")))
    }

    /// Writes an image whose top half is red and whose bottom half is blue.
    pub fn write_stripes(&self) -> String {
        let mut png = std::io::Cursor::new(Vec::new());
        let image =
            image::RgbImage::from_fn(8, 8, |_, y| image::Rgb(if y < 4 { [255, 0, 0] } else { [0, 0, 188] }));
        image.write_to(&mut png, image::ImageFormat::Png).unwrap();
        self.write_file("two stripes.png", png.into_inner())
    }
}

/// Returns the error of loading the RON value `file` into `port` of a `kind` node that is wired to `input`.
#[track_caller]
fn expect_asset_error(kind: &str, port: &str, input: &str, file: &str) -> AssetError {
    let diagnostic =
        expect_diagnostic(&Scene::burst(1, "").add_upstream(kind, &format!("{port}: {file}"), input));
    assert_eq!(get_node_and_port(&diagnostic), (Some(kind), Some(port)));
    let DiagnosticKind::Asset { name, cause } = diagnostic.kind else { panic!("{diagnostic:?}") };
    assert_eq!(format!("File({name:?})"), file);
    cause
}

#[track_caller]
pub fn expect_mesh_error(file: &str) -> AssetError {
    expect_asset_error("mesh_shape", "mesh", "dots.shape", file)
}

#[track_caller]
pub fn expect_field_error(file: &str) -> AssetError {
    expect_asset_error("vector_field", "field", "move.forces", file)
}

#[test]
fn mesh_is_sampled_uniformly_by_area_and_by_volume() {
    let files = AssetDirectory::new();
    let two_triangles = files
        .write_file("two.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 5\nv 3 0 5\nv 0 1 5\nf 1 2 3\nf 4 5 6\n");
    assert_near(
        compute_fraction(
            &sample_shape("mesh_shape", &format!("mesh: {two_triangles}"), "surface"),
            |position| position.z > 4.0,
        ),
        0.75,
        0.007,
    );
    let solid =
        sample_shape("mesh_shape", &format!("mesh: {}, scale: Float(2)", files.write_cube()), "volume");
    assert_near(compute_fraction(&solid, |position| position.abs().max_element() < 1.0), 0.125, 0.007);
    assert_eq!(compute_fraction(&solid, |position| position.abs().max_element() < 2.02), 1.0);
}

#[test]
fn particles_inherit_the_normal_and_the_texture_color_of_an_obj_or_a_gltf() {
    let files = AssetDirectory::new();
    files.write_stripes();
    files.write_file("quad.mtl", "newmtl paint\nmap_Kd two stripes.png\n");
    let obj = "mtllib quad.mtl\nusemtl paint\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
    let numbers: [f32; 20] = [0., 0., 7., 1., 0., 7., 0., 1., 7., 1., 1., 7., 0., 1., 1., 1., 0., 0., 1., 0.];
    files.write_file("quad.bin", numbers.map(f32::to_le_bytes).concat());
    let gltf = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"scale": [2, 2, 2], "children": [1]}, {"translation": [0, 0, -7], "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "two%20stripes.png"}],
        "buffers": [{"uri": "quad.bin", "byteLength": 80}], "bufferViews": [{"buffer": 0, "byteLength": 80}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 7], "max": [1, 1, 7]},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}]}"#;
    for mesh in [files.write_file("quad.obj", obj), files.write_file("quad.gltf", gltf)] {
        let scene = Scene::burst(500, "").add_upstream("mesh_shape", &format!("mesh: {mesh}"), "dots.shape");
        for particle in scene
            .with_birth_node("normal_velocity", "")
            .with_birth_node("color_from_shape", "")
            .start()
            .read_particles()
        {
            assert_vec3_near(particle.velocity, Vec3::Z, 1e-5);
            assert_near(particle.position.z, 0.0, 1e-5);
            match particle.position.y {
                0.2..0.8 => assert_vec3_near(particle.color.truncate(), [0.0, 0.0, 0.5], 0.01),
                1.2..1.8 => assert_vec3_near(particle.color.truncate(), [1.0, 0.0, 0.0], 0.01),
                other => assert!((0.0..=2.0).contains(&other)),
            }
        }
    }
    let truncated = files.write_file("long.gltf", gltf.replace("\"count\": 4", "\"count\": 4000"));
    assert_eq!(expect_mesh_error(&truncated), AssetError::InvalidAccessor { accessor: 0 });
}

#[test]
fn zero_thickness_mesh_stops_fast_particles_from_both_sides() {
    let files = AssetDirectory::new();
    let floor = files.write_file("floor.obj", "v -5 0 -5\nv 5 0 -5\nv 5 0 5\nv -5 0 5\nf 1 2 3 4\n");
    for side in [1.0, -1.0] {
        let rain = format!(
            "lifetime: Float(9), position: Random(Vec3(-3, {side}, -3), Vec3(3, {}, 3)), velocity: Vec3(0.3, {}, 0)",
            3.0 * side,
            -100.0 * side
        );
        let scene = Scene::burst(1000, &rain)
            .with_force("gravity", &format!("acceleration: Vec3(0, {}, 0)", -9.81 * side));
        for particle in
            scene.with_collider("mesh_shape", &format!("mesh: {floor}"), "").simulate_to(1.0).read_particles()
        {
            assert_near(particle.position.y * side, 0.0005, 0.0005);
        }
    }
}

#[test]
fn closed_and_open_meshes_contain_particles() {
    let files = AssetDirectory::new();
    let gas = Scene::burst(2000, "lifetime: Float(9), radial_speed: Random(Float(0), Float(40))")
        .with_force("gravity", "");
    let closed = gas.with_collider(
        "mesh_shape",
        &format!("mesh: {}", files.write_cube()),
        "inside: Bool(true), restitution: Float(0.6)",
    );
    assert_eq!(
        compute_fraction(&closed.simulate_to(1.5).read_particles(), |position| position.abs().max_element()
            <= 1.0),
        1.0
    );

    let open_box = files.write_file("bin.obj", CUBE.replace("f 3 4 8 7\n", ""));
    let rain = Scene::burst(
        2000,
        "lifetime: Float(9), position: Random(Vec3(-0.5, 2, -0.5), Vec3(0.5, 3, 0.5)), velocity: Vec3(0.5, -9, 0.3)",
    );
    let particles = rain
        .with_force("gravity", "")
        .with_collider("mesh_shape", &format!("mesh: {open_box}"), "restitution: Float(0.2)")
        .simulate_to(4.0)
        .read_particles();
    assert_eq!(
        compute_fraction(&particles, |position| position.abs().max_element() <= 1.0 && position.y < -0.999),
        1.0
    );
}

/// Returns a unit sphere with inward winding or, unless `is_closed`, its open lower half.
fn create_sphere_obj(is_closed: bool) -> String {
    let (rings, segments) = (if is_closed { 40 } else { 20 }, 80);
    let mut obj = String::new();
    for (ring, segment) in (0..=rings).flat_map(|ring| (0..segments).map(move |segment| (ring, segment))) {
        let [polar, azimuth] = [ring, segment].map(|index| index as f32 * std::f32::consts::PI / 40.0);
        obj += &format!(
            "v {:.6} {:.6} {:.6}\n",
            polar.sin() * azimuth.cos(),
            -polar.cos(),
            polar.sin() * azimuth.sin()
        );
    }
    for (ring, segment) in (0..rings).flat_map(|ring| (0..segments).map(move |segment| (ring, segment))) {
        let (a, b) = (1 + ring * segments + segment, 1 + ring * segments + (segment + 1) % segments);
        obj += &format!("f {a} {b} {} {}\n", b + segments, a + segments);
    }
    obj
}

#[test]
fn particles_slide_on_a_curved_mesh_without_tunneling() {
    let files = AssetDirectory::new();
    let swirl = Scene::burst(
        1000,
        "lifetime: Float(9), position: Vec3(0, -0.5, 0), velocity: Random(Float(-1.5), Float(1.5))",
    )
    .with_force("gravity", "");
    for (is_closed, inside) in [(false, false), (true, true)] {
        let bowl = format!("mesh: {}", files.write_file("ball.obj", create_sphere_obj(is_closed)));
        let particles = swirl
            .clone()
            .with_collider("mesh_shape", &bowl, &format!("inside: Bool({inside})"))
            .simulate_to(2.0)
            .read_particles();
        assert_eq!(
            compute_fraction(&particles, |position| (0.9..=1.0).contains(&position.length())),
            1.0,
            "whole: {is_closed}"
        );
        assert!(compute_mean(&particles, |particle| particle.velocity.length()) > 0.3);
    }
}

#[test]
fn vector_field_and_texture_samples_are_interpolated() {
    let files = AssetDirectory::new();
    let field = files.write_file("f.fga", "2,1,1,\r\n0,0,0,\r\n4,2,2,\r\n0,1,0,\r\n0,3,0,\r\n");
    for (x, lift) in [(0.5, 1.0), (2.0, 2.0), (3.5, 3.0), (4.5, 0.0)] {
        let scene = Scene::burst(1, &format!("position: Vec3({x}, 1, 1)"))
            .with_force("vector_field", &format!("field: {field}"));
        assert_near(scene.simulate_to(0.1).read_single_particle().velocity.y, 0.1 * lift, 1e-5);
    }
    let sampled = Scene::burst(1, "").add_upstream(
        "sample_texture",
        &format!("texture: {}, uv: Vec2(7.3, -0.5)", files.write_stripes()),
        "dots.color",
    );
    assert_vec3_near(sampled.start().read_single_particle().color.truncate(), [0.5, 0.0, 0.25], 0.01);
}

#[test]
fn missing_empty_or_corrupt_asset_is_an_error_with_its_file_and_node() {
    let files = AssetDirectory::new();
    let meshes = [
        ("empty.obj", "", AssetError::Empty),
        ("points.obj", "v 0 0 0\n", AssetError::NoTriangles),
        ("nan.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", AssetError::InvalidVertex { maximum: 1e9 }),
        ("cut.glb", "glTF\u{2}\0\0\0\u{1}\0\0\0", AssetError::InvalidGlbHeader),
        ("model.fbx", "Kaydara", AssetError::UnsupportedModelFormat { extension: "fbx".into() }),
    ];
    for (name, contents, expected) in meshes {
        assert_eq!(expect_mesh_error(&files.write_file(name, contents)), expected);
    }
    for (name, contents, expected) in [("stray.obj", "v 0 0 0\nf 1 2 9\n", "OBJ"), ("text.gltf", "{", "glTF")]
    {
        let error = expect_mesh_error(&files.write_file(name, contents));
        assert!(matches!(error, AssetError::Decode { format, .. } if format == expected), "{error:?}");
    }
    let error = expect_mesh_error("File(\"gone.obj\")");
    assert!(
        matches!(error, AssetError::File(FileError::Io { kind: std::io::ErrorKind::NotFound, .. })),
        "{error:?}"
    );

    let fields = [
        ("empty.fga", "", AssetError::Empty),
        ("header.fga", "1,1,1,0", AssetError::TruncatedFieldHeader { actual: 4 }),
        ("short.fga", "2,2,2,0,0,0,1,1,1,0,0,0", AssetError::FieldLengthMismatch { expected: 24, actual: 3 }),
        ("zero.fga", "0,1,1,0,0,0,1,1,1", AssetError::InvalidFieldResolution { resolution: [0.0, 1.0, 1.0] }),
        ("words.fga", "a,b", AssetError::InvalidNumber { line: 1, token: "a".into() }),
    ];
    for (name, contents, expected) in fields {
        assert_eq!(expect_field_error(&files.write_file(name, contents)), expected);
    }
    let error = expect_field_error(&files.write_file("huge.fga", "9e9,9e9,1,0,0,0,1,1,1"));
    assert!(matches!(error, AssetError::LimitExceeded(_)), "{error:?}");
}

#[test]
fn concave_faces_and_non_uniform_scales_are_sampled_by_area() {
    let files = AssetDirectory::new();
    let l_shape = files
        .write_file("ell.obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 \\\n 4 5 6\n");
    let particles = sample_shape("mesh_shape", &format!("mesh: {l_shape}"), "surface");
    assert_eq!(compute_fraction(&particles, |position| position.x > 1.0001 && position.y > 1.0001), 0.0);
    assert_near(compute_fraction(&particles, |position| position.x > 1.0), 1.0 / 3.0, 0.007);
    let stretched = sample_shape(
        "mesh_shape",
        &format!("mesh: {}, scale: Vec3(10, 1, 1)", files.write_cube()),
        "surface",
    );
    assert_near(compute_fraction(&stretched, |position| position.x.abs() > 9.9999), 1.0 / 21.0, 0.007);
}

#[test]
fn volume_samples_use_the_nearest_color_and_collider_radius_applies_outside_the_grid() {
    let files = AssetDirectory::new();
    files.write_file("gone.mtl", "newmtl red\nKd 1 0 0\n");
    let red = files.write_file("red.obj", CUBE.replacen("f ", "usemtl red\nf ", 1));
    let solid = Scene::burst(100, "")
        .add_upstream("mesh_shape", &format!("mesh: {red}"), "dots.shape")
        .with_birth_node("color_from_shape", "");
    solid
        .start()
        .read_particles()
        .iter()
        .for_each(|particle| assert_vec3_near(particle.color.truncate(), Vec3::X, 1e-3));

    let floor = format!(
        "mesh: {}",
        files.write_file("floor.obj", "v -2 0 -2\nv 2 0 -2\nv 2 0 2\nv -2 0 2\nf 1 2 3 4\n")
    );
    let dropped = Scene::burst(1, "lifetime: Float(9), position: Vec3(0, 2, 0)")
        .with_force("gravity", "")
        .with_collider("mesh_shape", &floor, "radius: Float(1)");
    assert_near(dropped.simulate_to(2.0).read_single_particle().position.y, 1.0, 1e-3);
}
