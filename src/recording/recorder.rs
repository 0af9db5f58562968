//! Plays an effect and captures its frames.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use image::{DynamicImage, ImageFormat};

use super::encode::{self, Animation};
use super::error::RecordingError;
use super::output::OutputFormat;
use crate::preview::{Gpu, Look, Playback, Preview, ScheduledEvent};
use crate::program::{Program, Viewpoint};
use crate::runtime::Runtime;

/// The settings of one recording.
pub struct Recording {
    pub path: PathBuf,
    pub format: OutputFormat,
    /// The time of each frame in seconds, ascending. Must not be empty.
    pub frame_times: Vec<f64>,
    /// The size of one frame, in pixels.
    pub size: [u32; 2],
    pub fps: f64,
    pub look: Look,
    pub viewpoint: Viewpoint,
    pub seed: u32,
    /// The named events to send during playback.
    pub scheduled_events: Vec<ScheduledEvent>,
}

fn copy_to_sheet(sheet: &mut DynamicImage, frame: DynamicImage, [x, y]: [u32; 2]) {
    match sheet {
        DynamicImage::ImageRgba32F(sheet) => {
            image::imageops::replace(sheet, &frame.into_rgba32f(), x.into(), y.into())
        }
        sheet => image::imageops::replace(sheet, &frame, x.into(), y.into()),
    }
}

impl Recording {
    /// Returns the paths that `run` writes. The frames of a sequence are numbered from time 0.
    pub fn list_output_paths(&self) -> Vec<PathBuf> {
        let OutputFormat::Sequence { prefix, digit_count, suffix, .. } = &self.format else {
            return vec![self.path.clone()];
        };
        let frame_numbers = ((self.frame_times[0] * self.fps).round() as u64..).take(self.frame_times.len());
        frame_numbers
            .map(|number| self.path.with_file_name(format!("{prefix}{number:0digit_count$}{suffix}")))
            .collect()
    }

    /// Renders and writes all frames. Returns the paths written and the number of dropped spawns.
    ///
    /// `on_progress` receives the effect time at least once per simulated second; `Break` cancels.
    pub fn run(
        &self,
        gpu: &Gpu,
        program: Arc<Program>,
        on_progress: impl Fn(f64) -> ControlFlow<()>,
    ) -> Result<(Vec<PathBuf>, u64), RecordingError> {
        let &Self {
            ref path,
            format: ref output,
            frame_times: ref moments,
            size,
            fps,
            look,
            viewpoint,
            seed,
            ..
        } = self;
        std::fs::create_dir_all(crate::source::parent_directory(Some(path)))
            .map_err(|error| RecordingError::Write { path: path.clone(), source: error.into() })?;
        let mut runtime = Runtime::new(&gpu.device, &gpu.queue);
        let mut preview = Preview::new(gpu, &mut runtime);
        preview.resize(size)?;
        preview.observe(&mut runtime, &viewpoint)?;
        let mut playback = Playback::start(gpu, runtime, program, seed)?;
        playback.schedule_events(self.scheduled_events.iter().cloned());
        let mut current_time = 0.0;
        let mut capture_frame = |time: f64, format| -> Result<DynamicImage, RecordingError> {
            loop {
                current_time = time.min(current_time + 1.0);
                playback.play_to(current_time, fps, |_| {});
                if on_progress(current_time).is_break() {
                    return Err(RecordingError::Cancelled);
                } else if current_time == time {
                    break;
                }
            }
            preview.render(&playback.runtime, &viewpoint, look);
            Ok(if format == ImageFormat::OpenExr {
                preview.capture_linear()?.into()
            } else {
                preview.capture()?.into()
            })
        };

        let files = self.list_output_paths();
        match *output {
            OutputFormat::Image(format) => {
                encode::write_image(path, &capture_frame(moments[0], format)?, format)?
            }
            OutputFormat::Sheet(format, [columns, rows]) => {
                let color_type = if format == ImageFormat::OpenExr {
                    image::ColorType::Rgba32F
                } else {
                    image::ColorType::Rgba8
                };
                let mut sheet = DynamicImage::new(columns * size[0], rows * size[1], color_type);
                for (cell, &time) in (0..).zip(moments) {
                    copy_to_sheet(
                        &mut sheet,
                        capture_frame(time, format)?,
                        [cell % columns * size[0], cell / columns * size[1]],
                    );
                }
                encode::write_image(path, &sheet, format)?;
            }
            OutputFormat::Sequence { format, .. } => {
                for (path, &time) in files.iter().zip(moments) {
                    encode::write_image(path, &capture_frame(time, format)?, format)?;
                }
            }
            OutputFormat::Gif | OutputFormat::Apng | OutputFormat::Mp4 => {
                let frames =
                    &mut moments.iter().map(|&time| Ok(capture_frame(time, ImageFormat::Png)?.into_rgba8()));
                let animation = Animation { size, fps, frame_count: moments.len() as u32, frames };
                match output {
                    OutputFormat::Gif => encode::write_gif(path, animation)?,
                    OutputFormat::Apng => encode::write_apng(path, animation)?,
                    _ => encode::write_mp4(path, animation)?,
                }
            }
        }
        let counts = playback.runtime.counts(playback.effect)?.wait()?;
        Ok((files, counts.layers.iter().chain(&counts.copies).map(|layer| layer.dropped).sum()))
    }
}
