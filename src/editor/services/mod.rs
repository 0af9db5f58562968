//! State and background work with no user interface: compilation, playback, GPU readback and file storage.

pub mod compile_worker;
pub mod export;
pub mod layer_diagnosis;
pub mod monitor;
pub mod player;
pub mod preset_library;
pub mod preset_thumbnails;
pub mod recovery;
pub mod render_job;
pub mod settings;
pub mod texture_thumbnails;
