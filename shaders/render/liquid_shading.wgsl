// Shades the smoothed surface as a clear liquid. A `screen` position is in pixels from the top left of the viewport.

// Returns the vector from the eye to the point at `screen` and `view_distance`.
fn unproject_pixel(screen: vec2f, view_distance: f32) -> vec3f {
    let offset = (screen - 0.5 * vec2f(view.size)) * get_metres_per_pixel(view_distance);
    return view.forward.xyz * view_distance + view.right.xyz * offset.x - view.up.xyz * offset.y;
}

// Returns the surface's tangent over one pixel in `direction`. At an edge it uses the side that is on the surface.
fn get_surface_tangent(screen: vec2f, view_distance: f32, direction: vec2f) -> vec3f {
    let distances = vec2f(load_smoothed_sample(vec2i(screen + direction)).distance, load_smoothed_sample(vec2i(screen - direction)).distance);
    let slopes = select((distances - view_distance) * vec2f(1.0, -1.0), vec2f(1e9), distances == vec2f());
    let slope = select(slopes.x, slopes.y, abs(slopes.y) < abs(slopes.x));
    let is_smooth = abs(slopes.x - slopes.y) < get_metres_per_pixel(view_distance).y && slope < 1e9;
    let difference = select(select(slope, 0.0, slope == 1e9), 0.5 * (slopes.x + slopes.y), is_smooth);
    return unproject_pixel(screen + direction, view_distance + difference) - unproject_pixel(screen, view_distance);
}

fn sample_scene_color(screen: vec2f) -> vec4f {
    let dimensions = vec2f(textureDimensions(scene_color));
    return textureSampleLevel(scene_color, texture_sampler, clamp(screen, vec2f(0.5), dimensions - 0.5) / dimensions, 0.0);
}

// Returns the optical depth of each channel, and the thickness in metres.
fn sample_thickness(screen: vec2f) -> vec4f {
    let dimensions = vec2f(textureDimensions(liquid_thickness));
    let uv = clamp(0.5 * screen, vec2f(0.5), dimensions - 0.5) / dimensions;
    return textureSampleLevel(liquid_thickness, texture_sampler, uv, 0.0) * vec4f(1.0, 1.0, 1.0, 0.1);
}

fn get_highlight(reflected: vec3f, to_light: vec3f, sharpness: f32) -> f32 {
    return exp((dot(reflected, to_light) - 1.0) * sharpness) * sharpness;
}

// The host gives only the sky's mean colour, whose reflection would look matte. This brightens it towards the
// horizon and the sun.
fn get_reflected_light(point: vec3f, reflected: vec3f, radius: f32) -> vec3f {
    let elevation = reflected.y;
    let sky = view.sky.rgb * (1.3 + 2.2 * exp(-4.0 * max(elevation, 0.0))) + view.sun.rgb * 0.12 * get_highlight(reflected, view.sun_direction.xyz, 9.0);
    var total = mix(view.ground.rgb, sky, smoothstep(-0.12, 0.04, elevation));
    total += view.sun.rgb * 0.2 * get_highlight(reflected, view.sun_direction.xyz, 350.0);
    let scene = trace_screen_reflection(point, reflected, radius);
    total = mix(total, scene.rgb, scene.a);
    for (var index = 0u; index < point_lights.with_hosts; index++) {
        let light = point_lights.all[index];
        if light.range > 0.0 {
            total += light_reaching(light, point) * 0.15 * get_highlight(reflected, direction_or(light.position - point, UP), 200.0);
        }
    }
    return total;
}

// Marches a ray through the scene's distances, and bisects at the first hit. Returns its colour and a confidence.
fn trace_screen_reflection(start: vec3f, direction: vec3f, radius: f32) -> vec4f {
    var near = 0.0;
    var far = 2.0 * radius;
    var hit = vec2f();
    var confidence = 0.0;
    for (var iteration = 0; iteration < 22 && view.has_scene_color != 0u; iteration++) {
        let is_bisecting = confidence > 0.0;
        let ray_length = select(far, 0.5 * (near + far), is_bisecting);
        let point = start + direction * ray_length;
        let clip = view.world_to_clip * vec4f(point, 1.0);
        let ndc = clip.xy / max(clip.w, 1e-6);
        if clip.w <= 0.0 || any(abs(ndc) > vec2f(1.0)) {
            break;
        }
        let screen = (ndc * vec2f(0.5, -0.5) + 0.5) * vec2f(view.size);
        let liquid = load_smoothed_sample(vec2i(screen));
        // Without liquid, `foam` holds the distance of the scene.
        let penetration = dot(point - view.eye.xyz, view.forward.xyz) - liquid.foam;
        if liquid.distance == 0.0 && penetration > 0.0 && penetration < 1.5 * (far - near) + radius {
            hit = screen;
            confidence = saturate(8.0 - 8.0 * max(abs(ndc.x), abs(ndc.y)));
            far = ray_length;
        } else {
            near = ray_length;
            far = select(1.3 * ray_length + radius, far, is_bisecting);
        }
        if confidence > 0.0 && far - near < 0.3 * radius {
            break;
        }
    }
    return vec4f(sample_scene_color(hit).rgb, confidence);
}

