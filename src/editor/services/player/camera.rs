//! The viewport camera, and automatic framing of effects that have no saved camera.

use std::sync::Arc;
use std::thread::JoinHandle;

use crate::preview::{DEFAULT_VIEWPOINT, Gpu, compute_framing_viewpoint};
use crate::program::{Program, Viewpoint};

pub struct ViewportCamera {
    pub viewpoint: Viewpoint,
    /// Maps the effect's saved or framed viewpoint to the one that is shown.
    pub adjust_viewpoint: Box<dyn Fn(Viewpoint) -> Viewpoint>,
    framing_thread: Option<JoinHandle<Option<Viewpoint>>>,
}

impl Default for ViewportCamera {
    fn default() -> Self {
        Self {
            viewpoint: DEFAULT_VIEWPOINT,
            adjust_viewpoint: Box::new(|viewpoint| viewpoint),
            framing_thread: None,
        }
    }
}

impl ViewportCamera {
    pub(super) fn set_effect_viewpoint(&mut self, viewpoint: Viewpoint) {
        self.viewpoint = (self.adjust_viewpoint)(viewpoint);
    }

    /// Moves to the saved viewpoint of `program`. If it has none, starts framing its particles in the background.
    pub(super) fn reset(&mut self, program: Arc<Program>) {
        self.set_effect_viewpoint(program.viewpoint.unwrap_or(DEFAULT_VIEWPOINT));
        if program.viewpoint.is_none() && !program.layers.is_empty() && self.framing_thread.is_none() {
            // Uses a separate device: the window's surface cannot be resized while another thread submits.
            let compute_viewpoint = move || compute_framing_viewpoint(&Gpu::headless().ok()?, program).ok();
            self.framing_thread = Some(std::thread::spawn(compute_viewpoint));
        }
    }

    /// Applies the framed viewpoint if it is ready. Returns true while framing is still running.
    pub(super) fn poll_framing(&mut self) -> bool {
        if self.framing_thread.as_ref().is_some_and(JoinHandle::is_finished)
            && let Some(viewpoint) = self.join_framing()
        {
            self.set_effect_viewpoint(viewpoint);
        }
        self.framing_thread.is_some()
    }

    pub(super) fn join_framing(&mut self) -> Option<Viewpoint> {
        self.framing_thread.take()?.join().ok()?
    }
}

impl Drop for ViewportCamera {
    fn drop(&mut self) {
        self.join_framing();
    }
}
