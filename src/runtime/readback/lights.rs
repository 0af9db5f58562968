//! Reads back the particles' point lights.

use crate::program::abi::{PointLight, PointLights, Record};
use crate::runtime::error::Error;
use crate::runtime::gpu::Readback;
use crate::runtime::pipelines::GpuContext;
use crate::runtime::types::Light;

/// A readback of [`Light`]s.
pub struct PendingLights(Readback);

fn decode_lights(words: Vec<u32>) -> Vec<Light> {
    let lights = PointLights::read(&words);
    let enabled = lights.all.into_iter().take(lights.count as usize).filter(|light| light.range > 0.0);
    enabled
        .map(|PointLight { position, range, color, radius }| Light { position, range, color, radius })
        .collect()
}

impl PendingLights {
    pub(crate) fn request(context: &GpuContext, lights: &wgpu::Buffer) -> Self {
        Self(Readback::submit(
            &context.device,
            &context.queue,
            "faisca lights readback",
            lights.size(),
            |encoder, destination| {
                encoder.copy_buffer_to_buffer(lights, 0, destination, 0, None);
            },
        ))
    }

    /// Returns the lights, once, as soon as they have arrived.
    pub fn poll(&self) -> Option<Result<Vec<Light>, Error>> {
        Some(self.0.poll()?.map(decode_lights))
    }

    /// Blocks until the lights have arrived.
    pub fn wait(self) -> Result<Vec<Light>, Error> {
        self.0.wait().map(decode_lights)
    }
}
