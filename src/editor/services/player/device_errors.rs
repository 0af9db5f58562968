//! Records the errors that wgpu reports through callbacks.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use eframe::egui;

/// Holds the first uncaptured error since the last `clear`.
pub struct DeviceErrors {
    first_error: Arc<Mutex<Option<Arc<wgpu::Error>>>>,
}

impl DeviceErrors {
    pub fn install(device: &wgpu::Device) -> Self {
        let first_error = Arc::<Mutex<Option<_>>>::default();
        let callback_slot = first_error.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            if let Ok(mut slot) = callback_slot.lock() {
                slot.get_or_insert(Arc::new(error));
            }
        }));
        Self { first_error }
    }

    pub fn first_error(&self) -> Option<Arc<wgpu::Error>> {
        self.first_error.lock().ok()?.clone()
    }

    pub fn clear(&self) {
        if let Ok(mut slot) = self.first_error.lock() {
            *slot = None;
        }
    }
}

/// Returns a flag that is set when `device` is lost for any reason other than being destroyed.
pub fn watch_device_loss(device: &wgpu::Device, ctx: &egui::Context) -> Arc<AtomicBool> {
    let is_lost = Arc::<AtomicBool>::default();
    let (callback_flag, ctx) = (is_lost.clone(), ctx.clone());
    device.set_device_lost_callback(move |reason, _| {
        callback_flag.store(reason != wgpu::DeviceLostReason::Destroyed, Ordering::Relaxed);
        ctx.request_repaint();
    });
    is_lost
}
