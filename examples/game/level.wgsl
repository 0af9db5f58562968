// The level's boxes, lit by an ambient term and by the particles' point lights.

struct Level {
    world_to_clip: mat4x4f,
    // Two elements per box: center and size.
    boxes: array<vec4f, 8>,
}

@group(0) @binding(0) var<uniform> level: Level;
@group(0) @binding(1) var<uniform> lights: PointLights;

struct VertexOutput {
    @builtin(position) clip_position: vec4f,
    @location(0) world_position: vec3f,
}

// Generates a cube as a triangle strip of 14 vertices.
@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) index: u32) -> VertexOutput {
    let unit = vec3f((vec3u(0x287au, 0x02afu, 0x31e3u) >> vec3u(vertex_index)) & vec3u(1u)) - 0.5;
    let world_position = level.boxes[2u * index].xyz + unit * level.boxes[2u * index + 1u].xyz;
    return VertexOutput(level.world_to_clip * vec4f(world_position, 1.0), world_position);
}

@fragment
fn fragment(input: VertexOutput) -> @location(0) vec4f {
    let normal = normalize(cross(dpdy(input.world_position), dpdx(input.world_position)));
    var light = vec3f(0.1, 0.12, 0.18) * (0.6 + dot(normal, vec3f(0.25, 0.4, 0.1)));
    for (var index = 0u; index < lights.count; index++) {
        let source = lights.all[index];
        if source.range > 0.0 {
            light += light_reaching(source, input.world_position) * saturate(0.2 + dot(normal, normalize(source.position - input.world_position)));
        }
    }
    return vec4f(0.4 * light, 1.0);
}
