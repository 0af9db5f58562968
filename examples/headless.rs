//! A minimal host: it creates a device and a render target and plays a bundle. No cargo feature is required.
//!
//!     faisca export fountain -o fountain.fxb
//!     cargo run --example headless -- fountain.fxb

use std::time::Duration;

use faisca::glam::{Vec3, camera::rh};
use faisca::runtime::{Camera, Runtime, Spawn, Target, TargetFormat};
use faisca::wgpu;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bundle = std::fs::read(std::env::args().nth(1).ok_or("usage: headless BUNDLE.fxb")?)?;
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let format = wgpu::TextureFormat::Rgba16Float;
    let color = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("color target"),
        size: wgpu::Extent3d { width: 640, height: 360, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    let color = color.create_view(&Default::default());
    let camera = Camera {
        world_to_view: rh::view::look_at_mat4(Vec3::new(0.0, 2.0, 7.0), Vec3::Y, Vec3::Y),
        view_to_clip: rh::proj::directx::perspective_infinite(0.8, 16.0 / 9.0, 0.1),
    };

    let mut runtime = Runtime::new(&device, &queue);
    let mut view = runtime.create_view(TargetFormat::new(format));
    let effect = runtime.load(faisca::bundle::read(&bundle)?);
    runtime.wait(effect)?;
    runtime.spawn(effect, Spawn::at([0.0, 0.0, 0.0]));
    for _frame in 0..60 {
        runtime.update(Duration::from_secs(1) / 60);
        let mut encoder = device.create_command_encoder(&Default::default());
        runtime.draw(&mut encoder, &mut view, &camera, Target::new(&color));
        queue.submit([encoder.finish()]);
    }

    for layer in runtime.counts(effect)?.wait()?.layers {
        println!("{}: {} alive", layer.id, layer.alive);
    }
    Ok(())
}
