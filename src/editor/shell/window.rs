//! Opens a window on a device that meets the runtime's requirements.

use std::sync::Arc;

use eframe::egui;
use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetupCreateNew};

use crate::preview::{GpuUnavailable, create_device_descriptor, instance_flags};

/// Why a window could not be opened, or closed unexpectedly.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "there is no display to open a window on. To render images without one, use `faisca render`, as in: faisca render fireworks -o fireworks.png"
    )]
    NoDisplay,
    #[error(transparent)]
    GpuUnavailable(GpuUnavailable),
    #[error("cannot open a window: {0}. To render images without one, use `faisca render`")]
    Other(#[source] Box<eframe::Error>),
    #[error("the GPU was lost. Start faisca again to recover any unsaved work")]
    GpuLost,
}

pub fn run_window<App: eframe::App + 'static>(
    size: [u32; 2],
    create_app: impl FnOnce(&eframe::CreationContext<'_>) -> App,
) -> Result<(), WindowError> {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    setup.instance_descriptor.flags = instance_flags();
    setup.device_descriptor = Arc::new(create_device_descriptor);
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_app_id("faisca")
            .with_inner_size(size.map(|side| side as f32)),
        wgpu_options: WgpuConfiguration { wgpu_setup: setup.into(), ..Default::default() },
        ..Default::default()
    };
    eframe::run_native("faisca", options, Box::new(|context| Ok(Box::new(create_app(context))))).map_err(
        |error| match error {
            eframe::Error::WinitEventLoop(_) => WindowError::NoDisplay,
            eframe::Error::Wgpu(error) => WindowError::GpuUnavailable(GpuUnavailable(error.to_string())),
            other => WindowError::Other(other.into()),
        },
    )
}
