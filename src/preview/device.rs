//! Device creation for the editor, the command line and the examples.

/// A device and its queue.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

/// No adapter meets the runtime's requirements.
#[derive(Debug, thiserror::Error)]
#[error(
    "no usable GPU: {0}. Install a Vulkan, Metal or DirectX 12 driver; on Debian and Ubuntu, mesa-vulkan-drivers includes a software one"
)]
pub struct GpuUnavailable(pub String);

/// Requests the maximum limits of `adapter`, and timestamp queries if it supports them.
pub fn create_device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
    wgpu::DeviceDescriptor {
        label: Some("faisca"),
        required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
        required_limits: adapter.limits(),
        ..Default::default()
    }
}

/// Returns wgpu's default flags without validation of indirect calls. That validation costs a pass per
/// frame, and only the runtime's kernels write indirect arguments.
pub fn instance_flags() -> wgpu::InstanceFlags {
    (wgpu::InstanceFlags::default() - wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL).with_env()
}

impl Gpu {
    /// Creates a device on the high-performance adapter, without a surface. The environment variables
    /// `WGPU_BACKEND` and `WGPU_POWER_PREF` apply.
    pub fn headless() -> Result<Self, GpuUnavailable> {
        Self::headless_with(create_device_descriptor)
    }

    /// Like [`headless`](Self::headless), with the features and limits that `create_descriptor` returns.
    pub fn headless_with(
        create_descriptor: impl Fn(&wgpu::Adapter) -> wgpu::DeviceDescriptor<'static>,
    ) -> Result<Self, GpuUnavailable> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor { flags: instance_flags(), ..descriptor });
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|error| GpuUnavailable(error.to_string()))?;
        if !adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) {
            return Err(GpuUnavailable(format!("{} has no compute shaders", adapter.get_info().name)));
        }
        let (device, queue) = pollster::block_on(adapter.request_device(&create_descriptor(&adapter)))
            .map_err(|error| GpuUnavailable(error.to_string()))?;
        Ok(Self { device, queue })
    }

    /// Blocks until all submitted work is done.
    pub fn wait(&self) {
        // Device loss is reported by the next readback.
        _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }
}
