//! Renders a recording to files, on its own thread and device.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::JoinHandle;

use eframe::egui;

use crate::preview::{Gpu, GpuUnavailable};
use crate::program::Program;
use crate::recording::{Recording, RecordingError};

#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    #[error(transparent)]
    GpuUnavailable(#[from] GpuUnavailable),
    #[error("Not rendered: {0}")]
    Recording(#[from] RecordingError),
    #[error("The render thread panicked.")]
    Panicked,
}

pub enum RenderOutput {
    File(PathBuf),
    /// More than one numbered file.
    Sequence(Vec<PathBuf>),
    Cancelled,
}

#[derive(Default)]
struct Progress {
    thousandths: AtomicU32,
    is_cancelled: AtomicBool,
}

/// Dropping a job cancels it and joins its thread.
pub struct RenderJob {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<RenderOutput, RenderError>>>,
}

impl RenderJob {
    pub fn start(ctx: &egui::Context, recording: Recording, program: Arc<Program>) -> Self {
        let progress = Arc::<Progress>::default();
        let (ctx, thread_progress) = (ctx.clone(), progress.clone());
        let thread = std::thread::spawn(move || {
            let gpu = Gpu::headless()?;
            let end_time = recording.frame_times.last().map_or(1.0, |time| time.max(1e-6));
            let report_progress = |time: f64| {
                thread_progress.thousandths.store((1000.0 * time / end_time) as u32, Ordering::Relaxed);
                ctx.request_repaint();
                if thread_progress.is_cancelled.load(Ordering::Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            match recording.run(&gpu, program, report_progress) {
                Ok((files, _)) if files.len() > 1 => Ok(RenderOutput::Sequence(files)),
                Ok(_) => Ok(RenderOutput::File(recording.path.clone())),
                Err(RecordingError::Cancelled) => Ok(RenderOutput::Cancelled),
                Err(failure) => Err(failure.into()),
            }
        });
        Self { progress, thread: Some(thread) }
    }

    /// The completed fraction, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress.thousandths.load(Ordering::Relaxed) as f32 / 1000.0
    }

    pub fn cancel(&self) {
        self.progress.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Returns the result, once, after the thread has finished.
    pub fn poll_result(&mut self) -> Option<Result<RenderOutput, RenderError>> {
        Some(self.thread.take_if(|thread| thread.is_finished())?.join().unwrap_or(Err(RenderError::Panicked)))
    }
}

impl Drop for RenderJob {
    fn drop(&mut self) {
        self.cancel();
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}
