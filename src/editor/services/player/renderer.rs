//! Renders the effect to an egui texture, and skips frames in which nothing has changed.

use std::collections::HashSet;

use eframe::egui;
use eframe::egui_wgpu::RenderState;

use super::transport::{SimulationVersion, Transport};
use crate::preview::{Look, Preview};
use crate::program::Viewpoint;
use crate::runtime::Error;

/// Every input of the rendered image.
#[derive(PartialEq)]
struct RenderKey {
    simulation: SimulationVersion,
    viewpoint: Viewpoint,
    look: Look,
    size: [u32; 2],
    shows_overdraw: bool,
    hidden_layers: HashSet<String>,
}

/// The result of `ViewportRenderer::prepare_frame`.
pub struct PreparedFrame {
    /// `None` if the viewport is not visible.
    size: Option<[u32; 2]>,
    is_target_new: bool,
    viewpoint: Viewpoint,
    hidden_layers: HashSet<String>,
    pub has_camera_moved: bool,
}

pub struct ViewportRenderer {
    pub look: Look,
    pub shows_overdraw: bool,
    /// Renders this frame even if nothing has changed.
    pub force_redraw: bool,
    render_state: RenderState,
    preview: Preview,
    texture: egui::TextureId,
    requested_size: Option<[u32; 2]>,
    last_key: Option<RenderKey>,
    pub(super) prepare_error: Option<Error>,
}

impl ViewportRenderer {
    pub(super) fn new(render_state: RenderState, preview: Preview, look: Look) -> Self {
        let texture = render_state.renderer.write().register_native_texture(
            &render_state.device,
            preview.output(),
            wgpu::FilterMode::Nearest,
        );
        Self {
            look,
            shows_overdraw: false,
            force_redraw: false,
            render_state,
            preview,
            texture,
            requested_size: None,
            last_key: None,
            prepare_error: None,
        }
    }

    /// Requests an image of `size` pixels for this frame, and returns the texture that will hold it.
    pub fn request_image(&mut self, size: [u32; 2]) -> egui::TextureId {
        self.requested_size = Some(size);
        self.texture
    }

    /// The size in pixels of the last rendered image.
    pub fn image_size(&self) -> Option<[u32; 2]> {
        self.last_key.as_ref().map(|key| key.size)
    }

    /// Resizes the render target, and passes the camera and `hidden_layers` to the runtime. Call it before
    /// simulating, because level of detail depends on the camera.
    pub(super) fn prepare_frame(
        &mut self,
        transport: &mut Transport,
        viewpoint: Viewpoint,
        hidden_layers: HashSet<String>,
    ) -> PreparedFrame {
        let (size, previous_target) = (self.requested_size.take(), self.preview.output().clone());
        let resize_result = size.map_or(Ok(()), |size| self.preview.resize(size));
        let playback = &mut transport.timeline.playback;
        playback.runtime.hide_layers(playback.effect, hidden_layers.clone());
        self.prepare_error = resize_result.and(self.preview.observe(&mut playback.runtime, &viewpoint)).err();
        PreparedFrame {
            size,
            is_target_new: previous_target != *self.preview.output(),
            viewpoint,
            hidden_layers,
            has_camera_moved: self.last_key.as_ref().is_some_and(|key| key.viewpoint != viewpoint),
        }
    }

    pub(super) fn render_frame(&mut self, transport: &Transport, frame: PreparedFrame) {
        let PreparedFrame { size, is_target_new, viewpoint, hidden_layers, .. } = frame;
        if is_target_new {
            self.render_state.renderer.write().update_egui_texture_from_wgpu_texture(
                &self.render_state.device,
                self.preview.output(),
                wgpu::FilterMode::Nearest,
                self.texture,
            );
        }
        let (look, shows_overdraw) = (self.look, self.shows_overdraw);
        // There is no key during a seek, so the previous image stays visible.
        let key = size.zip(transport.simulation_version()).map(|(size, simulation)| RenderKey {
            simulation,
            viewpoint,
            look,
            size,
            shows_overdraw,
            hidden_layers,
        });
        let is_outdated = key.is_some() && (self.force_redraw || key != self.last_key);
        if size.is_some() && (is_target_new || transport.timeline.program().is_none() || is_outdated) {
            self.preview.view().count_overdraw = shows_overdraw;
            self.preview.render(&transport.timeline.playback.runtime, &viewpoint, look);
            self.last_key = key;
        }
    }
}