fn get_diffuse_light(point: vec3f, normal: vec3f) -> vec3f {
    var total = mix(view.ground.rgb, view.sky.rgb, 0.65 + 0.35 * normal.y) + view.sun.rgb * saturate(0.45 + 0.55 * dot(normal, view.sun_direction.xyz));
    for (var index = 0u; index < point_lights.with_hosts; index++) {
        let light = point_lights.all[index];
        if light.range > 0.0 {
            total += light_reaching(light, point) * saturate(0.45 + 0.55 * dot(normal, direction_or(light.position - point, UP)));
        }
    }
    return total;
}

fn sample_value_noise(point: vec3f) -> f32 {
    let cell = bitcast<vec3u>(vec3i(floor(point)));
    let fraction = smoothstep(vec3f(), vec3f(1.0), fract(point));
    var sum = 0.0;
    for (var index = 0u; index < 8u; index++) {
        let corner = (vec3u(index) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
        let weights = 1.0 - abs(vec3f(corner) - fraction);
        sum += weights.x * weights.y * weights.z * f32(hash(dot(cell + corner, vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu))) >> 8u);
    }
    return sum / 16777216.0;
}

// Thin foam follows the middle contour of a noise, and widens as `amount` grows.
fn get_foam_coverage(point: vec3f, amount: f32) -> f32 {
    if amount < 0.02 {
        return 0.0;
    }
    let threshold = 2.4 * abs(0.6 * sample_value_noise(0.9 * point) + 0.4 * sample_value_noise(2.3 * point) - 0.5);
    return smoothstep(0.0, 0.4, 0.9 * amount - threshold) * (0.45 + 0.45 * amount) + 0.1 * amount;
}

struct LiquidOutput {
    @builtin(frag_depth) depth: f32,
    @location(0) color: vec4f,
}

fn shade_liquid_sample(screen: vec2f, liquid: LiquidSample) -> LiquidOutput {
    let front = load_droplet_front(vec2i(screen));
    let base = unpack4x8unorm(front.packed_color);
    let turbidity = base.a;
    let finish = unpack_liquid_finish(front.packed_finish);
    let radius = front.radius;
    let point = view.eye.xyz + unproject_pixel(screen, liquid.distance);
    let ray = direction_or((point - view.eye.xyz) * view.eye.w, view.forward.xyz);
    let tangent_y = get_surface_tangent(screen, liquid.distance, vec2f(0.0, 1.0));
    let tangent_x = get_surface_tangent(screen, liquid.distance, vec2f(1.0, 0.0));
    var normal = direction_or(cross(tangent_y, tangent_x), -ray);
    normal *= select(1.0, -1.0, dot(normal, ray) > 0.0);

    let thickness = sample_thickness(screen);
    let deflection = refract(ray, normal, 0.75) - ray;
    var offset = vec2f(dot(deflection, view.right.xyz), -dot(deflection, view.up.xyz))
        * (2.0 * finish.refraction * min(thickness.a + radius, 8.0 * radius)) / get_metres_per_pixel(liquid.distance);
    // An object in front of the liquid must not appear in its refraction.
    offset *= saturate(4.0 * sample_thickness(screen + offset).a / max(thickness.a, 1e-6));
    let mean_thickness = mix(thickness, sample_thickness(screen + offset), 0.5);
    let scattering = 1.0 - exp(-mean_thickness.a / radius * 0.15 * turbidity / (1.01 - turbidity));
    let foam = get_foam_coverage(point / radius, liquid.foam);
    let reflectance = min(2.0 * finish.reflection * (0.05 + 0.95 * pow(saturate(1.0 + dot(normal, ray)), 3.5)), 0.75) * (1.0 - foam);

    let irradiance = get_diffuse_light(point, normal);
    let emission = exp2(8.0 * finish.log_brightness) - 1.0;
    let scattered = base.rgb * base.rgb * (irradiance * mix(0.35 + 0.65 * exp(-0.5 * mean_thickness.rgb), vec3f(1.0), turbidity) + emission);
    let transmittance = exp(-mean_thickness.rgb) * ((1.0 - scattering) * (1.0 - foam) * (1.0 - reflectance));
    let radiance = mix(scattered * scattering, irradiance * 0.9, foam) * (1.0 - reflectance) + get_reflected_light(point, reflect(ray, normal), radius) * reflectance;
    var shaded = vec4f(radiance, 1.0 - dot(transmittance, vec3f(1.0 / 3.0)));
    if view.has_scene_color != 0u {
        let scene = sample_scene_color(screen + offset);
        shaded += vec4f(scene.rgb * transmittance, scene.a * (1.0 - shaded.a));
    }
    let clip = view.world_to_clip * vec4f(point, 1.0);
    return LiquidOutput(saturate(clip.z / clip.w), min(shaded, vec4f(BRIGHTEST)));
}

fn shade_liquid_or_discard(input: LiquidVertex) -> LiquidOutput {
    let screen = get_viewport_pixel(input.clip);
    let liquid = load_smoothed_sample(vec2i(screen));
    if liquid.distance == 0.0 {
        discard;
    }
    return shade_liquid_sample(screen, liquid);
}

@fragment
fn shade_liquid_with_depth(input: LiquidVertex) -> LiquidOutput {
    return shade_liquid_or_discard(input);
}

@fragment
fn shade_liquid(input: LiquidVertex) -> @location(0) vec4f {
    return shade_liquid_or_discard(input).color;
}
