//! The benchmarks, and the command-line arguments that run each one on faisca and on its peer.

#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    Fountain,
    Simulation,
    Swarm { instance_count: u32 },
    DistinctEffects { effect_count: u32 },
    Fireworks,
    Ribbons,
    Smoke,
    DamBreak,
    Bodies,
}

#[derive(Clone, Copy)]
pub struct Benchmark {
    pub scene: Scene,
    pub particle_count: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Peer {
    Hanabi,
    Salva,
    Rapier,
}

/// Returns all benchmarks. A software adapter gets lower particle counts.
pub fn list_benchmarks(is_software: bool) -> Vec<Benchmark> {
    use Scene::*;
    let scenes = if is_software {
        vec![
            (Fountain, 10_000),
            (Fountain, 100_000),
            (Simulation, 1_000_000),
            (Swarm { instance_count: 1000 }, 100_000),
            (DistinctEffects { effect_count: 100 }, 100_000),
            (Fireworks, 100_000),
            (Ribbons, 10_000),
            (Smoke, 10_000),
        ]
    } else {
        vec![
            (Fountain, 10_000),
            (Fountain, 1_000_000),
            (Fountain, 16_000_000),
            (Simulation, 1_000_000),
            (Simulation, 16_000_000),
            (Swarm { instance_count: 1000 }, 1_000_000),
            (Swarm { instance_count: 10_000 }, 1_000_000),
            (DistinctEffects { effect_count: 100 }, 100_000),
            (Fireworks, 1_000_000),
            (Ribbons, 100_000),
            (Smoke, 100_000),
        ]
    };
    let all = scenes.into_iter().chain([(DamBreak, 20_328), (Bodies, 2000)]);
    all.map(|(scene, particle_count)| Benchmark { scene, particle_count }).collect()
}

impl Benchmark {
    pub fn title(self) -> String {
        let name = match self.scene {
            Scene::Fountain => "fountain".into(),
            Scene::Simulation => "fountain, not drawn".into(),
            Scene::Swarm { instance_count } => format!("swarm of {instance_count}"),
            Scene::DistinctEffects { effect_count } => format!("{effect_count} effects"),
            Scene::Fireworks => "fireworks".into(),
            Scene::Ribbons => "ribbons".into(),
            Scene::Smoke => "smoke".into(),
            Scene::DamBreak => "dam break".into(),
            Scene::Bodies => "bodies".into(),
        };
        match self.particle_count {
            count @ 1_000_000.. => format!("{name}, {} M", count / 1_000_000),
            count => format!("{name}, {} k", count / 1000),
        }
    }

    pub fn peer(self) -> Peer {
        match self.scene {
            Scene::DamBreak => Peer::Salva,
            Scene::Bodies => Peer::Rapier,
            _ => Peer::Hanabi,
        }
    }

    pub fn instance_count(self) -> u32 {
        match self.scene {
            Scene::Swarm { instance_count: count } | Scene::DistinctEffects { effect_count: count } => count,
            _ => 1,
        }
    }

    pub fn frame_count(self) -> u32 {
        if self.scene == Scene::Bodies { 100 } else { 40 }
    }

    /// Returns the name of a preset in `benches/scenes`, and the options for `faisca bench`.
    pub fn faisca_arguments(self) -> (&'static str, String) {
        let (count, instance_count) = (self.particle_count, self.instance_count());
        let rate = format!("--set rate={} --instances {instance_count}", count / instance_count / 2);
        match self.scene {
            Scene::Fountain | Scene::Swarm { .. } => ("fountain", rate),
            Scene::Simulation => ("fountain", rate + " --no-draw"),
            Scene::DistinctEffects { .. } => ("fountain", rate + " --separate"),
            Scene::Fireworks => ("fireworks", format!("--set rate={}", count / 200)),
            Scene::Ribbons => ("ribbons", format!("--set heads={}", count / 100)),
            Scene::Smoke => ("smoke", rate),
            Scene::DamBreak => ("dam_break", "--no-draw".into()),
            Scene::Bodies => ("bodies", format!("--set count={count} --no-draw")),
        }
    }

    pub fn peer_arguments(self) -> String {
        let (count, frames) = (self.particle_count, self.frame_count());
        // A Hanabi instance holds at most 4 M particles. Its ribbons are fastest at 1,000 points per instance.
        let (workload, instance_count) = match self.scene {
            Scene::Fountain => ("fountain", count.div_ceil(4_000_000)),
            Scene::Simulation => ("fountain --no-draw", count.div_ceil(4_000_000)),
            Scene::Swarm { instance_count } => ("swarm", instance_count),
            Scene::DistinctEffects { effect_count } => ("swarm --distinct", effect_count),
            Scene::Ribbons => ("ribbons", count / 1000),
            Scene::Smoke => ("smoke", 1),
            Scene::Fireworks => {
                return format!("fireworks --particles {count} --frames {frames} --warmup 240");
            }
            // With fewer than 2 substeps, most of salva's particles tunnel through the walls.
            Scene::DamBreak => return format!("salva 2 {frames}"),
            Scene::Bodies => return format!("rapier {count} {frames}"),
        };
        format!("{workload} --particles {count} --instances {instance_count} --frames {frames} --warmup 180")
    }
}
