//! Flock
//!
//! Steers particles as birds or fish steer: with their neighbours, towards them, and not into them.
//!
//! @shows radius speed
//! @role force
//! @search boids neighbours swarm school birds fish murmuration herd

struct Flock {
    /// How far a particle senses others.
    /// @default Float(1)
    /// @unit m
    /// @slider 0 3
    /// @limits 0
    /// @bounds sensing
    radius: f32,
    /// The speed that they like to keep.
    /// @default Float(3)
    /// @unit m/s
    /// @slider 0 20
    /// @limits 0
    speed: f32,
    /// How quickly they take up their neighbours' heading.
    /// @default Float(2)
    /// @unit /s
    /// @slider 0 10
    /// @limits 0
    alignment: f32,
    /// How hard they make for the middle of their neighbours.
    /// @default Float(3)
    /// @unit m/s²
    /// @slider 0 20
    /// @limits 0
    cohesion: f32,
    /// How hard they turn away from those in their personal space.
    /// @default Float(12)
    /// @unit m/s²
    /// @slider 0 50
    /// @limits 0
    separation: f32,
    /// How near they let others come.
    /// @default Float(0.35)
    /// @unit m
    /// @slider 0 2
    /// @limits 0
    personal_space: f32,
}

fn flock(node: Flock) -> Force {
    let search_radius = max(node.radius * pose.scale, 1e-9);
    var weight_sum = 1e-6;
    var offset_sum = vec3f();
    var velocity_sum = vec3f();
    var separation = vec3f();
    search_within(search_radius);
    while next_neighbour() {
        let weight = 1.0 - neighbour.distance / search_radius;
        weight_sum += weight;
        offset_sum += neighbour.offset * weight;
        velocity_sum += neighbour.velocity * weight;
        let relative_distance = saturate(neighbour.distance / max(node.personal_space * pose.scale, 1e-9));
        separation -= towards_neighbour() * ((1.0 - relative_distance) / (0.01 + 4.0 * relative_distance * relative_distance));
    }
    let steering = offset_sum * (node.cohesion / (weight_sum * search_radius)) + separation * (node.separation / max(length(separation), 1.0));
    // Alignment and cruise speed are expressed as damping, which is unconditionally stable.
    let alignment_rate = node.alignment * saturate(weight_sum);
    let cruise_velocity = direction_or(velocity, random_direction(0x2545f491u)) * node.speed * pose.scale;
    return accelerate(steering * pose.scale + velocity_sum * (alignment_rate / weight_sum) + 2.0 * cruise_velocity, alignment_rate + 2.0);
}
