//! Thumbnails of textures, decoded on background threads.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use eframe::egui::{self, TextureHandle};
use image::DynamicImage;

use crate::compiler::{FileFingerprints, read_image};
use crate::document::{Value, resolve_path};
use crate::textures;

const THUMBNAIL_SIDE: u32 = 96;

type TextureSlot = Arc<OnceLock<Option<TextureHandle>>>;
/// Maps a texture's name or path to its thumbnail, its fingerprint, and the time of the last fingerprint
/// check.
type ThumbnailCache = Arc<Mutex<HashMap<String, (TextureSlot, FileFingerprints, f64)>>>;

pub fn upload_texture(ctx: &egui::Context, image: &DynamicImage) -> TextureHandle {
    let size = [image.width(), image.height()].map(|side| side as usize);
    ctx.load_texture(
        "thumbnail",
        egui::ColorImage::from_rgba_unmultiplied(size, &image.to_rgba8()),
        Default::default(),
    )
}

/// Decodes the built-in texture `name`. For a flipbook, returns one frame.
fn decode_built_in_texture(name: &str) -> Option<DynamicImage> {
    let Some((bytes, [columns, rows])) = textures::get(name) else {
        let falloff = |x: u32, y: u32| 1.0 - ((x as f32 - 15.5).powi(2) + (y as f32 - 15.5).powi(2)) / 256.0;
        let alpha = |x, y| if name == "none" { 255 } else { (255.0 * falloff(x, y).max(0.0).powi(2)) as u8 };
        return Some(image::RgbaImage::from_fn(32, 32, |x, y| [255, 255, 255, alpha(x, y)].into()).into());
    };
    let atlas = image::load_from_memory(bytes).ok()?;
    let (width, height) = (atlas.width() / columns, atlas.height() / rows);
    Some(atlas.crop_imm(0, rows / 3 * height, width, height))
}

pub fn request_texture_thumbnail(
    ctx: &egui::Context,
    value: &Value,
    directory: &Path,
) -> Option<TextureHandle> {
    let (key, path) = match value {
        Value::Choice(name) => (name.clone(), None),
        Value::File(name) => {
            Some(resolve_path(directory, name)).map(|path| (path.display().to_string(), Some(path)))?
        }
        _ => return None,
    };
    let cache: ThumbnailCache =
        ctx.data_mut(|data| data.get_temp_mut_or_default::<ThumbnailCache>(egui::Id::NULL).clone());
    let (mut cache, now) =
        (cache.lock().unwrap_or_else(PoisonError::into_inner), ctx.input(|input| input.time));
    if let Some((slot, fingerprints, last_check_time)) = cache.get_mut(&key)
        && (now - *last_check_time < 0.2 || (*last_check_time = now, fingerprints.is_up_to_date()).1)
    {
        return slot.get()?.clone();
    }
    let (slot, ctx) = (TextureSlot::default(), ctx.clone());
    cache.insert(key.clone(), (slot.clone(), FileFingerprints::from_paths(path.clone()), now));
    std::thread::spawn(move || {
        let image = path.map_or_else(|| decode_built_in_texture(&key), |path| read_image(&path).ok());
        _ = slot
            .set(image.map(|image| upload_texture(&ctx, &image.thumbnail(THUMBNAIL_SIDE, THUMBNAIL_SIDE))));
        ctx.request_repaint();
    });
    None
}
