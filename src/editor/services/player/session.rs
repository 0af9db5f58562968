//! Runs the transport, the camera and the renderer in order, once per frame.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use eframe::egui;

use super::camera::ViewportCamera;
use super::device_errors::{DeviceErrors, watch_device_loss};
use super::renderer::ViewportRenderer;
use super::transport::Transport;
use crate::editor::model::layer_visibility::LayerVisibility;
use crate::preview::{Gpu, Look, Preview};
use crate::program::Program;
use crate::runtime::{Error, Runtime, Status};

#[derive(Debug, thiserror::Error)]
pub enum PlaybackError {
    #[error(transparent)]
    Runtime(Error),
    #[error(transparent)]
    Device(Arc<wgpu::Error>),
}

pub struct Player {
    // Dropped first, so that the framing thread ends before any GPU resource is released.
    pub camera: ViewportCamera,
    pub transport: Transport,
    pub renderer: ViewportRenderer,
    pub visibility: LayerVisibility,
    device: wgpu::Device,
    device_errors: DeviceErrors,
}

impl Player {
    /// # Panics
    /// If eframe does not use the wgpu renderer.
    pub fn new(context: &eframe::CreationContext<'_>, seed: u32, look: Look) -> Self {
        let render_state = context.wgpu_render_state.clone().expect("eframe uses the wgpu renderer");
        let gpu = Gpu { device: render_state.device.clone(), queue: render_state.queue.clone() };
        let device_errors = DeviceErrors::install(&gpu.device);
        let mut runtime = Runtime::new(&gpu.device, &gpu.queue);
        let preview = Preview::new(&gpu, &mut runtime);
        Self {
            camera: ViewportCamera::default(),
            renderer: ViewportRenderer::new(render_state, preview, look),
            transport: Transport::new(&gpu, runtime, seed),
            visibility: LayerVisibility::default(),
            device: gpu.device,
            device_errors,
        }
    }

    /// Returns a flag that is set when the device is lost.
    pub fn watch_device_loss(&self, ctx: &egui::Context) -> Arc<AtomicBool> {
        watch_device_loss(&self.device, ctx)
    }

    /// Plays `program`, a new version of the effect. The camera moves only for the first version, or if the saved
    /// viewpoint has changed.
    pub fn load_program(&mut self, program: Program) {
        let viewpoint = program.viewpoint;
        self.device_errors.clear();
        match (self.transport.load_program(Arc::new(program)), viewpoint) {
            (None, _) => self.reset_camera(),
            (Some(previous), Some(viewpoint)) if previous.viewpoint != Some(viewpoint) => {
                self.camera.set_effect_viewpoint(viewpoint)
            }
            _ => {}
        }
    }

    /// Resets the state that belongs to the current effect.
    pub fn unload_program(&mut self) {
        self.transport.unload_program();
        self.visibility = LayerVisibility::default();
        self.camera.join_framing();
    }

    pub fn reset_camera(&mut self) {
        if let Some(program) = self.transport.latest_program() {
            self.camera.reset(program.clone());
        }
    }

    pub fn error(&self) -> Option<PlaybackError> {
        let runtime_error = match self.transport.timeline.status() {
            Status::Failed(error) => Some(error),
            _ => self.renderer.prepare_error.clone(),
        };
        runtime_error
            .map(PlaybackError::Runtime)
            .or_else(|| self.device_errors.first_error().map(PlaybackError::Device))
    }

    /// Simulates and renders. Call it last in a frame, so that the image includes that frame's edits.
    pub fn run_frame(&mut self, ctx: &egui::Context) {
        let is_playing = self.transport.advance_playhead(ctx.input(|input| input.stable_dt));
        let is_framing = self.camera.poll_framing();
        let hidden_layers = self
            .transport
            .timeline
            .program()
            .map(|program| self.visibility.hidden_layers(program))
            .unwrap_or_default();
        let frame = self.renderer.prepare_frame(&mut self.transport, self.camera.viewpoint, hidden_layers);
        let needs_frame = self.transport.simulate(frame.has_camera_moved);
        self.renderer.render_frame(&self.transport, frame);
        if is_playing || needs_frame || is_framing {
            ctx.request_repaint();
        }
    }
}
