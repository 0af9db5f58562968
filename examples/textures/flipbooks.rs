//! The smoke and flame flipbooks. Points are in `-1..1` with Y up, and `time` is in `0..1`.

use faisca::glam::{IVec3, Vec2, Vec3, vec3};

use crate::noise::{Volume, cellular_noise, fractal_noise, smoothstep, sum_octaves};

/// Returns inverted fractal Worley noise: about 0 at cell boundaries and 1 at feature points.
pub fn create_billow_volume() -> Volume {
    Volume::new(128, |point| {
        sum_octaves(3, 0.45, |frequency, octave| {
            1.0 - cellular_noise(point, IVec3::splat(4 * frequency), octave)[0].powi(2) * 1.3
        })
    })
}

/// Returns the noise that advects the smoke.
pub fn create_eddy_volume() -> Volume {
    Volume::new(64, |point| fractal_noise(point, IVec3::splat(4), 3, 77))
}

/// Ray-marches a volume of smoke that expands and erodes over `time`, lit from above.
pub fn smoke(billows: &Volume, eddies: &Volume, time: f32) -> impl Fn(Vec2) -> (f32, f32) {
    const RESOLUTION: i32 = 144;
    let radius = 0.62 + 0.14 * time.sqrt();
    let density = Volume::new(RESOLUTION, |cell| {
        let point = 2.0 * cell - 1.0;
        if point.length() > 1.0 {
            return 0.0;
        }
        let sample_flow = |position: Vec3| {
            Vec3::from([0.0, 0.37, 0.71].map(|offset| eddies.sample(position * 0.5 + offset)))
        };
        let mut advected = point;
        (0..3).for_each(|_| advected += sample_flow(advected) * (0.03 + 0.13 * time));
        let source = advected / (1.0 + 0.45 * time);
        let coarse_noise = billows.sample(source * 0.52 + vec3(0.63, 0.2, 0.41 - 0.12 * time));
        let fine_noise = billows.sample(source * 1.3 + vec3(0.0, -0.15 * time, 0.5));
        let body = 1.0 - advected.length() / radius + (coarse_noise - 0.66) * 0.8 + (fine_noise - 0.66) * 0.3;
        let erosion = smoothstep(0.3 + 0.36 * time, 0.5 + 0.4 * time, 0.5 * coarse_noise + 0.5 * fine_noise);
        smoothstep(-0.06, 0.2 + 0.4 * time, body)
            * erosion
            * smoothstep(0.98, 0.8, point.length())
            * 12.0
            * (1.0 - 0.72 * time.powf(0.6))
    });
    let density_at = move |point: Vec3| {
        if point.abs().max_element() < 1.0 { density.sample((point + 1.0) / 2.0) } else { 0.0 }
    };
    let optical_depth = |density_at: &dyn Fn(Vec3) -> f32, from: Vec3, direction: Vec3| -> f32 {
        (1..=6)
            .map(|step| density_at(from + direction * 0.012 * (step * step) as f32) * 0.024 * step as f32)
            .sum()
    };
    move |pixel| {
        let (mut light, mut transmittance) = (0.0, 1.0);
        for step in 0..RESOLUTION {
            let point = pixel.extend(1.0 - 2.0 * step as f32 / RESOLUTION as f32);
            let opacity = 1.0 - (-density_at(point) * 2.0 / RESOLUTION as f32).exp();
            if opacity > 1e-4 && transmittance > 0.004 {
                let (key_depth, ambient_depth) = (
                    optical_depth(&density_at, point, vec3(-0.3, 0.88, 0.36)),
                    optical_depth(&density_at, point, point.normalize_or(Vec3::Z)),
                );
                light += transmittance
                    * opacity
                    * (0.06 + 0.66 * (-1.3 * key_depth).exp() + 0.34 * (-2.2 * ambient_depth).exp());
                transmittance *= 1.0 - opacity;
            }
        }
        (light / (1.0 - transmittance).max(1e-5), (1.0 - transmittance) * smoothstep(1.0, 0.7, time))
    }
}

/// Returns one frame of a looping flame. Alpha encodes temperature.
pub fn flame(time: f32) -> impl Fn(Vec2) -> (f32, f32) {
    move |pixel| {
        let height = (pixel.y + 1.0) / 2.0;
        // Rising gas accelerates, so the noise is stretched towards the top.
        let to_noise_space = |point: Vec2, speed: f32| {
            vec3(0.5 * point.x, 0.75 * (height + 0.05).powf(0.7) + point.y - speed * time, time)
        };
        let sway = fractal_noise(to_noise_space(Vec2::new(pixel.x, 0.0), 1.0), IVec3::new(2, 3, 1), 2, 5);
        let curl = fractal_noise(
            to_noise_space(Vec2::new(pixel.x + 0.3 * sway, 0.0), 1.0),
            IVec3::new(5, 5, 2),
            3,
            9,
        );
        let warped_x = pixel.x + (0.6 * sway + 0.36 * curl) * height.powf(0.8);
        let tongues =
            fractal_noise(to_noise_space(Vec2::new(warped_x, 0.04 * curl), 1.0), IVec3::new(6, 3, 2), 4, 17);
        let width = 0.62 * smoothstep(-0.12, 0.24, height).sqrt() * (1.0 - 0.62 * height);
        let fuel = (1.0 - (warped_x / width).powi(2)) - 1.0 * height + tongues * (0.3 + 1.5 * height);
        // A flame front is brightest where it is viewed edge-on.
        let sheets = (-(tongues * 7.0).powi(2)).exp() * 0.2 + (-((fuel - 0.14) * 8.0).powi(2)).exp() * 0.13;
        let heat = smoothstep(0.0, 0.14, fuel) * (0.16 + 0.66 * fuel.clamp(0.0, 1.0) + sheets);
        (
            1.0,
            heat * smoothstep(0.01, 0.2, height)
                * smoothstep(1.0, 0.85, height)
                * smoothstep(1.0, 0.85, pixel.x.abs()),
        )
    }
}
