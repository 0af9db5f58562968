//! Generates random effects, and simulates their births and deaths one particle at a time.

use fastrand::Rng;

use crate::program::test_support::ProgramBuilder;
use crate::program::{EventTrigger, Program, SpawnSource, Spawner};

/// In host seconds. Later births are not simulated.
const SIMULATED_DURATION: f64 = 10.0;

/// Times are in the seconds of the effect's clock. A `duration` or a `count` of 0 is unlimited.
#[derive(Clone, Copy, Debug)]
pub enum TestSource {
    Stream { start: f32, rate: f32, duration: f32 },
    Bursts { start: f32, size: u32, count: u32, interval: f32 },
    ParentBirth { parent: usize, count: u32 },
    ParentDeath { parent: usize, count: u32 },
}

#[derive(Clone, Debug)]
pub struct TestLayer {
    pub sources: Vec<TestSource>,
    pub min_lifetime: f32,
    pub max_lifetime: f32,
}

#[derive(Clone, Debug)]
pub struct TestEffect {
    step_rate: u32,
    time_scale: f32,
    loop_steps: u32,
    /// If present, it spawns instances of a sub-system that contains `layers`.
    subsystem_source: Option<TestSource>,
    pub layers: Vec<TestLayer>,
}

/// The birth and death of a particle, in host seconds.
pub type Life = (f64, f64);

fn generate_spawner(random: &mut Rng, max_rate: f32, max_size: u32) -> TestSource {
    let mut generate_time = |max: f32| if random.bool() { 0.0 } else { random.f32() * max };
    let (start, duration, interval) = (generate_time(2.0), generate_time(3.0), generate_time(1.0));
    if random.bool() {
        TestSource::Stream { start, rate: random.f32() * max_rate, duration }
    } else {
        // Unlimited bursts need an interval, to keep the particle count small.
        TestSource::Bursts {
            start,
            size: random.u32(..=max_size),
            count: random.u32(u32::from(interval < 0.3)..4),
            interval,
        }
    }
}

impl TestEffect {
    pub fn generate(random: &mut Rng) -> Self {
        let subsystem_source = (random.u8(..4) == 0).then(|| generate_spawner(random, 1.0, 2));
        let mut layers = Vec::new();
        for index in 0..random.usize(1..=3) {
            let sources =
                (0..random.usize(1..=2)).map(|_| match random.u8(..if index == 0 { 1 } else { 3 }) {
                    0 => generate_spawner(random, 30.0, 10),
                    1 => TestSource::ParentBirth { parent: random.usize(..index), count: random.u32(..3) },
                    _ => TestSource::ParentDeath { parent: random.usize(..index), count: random.u32(..3) },
                });
            let (sources, min_lifetime) = (sources.collect(), random.f32() * 2.0);
            let max_lifetime = min_lifetime + if random.bool() { 0.0 } else { random.f32() };
            layers.push(TestLayer { sources, min_lifetime, max_lifetime });
        }
        Self {
            step_rate: [10, 30, 60][random.usize(..3)],
            time_scale: [0.5, 1.0, 2.0][random.usize(..3)],
            loop_steps: if random.u8(..3) == 0 && subsystem_source.is_none() {
                random.u32(10..200)
            } else {
                0
            },
            subsystem_source,
            layers,
        }
    }

    /// Returns the index in the program of the first of `layers`.
    pub fn first_layer_index(&self) -> usize {
        self.subsystem_source.is_some().into()
    }

    pub fn build_program(&self) -> Program {
        let mut builder = ProgramBuilder::new();
        builder.program.step_rate = self.step_rate;
        if let Some(source) = self.subsystem_source {
            let source = self.convert_source(&mut builder, source);
            let layer = builder.add_layer(vec![source], 0.0);
            builder.scope = builder.convert_to_subsystem(layer);
        }
        for scope in &mut builder.program.scopes {
            (scope.time_scale, scope.loop_steps) = (self.time_scale, self.loop_steps);
        }
        for layer in &self.layers {
            let sources =
                layer.sources.iter().map(|&source| self.convert_source(&mut builder, source)).collect();
            builder.add_layer(sources, (layer.min_lifetime, layer.max_lifetime));
        }
        builder.build()
    }

