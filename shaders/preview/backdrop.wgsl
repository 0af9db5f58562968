// A sky gradient and a ground plane with a 1 m and a 10 m grid, lit by the particles' point lights.

@group(0) @binding(0) var<uniform> params: BackdropParams;
@group(0) @binding(1) var<uniform> point_lights: PointLights;

const GROUND_ALBEDO = 0.08;

fn compute_grid_coverage(grid_position: vec2f) -> f32 {
    let width = max(fwidth(grid_position), vec2f(1e-6));
    let coverage = saturate(1.0 - abs(fract(grid_position - 0.5) - 0.5) / width);
    // Fade out the lines before their screen-space density causes aliasing.
    let grid_coverage = coverage * saturate(1.2 - 6.0 * width);
    return max(grid_coverage.x, grid_coverage.y);
}

fn compute_view_ray(uv: vec2f) -> vec3f {
    let ndc = (uv - 0.5) * vec2f(2.0, -2.0);
    return params.forward + ndc.x * params.right + ndc.y * params.up;
}

// Writes the depth of the ground plane, which depth colliders and soft particles use as the scene depth.
@fragment
fn write_ground_depth(input: FullscreenVarying) -> @builtin(frag_depth) f32 {
    let inverse_distance = -compute_view_ray(input.uv).y / max(params.eye.y, 1e-6);
    return saturate(1.0 - params.near_distance * inverse_distance * f32(params.eye.y > 0.0));
}

fn compute_ground_irradiance(point: vec3f) -> vec3f {
    var total = vec3f();
    for (var index = 0u; index < point_lights.count; index++) {
        let source = point_lights.all[index];
        if source.range > 0.0 {
            let light_distance = distance(source.position, point) + source.radius + 1e-6;
            total += light_reaching(source, point) * saturate((source.position.y + source.radius) / light_distance);
        }
    }
    return total;
}

@fragment
fn shade_backdrop(input: FullscreenVarying) -> @location(0) vec4f {
    let ray = normalize(compute_view_ray(input.uv));
    let ray_length = abs(params.eye.y) / max(abs(ray.y), 1e-4);
    let ground_point = params.eye.xz + ray.xz * ray_length;
    let grid_coverage = 0.4 * compute_grid_coverage(ground_point) + 0.6 * compute_grid_coverage(ground_point / 10.0);
    if ray.y * params.eye.y >= 0.0 {
        return vec4f(mix(params.horizon_color, params.zenith_color, 1.0 - exp(-4.0 * abs(ray.y))), 1.0);
    }
    let reflected_light = compute_ground_irradiance(vec3f(ground_point.x, 0.0, ground_point.y)) * GROUND_ALBEDO * (1.0 - 0.6 * grid_coverage);
    let fog_transmittance = exp(-ray_length / max(2.5 * params.target_distance, 10.0));
    return vec4f(mix(params.horizon_color, params.ground_color + grid_coverage * params.grid_color, fog_transmittance) + reflected_light, 1.0);
}
