// Perlin gradient noise. Its period is 256 cells, so `cycles` can scroll it without a discontinuity.

fn lattice_gradient(bits: u32) -> vec3f {
    return vec3f((vec3u(bits) >> vec3u(0u, 3u, 6u)) & vec3u(7u)) / 3.5 - 1.0;
}

// Returns three independent noises, one in each column: the gradient in xyz, and the value, about -1 to 1, in w.
fn noise_with_slopes(point: vec3f) -> mat3x4f {
    let cell = vec3u(vec3i(floor(point)));
    let fraction = fract(point);
    let fade = fraction * fraction * fraction * (fraction * (fraction * 6.0 - 15.0) + 10.0);
    let fade_slope = 30.0 * fraction * fraction * (fraction - 1.0) * (fraction - 1.0);
    var sums = mat3x4f();
    for (var index = 0u; index < 8u; index++) {
        let corner = (vec3u(index) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
        let far = corner == vec3u(1u);
        let weights = select(1.0 - fade, fade, far);
        let weight = weights.x * weights.y * weights.z;
        let weight_slope = select(-fade_slope, fade_slope, far) * weights.yzx * weights.zxy;
        let offset = fraction - vec3f(corner);
        let bits = hash(dot((cell + corner) & vec3u(255u), vec3u(1u, 256u, 65536u)) + 0x2545f491u);
        let a = lattice_gradient(bits);
        let b = lattice_gradient(bits >> 9u);
        let c = lattice_gradient(bits >> 18u);
        let weight_and_slope = vec4f(weight_slope, weight);
        sums += mat3x4f(
            vec4f(a * weight, 0.0) + weight_and_slope * dot(a, offset),
            vec4f(b * weight, 0.0) + weight_and_slope * dot(b, offset),
            vec4f(c * weight, 0.0) + weight_and_slope * dot(c, offset),
        );
    }
    return sums;
}

// Sums `octaves` of noise, each with twice the frequency and half the amplitude, scrolling in different directions
// at `speed` cells per second. Gradients have the same weights as values, so their curl has no divergence.
fn fractal_noise(point: vec3f, octaves: u32, speed: f32) -> mat3x4f {
    var scroll = vec3f(cycles(speed * 0.53), cycles(speed * -0.71), cycles(speed * 0.46));
    var sums = mat3x4f();
    var amplitude_sum = 0.0;
    var frequency = 1.0;
    for (var octave = 0u; octave < octaves; octave++) {
        sums += noise_with_slopes(point * frequency + scroll + 17.31 * f32(octave + 1u)) * (1.0 / frequency);
        amplitude_sum += 1.0 / frequency;
        frequency *= 2.0;
        scroll = -scroll.yzx;
    }
    return sums * (1.0 / max(amplitude_sum, 1.0));
}

fn noise_vector(sums: mat3x4f) -> vec3f {
    return clamp(vec3f(sums[0].w, sums[1].w, sums[2].w) * 1.6, vec3f(-1.0), vec3f(1.0));
}

fn noise_curl(sums: mat3x4f) -> vec3f {
    return vec3f(sums[2].y - sums[1].z, sums[0].z - sums[2].x, sums[1].x - sums[0].y);
}