    fn convert_source(&self, builder: &mut ProgramBuilder, source: TestSource) -> SpawnSource {
        let (parent, trigger, count) = match source {
            TestSource::Stream { start, rate, duration } => {
                let [start_time, rate, duration] =
                    [start, rate, duration].map(|value| builder.add_range(value));
                return SpawnSource::Scheduled(Spawner {
                    start_time,
                    rate,
                    duration,
                    ..builder.create_spawner()
                });
            }
            TestSource::Bursts { start, size, count, interval } => {
                let [start_time, burst_size, burst_count, burst_interval] =
                    [start, size as f32, count as f32, interval].map(|value| builder.add_range(value));
                let base = builder.create_spawner();
                return SpawnSource::Scheduled(Spawner {
                    start_time,
                    burst_size,
                    burst_count,
                    burst_interval,
                    ..base
                });
            }
            TestSource::ParentBirth { parent, count } => (parent, EventTrigger::Birth, count),
            TestSource::ParentDeath { parent, count } => (parent, EventTrigger::Death, count),
        };
        let queue = builder.add_particle_queue(self.first_layer_index() + parent, trigger);
        SpawnSource::Events { queue, births_per_event: builder.add_range(count as f32) }
    }

    /// Returns the host times of the births of a stream or of bursts whose clock starts at `clock_start`.
    fn list_scheduled_births(&self, source: TestSource, clock_start: f64) -> Vec<f64> {
        let (step, to_host_time) =
            (1.0 / f64::from(self.step_rate), |time: f32| f64::from(time / self.time_scale));
        let mut period = if self.loop_steps == 0 { f64::INFINITY } else { f64::from(self.loop_steps) * step };
        let (first_time, interval, end_time, count, size) = match source {
            TestSource::Stream { start, rate, duration } => {
                // A stream with no start and no duration continues across loops.
                if start + duration == 0.0 {
                    period = f64::INFINITY;
                }
                let interval = 1.0 / f64::from(rate * self.time_scale);
                let end_time = if duration == 0.0 {
                    f64::INFINITY
                } else {
                    to_host_time(start) + to_host_time(duration)
                };
                (to_host_time(start) + interval, interval, end_time, u32::MAX, 1)
            }
            TestSource::Bursts { start, size, count, interval } => {
                let count = if count == 0 { u32::MAX } else { count };
                (to_host_time(start), to_host_time(interval).max(step), f64::INFINITY, count, size as usize)
            }
            TestSource::ParentBirth { .. } | TestSource::ParentDeath { .. } => unreachable!("not scheduled"),
        };
        let (mut births, mut loop_start) = (Vec::new(), clock_start);
        while loop_start < SIMULATED_DURATION {
            let end_time = end_time.min(period).min(SIMULATED_DURATION - loop_start);
            let times = (0..count)
                .map(|index| first_time + f64::from(index) * interval)
                .take_while(|&time| time < end_time);
            births.extend(times.flat_map(|time| std::iter::repeat_n(loop_start + time, size)));
            loop_start += period;
        }
        births
    }

    /// Returns the lives of the particles of each of `layers`.
    pub fn simulate(&self, random: &mut Rng) -> Vec<Vec<Life>> {
        let clock_starts =
            self.subsystem_source.map_or(vec![0.0], |source| self.list_scheduled_births(source, 0.0));
        let mut lives: Vec<Vec<Life>> = Vec::new();
        for layer in &self.layers {
            let mut births = Vec::new();
            for &source in &layer.sources {
                match source {
                    TestSource::ParentBirth { parent, count } => {
                        births.extend(lives[parent].iter().flat_map(|life| (0..count).map(|_| life.0)));
                    }
                    TestSource::ParentDeath { parent, count } => {
                        births.extend(lives[parent].iter().flat_map(|life| (0..count).map(|_| life.1)));
                    }
                    _ => births.extend(
                        clock_starts.iter().flat_map(|&start| self.list_scheduled_births(source, start)),
                    ),
                }
            }
            // Lifetimes that shorten over time make deaths coincide, which is the worst case for children.
            let (min, max) = (
                f64::from(layer.min_lifetime / self.time_scale),
                f64::from(layer.max_lifetime / self.time_scale),
            );
            let common_death = random.f64() * SIMULATED_DURATION;
            lives.push(
                births
                    .into_iter()
                    .map(|birth| (birth, common_death.clamp(birth + min, birth + max)))
                    .collect(),
            );
        }
        lives
    }

    /// Returns the peak number of occupied slots. A slot is occupied in the steps of its birth and its death.
    pub fn count_peak_slots(&self, lives: impl IntoIterator<Item = Life>) -> u64 {
        let mut changes = Vec::<i64>::new();
        for (birth, death) in lives {
            let [first_step, last_step] =
                [birth, death].map(|time| (time * f64::from(self.step_rate)).ceil() as usize);
            changes.resize(changes.len().max(last_step + 2), 0);
            changes[first_step] += 1;
            changes[last_step + 1] -= 1;
        }
        let (mut count, mut peak) = (0, 0);
        for change in changes {
            count += change;
            peak = peak.max(count);
        }
        peak as u64
    }
}
