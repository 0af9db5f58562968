//! Game Wind
//!
//! Sweeps particles along with the wind that the game sets. In the editor the air is still.
//!
//! @role force
//! @search host world weather breeze global

struct GameWind {
    /// How firmly it holds a particle of 1 kg.
    /// @default Float(1)
    /// @unit kg/s
    /// @slider 0 10
    /// @limits 0
    grip: f32,
    /// The share of the game's wind that it feels.
    /// @default Float(1)
    /// @slider 0 2
    amount: f32,
}

fn game_wind(node: GameWind) -> Force {
    let damping = node.grip * per_mass();
    return accelerate(vector_into(layer_space, game.wind) * (node.amount * damping / time_scale), damping);
}
