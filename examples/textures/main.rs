//! Generates the built-in textures: `cargo run --release --example textures [NAME...]`.

mod flipbooks;
mod noise;
mod stills;
mod surfaces;

use faisca::glam::{IVec3, Vec2, Vec3, vec2};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, GrayAlphaImage, GrayImage, LumaA, RgbImage};

fn to_unorm8(level: f32) -> u8 {
    (level.clamp(0.0, 1.0) * 255.0).round() as u8
}

/// Renders `grid_size`² frames of `size`² pixels. `frame(time)` maps a point to `(brightness, alpha)`.
fn render_flipbook<F: Fn(Vec2) -> (f32, f32)>(
    size: u32,
    grid_size: u32,
    frame: impl Fn(f32) -> F,
) -> DynamicImage {
    let mut sheet = GrayAlphaImage::new(size * grid_size, size * grid_size);
    for cell in 0..grid_size * grid_size {
        let shade = frame(cell as f32 / (grid_size * grid_size) as f32);
        for (x, y) in (0..size * size).map(|index| (index % size, index / size)) {
            let (brightness, alpha) =
                shade((vec2(x as f32, y as f32) + 0.5) / size as f32 * vec2(2.0, -2.0) + vec2(-1.0, 1.0));
            let grey =
                if to_unorm8(alpha) == 0 { 255 } else { to_unorm8(brightness.max(0.0).powf(1.0 / 2.2)) };
            sheet[(cell % grid_size * size + x, cell / grid_size * size + y)] =
                LumaA([grey, to_unorm8(alpha)]);
        }
    }
    sheet.into()
}

fn render_alpha_mask(size: u32, alpha: fn(Vec2) -> f32) -> DynamicImage {
    render_flipbook(size, 1, |_| move |point| (1.0, alpha(point)))
}

/// Renders `noise` with histogram equalization, so that a threshold of 0.5 erodes half of the pixels.
fn render_equalized(size: u32, noise: impl Fn(Vec3) -> f32) -> GrayImage {
    let levels: Vec<_> = (0..size * size)
        .map(|index| noise((vec2((index % size) as f32, (index / size) as f32) / size as f32).extend(0.43)))
        .collect();
    let mut sorted = levels.clone();
    sorted.sort_by(f32::total_cmp);
    let rank =
        |level: &f32| to_unorm8(sorted.partition_point(|other| other < level) as f32 / levels.len() as f32);
    GrayImage::from_vec(size, size, levels.iter().map(rank).collect())
        .expect("`levels` has one element per pixel")
}

fn render_cloud_noise() -> DynamicImage {
    let [red, green, blue] = [1, 2, 3].map(|seed| {
        render_equalized(256, |point| noise::fractal_noise(point, IVec3::new(4, 4, 1), 5, 100 * seed))
    });
    RgbImage::from_fn(256, 256, |x, y| [&red, &green, &blue].map(|channel| channel[(x, y)][0]).into()).into()
}

type Generator = fn() -> DynamicImage;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let textures: [(&str, Generator); 16] = [
        ("glow", || render_alpha_mask(256, stills::glow)),
        ("spark", || render_alpha_mask(64, stills::spark)),
        ("star", || render_alpha_mask(256, stills::star)),
        ("ring", || render_alpha_mask(512, stills::ring)),
        ("streak", || render_alpha_mask(256, stills::streak)),
        ("flash", || render_alpha_mask(384, stills::flash)),
        ("scorch", || render_alpha_mask(384, stills::scorch)),
        ("snowflake", || render_alpha_mask(128, stills::snowflake)),
        ("runes", || render_alpha_mask(768, stills::runes)),
        ("leaf", || render_flipbook(128, 1, |_| stills::leaf)),
        ("tiles", || render_flipbook(256, 1, |_| surfaces::tiles)),
        ("boards", || render_flipbook(256, 1, |_| surfaces::boards)),
        ("noise", render_cloud_noise),
        ("cells", || {
            let cracks = |[nearest, next]: [f32; 2]| nearest - next;
            render_equalized(256, |point| cracks(noise::cellular_noise(point, IVec3::new(6, 6, 1), 5))).into()
        }),
        ("flame.6x6", || render_flipbook(192, 6, flipbooks::flame)),
        ("smoke.6x6", || {
            let (billows, eddies) = (flipbooks::create_billow_volume(), flipbooks::create_eddy_volume());
            render_flipbook(192, 6, |time| flipbooks::smoke(&billows, &eddies, time))
        }),
    ];
    let prefixes: Vec<_> = std::env::args().skip(1).collect();
    for (name, generate) in textures {
        if prefixes.is_empty() || prefixes.iter().any(|prefix| name.starts_with(prefix)) {
            let file = std::fs::File::create(format!("{}/textures/{name}.png", env!("CARGO_MANIFEST_DIR")))?;
            generate().write_with_encoder(PngEncoder::new_with_quality(
                std::io::BufWriter::new(file),
                CompressionType::Best,
                FilterType::Adaptive,
            ))?;
        }
    }
    Ok(())
}
