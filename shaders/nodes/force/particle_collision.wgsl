//! Particle Collision
//!
//! Makes the particles of a layer bounce off each other, as balls as wide as their size. Deep piles
//! are soft: for those, use Rigid Bodies.
//!
//! @shows restitution
//! @fresh restitution Float(0.4)
//! @role force
//! @flows
//! @search neighbours self collide balls sand grains bounce

struct ParticleCollision {
    /// The share of their closing speed that two keep in a bounce.
    /// @default Float(0)
    /// @slider 0 1
    /// @limits 0 1
    restitution: f32,
    /// How much they grip each other.
    /// @default Float(0.2)
    /// @slider 0 1
    /// @limits 0
    friction: f32,
}

// Both particles of a pair read the state at the start of the step, so their impulses are equal and opposite.
// Penetration is resolved through `Force.flow`, which adds no kinetic energy.
fn particle_collision(node: ParticleCollision) -> Force {
    var velocity_change = vec3f();
    var separation_velocity = vec3f();
    var weight_sums = vec2f();
    search_within(2.0 * size * pose.scale);
    while next_neighbour() {
        let normal = towards_neighbour();
        let relative_velocity = searcher_velocity - neighbour.velocity;
        let approach_speed = dot(relative_velocity, normal);
        // The gap, expressed as the speed that closes it in one step.
        let gap_speed = (neighbour.distance - 0.5 * (size * pose.scale + neighbour.size)) * step_rate;
        var weight = max(neighbour.mass, 1e-6) / (max(mass, 1e-6) + max(neighbour.mass, 1e-6));
        let is_resting = abs(approach_speed) < 0.6 * pose.scale;
        if is_resting {
            // Weight the correction towards the upper particle; otherwise a pile compresses under gravity.
            weight = saturate(weight - 2.0 * normal.y);
        }
        if approach_speed > max(gap_speed, 0.0) {
            let is_impact = !is_resting && node.restitution > 0.0;
            let normal_impulse = select(approach_speed - max(gap_speed, 0.0), approach_speed * (1.0 + node.restitution), is_impact);
            let tangent_velocity = relative_velocity - normal * approach_speed;
            velocity_change -= (normal * normal_impulse + tangent_velocity * min(node.friction * normal_impulse / max(length(tangent_velocity), 1e-9), 0.5)) * weight;
            weight_sums.x += weight;
        }
        if gap_speed < 0.0 {
            separation_velocity += normal * (gap_speed * weight);
            weight_sums.y += weight;
        }
    }
    let divisors = max(0.4 * weight_sums, vec2f(1.0));
    return Force(velocity_change * (step_rate / divisors.x), 0.0, separation_velocity / divisors.y, 0.0);
}
