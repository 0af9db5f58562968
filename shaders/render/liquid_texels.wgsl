// The texels that the passes of a liquid exchange.

// The nearest droplet at a pixel, in `liquid_fronts`. A `distance` of 0 means that there is none.
struct DropletFront {
    distance: f32,
    radius: f32,
    // Four bytes: the square root of the normalized colour, and the turbidity.
    packed_color: u32,
    // A packed `LiquidFinish`.
    packed_finish: u32,
}

// Each member is from 0 to 1.
struct LiquidFinish {
    foam: f32,
    refraction: f32,
    reflection: f32,
    // The base 2 logarithm of the colour's largest channel, divided by 8.
    log_brightness: f32,
}

fn pack_droplet_front(front: DropletFront) -> vec4u {
    return vec4u(bitcast<u32>(front.distance), bitcast<u32>(front.radius), front.packed_color, front.packed_finish);
}

fn unpack_droplet_front(texel: vec4u) -> DropletFront {
    return DropletFront(bitcast<f32>(texel.x), bitcast<f32>(texel.y), texel.z, texel.w);
}

fn pack_liquid_finish(finish: LiquidFinish) -> u32 {
    return pack4x8unorm(vec4f(finish.foam, finish.refraction, finish.reflection, finish.log_brightness));
}

fn unpack_liquid_finish(word: u32) -> LiquidFinish {
    let channels = unpack4x8unorm(word);
    return LiquidFinish(channels.x, channels.y, channels.z, channels.w);
}
