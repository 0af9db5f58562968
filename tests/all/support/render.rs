//! Renders test effects through the preview.

use faisca::glam::Vec3;
use faisca::preview::{Look, Playback, Preview};
use faisca::program::Viewpoint;
use image::RgbaImage;

use super::{GPU, Scene, create_runtime};

/// A camera whose view spans y = -1 to 1 at z = 0.
pub const FRONT_VIEWPOINT: Viewpoint = Viewpoint { eye: Vec3::Z, target: Vec3::ZERO, fov: 90.0 };

pub struct RenderHarness {
    pub preview: Preview,
    pub playback: Playback,
}

impl RenderHarness {
    pub fn render_image(&mut self, look: Look) -> RgbaImage {
        self.preview.render(&self.playback.runtime, &FRONT_VIEWPOINT, look);
        self.preview.capture().unwrap()
    }
}

impl Scene {
    pub fn create_render_harness(&self, size: [u32; 2]) -> RenderHarness {
        let mut runtime = create_runtime();
        let mut preview = Preview::new(&GPU, &mut runtime);
        preview.resize(size).unwrap();
        RenderHarness { preview, playback: Playback::start(&GPU, runtime, self.compile(), 0).unwrap() }
    }
}
