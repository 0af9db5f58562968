//! Thumbnails of presets. Those of preset files are rendered one at a time and cached on disk.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use eframe::egui::{self, TextureHandle};
use image::{DynamicImage, ImageFormat};
use include_dir::{Dir, include_dir};

use super::texture_thumbnails::upload_texture;
use crate::capacity::CapacityBounds;
use crate::compiler::Compiler;
use crate::editor::model::preset_ref::PresetRef;
use crate::preview::{Gpu, Look, compute_framing_viewpoint};
use crate::recording::{OutputFormat, Recording};
use crate::source::Source;

pub const THUMBNAIL_SIZE: [u32; 2] = [240, 150];
/// No thumbnail is rendered for an effect with a layer larger than this, because it would take too long.
const MAX_PARTICLES: u64 = 2_000_000;

static BUILT_IN_THUMBNAILS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/presets/thumbnails");

pub struct PresetThumbnails {
    cache_directory: PathBuf,
    textures: HashMap<PresetRef, Option<TextureHandle>>,
    render_thread: Option<(PresetRef, JoinHandle<Option<DynamicImage>>)>,
}

fn load_or_render_thumbnail(path: &Path, cache_directory: &Path) -> Option<DynamicImage> {
    let (source, mut hasher) = (Source::open(path).ok()?, DefaultHasher::new());
    (path, source.effect.to_ron()).hash(&mut hasher);
    let file = cache_directory.join(format!("{:016x}.png", hasher.finish()));
    if !file.exists() {
        let program = std::sync::Arc::new(source.compile(&mut Compiler::default()).ok()?.0);
        let bounds = Some(CapacityBounds::of(&program))
            .filter(|bounds| bounds.layers.iter().all(|layer| layer.max_alive <= MAX_PARTICLES))?;
        let gpu = Gpu::headless().ok()?;
        let recording = Recording {
            path: file.clone(),
            format: OutputFormat::Image(ImageFormat::Png),
            frame_times: vec![bounds.representative_time().min(10.0)],
            size: THUMBNAIL_SIZE,
            fps: 4.0,
            look: Look::STUDIO,
            viewpoint: program.viewpoint.or_else(|| compute_framing_viewpoint(&gpu, program.clone()).ok())?,
            seed: 0,
            scheduled_events: Vec::new(),
        };
        recording.run(&gpu, program, |_| ControlFlow::Continue(())).ok()?;
    }
    image::open(file).ok()
}

impl PresetThumbnails {
    pub fn new(cache_directory: PathBuf) -> Self {
        Self { cache_directory, textures: HashMap::new(), render_thread: None }
    }

    pub fn invalidate_files(&mut self) {
        self.textures.retain(|preset, _| matches!(preset, PresetRef::BuiltIn(_)));
    }

    pub fn request_texture(&mut self, ctx: &egui::Context, preset: &PresetRef) -> Option<TextureHandle> {
        let upload = |image: Option<DynamicImage>| Some(upload_texture(ctx, &image?));
        if let Some((preset, thread)) = self.render_thread.take_if(|(_, thread)| thread.is_finished()) {
            self.textures.insert(preset, upload(thread.join().ok().flatten()));
        }
        match preset {
            _ if self.textures.contains_key(preset) => {}
            PresetRef::BuiltIn(name) => {
                let file = BUILT_IN_THUMBNAILS.get_file(format!("{name}.jpg"));
                self.textures.insert(
                    preset.clone(),
                    upload(file.and_then(|file| image::load_from_memory(file.contents()).ok())),
                );
            }
            PresetRef::File(path) => {
                let (path, cache_directory) = (path.clone(), self.cache_directory.clone());
                self.render_thread.get_or_insert_with(|| {
                    (
                        preset.clone(),
                        std::thread::spawn(move || load_or_render_thumbnail(&path, &cache_directory)),
                    )
                });
                ctx.request_repaint_after_secs(0.1);
            }
        }
        self.textures.get(preset)?.clone()
    }
}

impl Drop for PresetThumbnails {
    // Joins the thread, because exiting while the GPU driver is busy can crash the process.
    fn drop(&mut self) {
        self.render_thread.take().into_iter().for_each(|(_, thread)| _ = thread.join());
    }
}
