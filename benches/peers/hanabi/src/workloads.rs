//! The scenes of `benches/scenes`, as Hanabi effects.

use bevy::prelude::*;
use bevy_hanabi::{self as hanabi, prelude::*};

use crate::options::{Options, Workload};

const MEAN_LIFETIME: f32 = 2.0;
const DRAG: f32 = 0.2;
const SPARKS_PER_ROCKET: u32 = 100;
const SEGMENTS_PER_RIBBON: u32 = 100;
const RIBBON_STACK_HEIGHT: f32 = 7.0;

/// Hanabi keeps 256 spawn events per child effect per frame, so a pair can
/// burst two rockets in a frame and no more.
const MAX_ROCKETS_PER_SECOND_PER_PAIR: f32 = 119.5;

/// Two alive-list entries and one dead-list entry accompany every particle.
const INDEX_BYTES: u32 = 12;

pub struct Scene {
    pub effects: Vec<Entity>,
    pub bytes_per_particle: u32,
}

pub fn spawn(world: &mut World, options: &Options) -> Scene {
    let mut scene = Builder { world, effects: Vec::new(), bytes_per_particle: 0 };
    let total = options.particles as f32;
    match options.workload {
        Workload::Fountain | Workload::Smoke => {
            let count = options.instances.unwrap_or(1);
            let look = match options.workload {
                Workload::Smoke => Look::Smoke,
                _ => Look::Sparks { tint: 0.0 },
            };
            let asset = scene.asset(fountain(total / count as f32, 1.0, 0.0, look));
            for _ in 0..count {
                scene.instance(&asset, Vec3::ZERO);
            }
        }
        Workload::Swarm => {
            let count = options.instances.unwrap_or(1000);
            let columns = (count as f32 * 1.8).sqrt().ceil() as u32;
            let cell = 18.0 / columns as f32;
            let make = |perturbation| {
                let look = Look::Sparks { tint: perturbation };
                fountain(total / count as f32, cell / 12.0, perturbation, look)
            };
            let mut asset = scene.asset(make(0.0));
            for i in 0..count {
                if options.distinct && i > 0 {
                    asset = scene.asset(make(0.01 * i as f32 / count as f32));
                }
                let x = ((i % columns) as f32 + 0.5) * cell - 9.0;
                let y = ((i / columns) as f32 + 0.5) * cell - 1.0;
                scene.instance(&asset, Vec3::new(x, y, 0.0));
            }
        }
        Workload::Fireworks => {
            let rate = total / MEAN_LIFETIME / SPARKS_PER_ROCKET as f32;
            let needed = (rate / MAX_ROCKETS_PER_SECOND_PER_PAIR).ceil() as u32;
            let pairs = options.instances.unwrap_or(needed);
            for _ in 0..pairs {
                // Event buffers are bound per asset slab, so pairs cannot
                // share assets. They do share shaders and pipelines.
                let parent = scene.asset(rockets(rate / pairs as f32));
                let child = scene.asset(sparks(total / pairs as f32));
                let parent = scene.instance(&parent, Vec3::ZERO);
                let child = scene.instance(&child, Vec3::ZERO);
                scene.world.entity_mut(child).insert(EffectParent::new(parent));
            }
        }
        Workload::Ribbons => {
            let count = options.instances.unwrap_or(1);
            let ribbons_per_instance = (options.particles / SEGMENTS_PER_RIBBON / count).max(1);
            let band = RIBBON_STACK_HEIGHT / count as f32;
            let asset = scene.asset(ribbons(ribbons_per_instance, band));
            for i in 0..count {
                scene.instance(&asset, Vec3::Y * (0.5 + band * i as f32));
            }
        }
    }
    Scene { effects: scene.effects, bytes_per_particle: scene.bytes_per_particle }
}

struct Builder<'w> {
    world: &'w mut World,
    effects: Vec<Entity>,
    bytes_per_particle: u32,
}

impl Builder<'_> {
    fn asset(&mut self, asset: EffectAsset) -> Handle<EffectAsset> {
        self.bytes_per_particle = asset.particle_layout().min_binding_size32().get() + INDEX_BYTES;
        self.world
            .resource_mut::<Assets<EffectAsset>>()
            .add(asset.with_simulation_condition(SimulationCondition::Always))
    }

    fn instance(&mut self, asset: &Handle<EffectAsset>, position: Vec3) -> Entity {
        let effect = ParticleEffect { handle: asset.clone(), prng_seed: Some(self.effects.len() as u32 + 1) };
        let entity = self.world.spawn((effect, Transform::from_translation(position))).id();
        self.effects.push(entity);
        entity
    }
}

#[derive(Clone, Copy)]
enum Look {
    Sparks { tint: f32 },
    Smoke,
}

impl Look {
    /// Colour and size are functions of age in the vertex shader, so they add
    /// nothing to the stored particle.
    fn apply(self, asset: EffectAsset) -> EffectAsset {
        let (blend, sizes, colours) = match self {
            Self::Sparks { tint } => (
                hanabi::AlphaMode::Add,
                [0.02, 0.01],
                [[1.0, 0.9, 0.5 + tint, 1.0], [1.0, 0.4, 0.1, 0.8], [0.4, 0.05, 0.02, 0.0]],
            ),
            Self::Smoke => (
                hanabi::AlphaMode::Blend,
                [0.3, 0.3],
                [[0.9, 0.9, 0.9, 0.3], [0.4, 0.4, 0.5, 0.2], [0.1, 0.1, 0.1, 0.0]],
            ),
        };
        let keys = [0.0, 0.5, 1.0].into_iter().zip(colours.map(Vec4::from));
        asset
            .with_alpha_mode(blend)
            .render(OrientModifier::new(OrientMode::ParallelCameraDepthPlane))
            .render(ColorOverLifetimeModifier::new(hanabi::Gradient::from_keys(keys)))
            .render(SizeOverLifetimeModifier {
                gradient: hanabi::Gradient::linear(Vec3::splat(sizes[0]), Vec3::splat(sizes[1])),
                screen_space_size: false,
            })
    }
}

/// Returns a capacity with a margin for a particle count that fluctuates around `alive`.
fn capacity(alive: f32) -> u32 {
    (alive * 1.01 + alive.sqrt()) as u32 + 4
}

fn set(attribute: Attribute, value: WriterExpr) -> SetAttributeModifier {
    SetAttributeModifier::new(attribute, value.expr())
}

fn ball(w: &ExprWriter, radius: f32) -> SetPositionSphereModifier {
    SetPositionSphereModifier {
        center: w.lit(Vec3::ZERO).expr(),
        radius: w.lit(radius).expr(),
        dimension: ShapeDimension::Volume,
    }
}

/// A particle launched upwards at `lift` m/s, ±3 m/s on each axis,
/// that then falls under gravity and drag. `scale` shrinks the trajectory.
struct Ballistic {
    lift: f32,
    lifetime: (f32, f32),
    drag: f32,
    scale: f32,
}

impl Ballistic {
    const FOUNTAIN: Self = Self { lift: 10.0, lifetime: (1.5, 2.5), drag: DRAG, scale: 1.0 };

    fn build(self, w: ExprWriter, alive: f32, spawner: SpawnerSettings) -> EffectAsset {
        let bound = |sign: f32| w.lit((Vec3::Y * self.lift + 3.0 * sign) * self.scale);
        let velocity = set(Attribute::VELOCITY, bound(-1.0).uniform(bound(1.0)));
        let lifetime = w.lit(self.lifetime.0).uniform(w.lit(self.lifetime.1));
        let lifetime = set(Attribute::LIFETIME, lifetime);
        let age = set(Attribute::AGE, w.lit(0.0));
        let gravity = AccelModifier::new(w.lit(Vec3::Y * -9.81 * self.scale).expr());
        let drag = LinearDragModifier::new(w.lit(self.drag).expr());
        EffectAsset::new(capacity(alive), spawner, w.finish())
            .init(velocity)
            .init(lifetime)
            .init(age)
            .update(gravity)
            .update(drag)
    }
}

/// A non-zero `perturbation` alters constants just enough to give the asset its own
/// shaders.
fn fountain(alive: f32, scale: f32, perturbation: f32, look: Look) -> EffectAsset {
    let w = ExprWriter::new();
    let position = ball(&w, 0.25 * scale);
    let motion =
        Ballistic { lift: 10.0 + perturbation, drag: DRAG + perturbation, scale, ..Ballistic::FOUNTAIN };
    let spawner = SpawnerSettings::rate((alive / MEAN_LIFETIME).into());
    look.apply(motion.build(w, alive, spawner).init(position))
}

fn rockets(rate: f32) -> EffectAsset {
    let w = ExprWriter::new();
    let position = ball(&w, 0.25);
    let burst = EmitSpawnEventModifier {
        condition: EventEmitCondition::OnDie,
        count: w.lit(SPARKS_PER_ROCKET).expr(),
        child_index: 0,
    };
    let motion = Ballistic { lifetime: (1.0, 1.0), ..Ballistic::FOUNTAIN };
    let asset = motion.build(w, rate, SpawnerSettings::rate(rate.into()));
    Look::Sparks { tint: 0.0 }.apply(asset.init(position).update(burst))
}

fn sparks(alive: f32) -> EffectAsset {
    let motion = Ballistic { lift: 0.0, ..Ballistic::FOUNTAIN };
    // Sparks spawn in whole bursts, so add capacity for two more bursts.
    let max_alive = alive + 2.0 * SPARKS_PER_ROCKET as f32;
    let asset = motion.build(ExprWriter::new(), max_alive, SpawnerSettings::default());
    Look::Sparks { tint: 0.0 }.apply(asset.init(InheritAttributeModifier::new(Attribute::POSITION)))
}

/// `count` heads circle the Y axis, stacked over `height` metres, and each
/// leaves one motionless particle behind per frame.
fn ribbons(count: u32, height: f32) -> EffectAsset {
    let w = ExprWriter::new();
    let id = w.attr(Attribute::PARTICLE_COUNTER).rem(w.lit(count));
    let index = id.clone().cast(ScalarType::Float);
    let angle = w.time() * w.lit(2.0) + index.clone() * w.lit(2.4);
    let radius = w.lit(2.0) + (index.clone() * w.lit(0.618)).fract() * w.lit(2.0);
    let x = angle.clone().cos() * radius.clone();
    let z = angle.sin() * radius;
    let y = index * w.lit(height / count as f32);

    let position = set(Attribute::POSITION, x.vec3(y, z));
    let ribbon = set(Attribute::RIBBON_ID, id);
    let age = set(Attribute::AGE, w.lit(0.0));
    let lifetime = set(Attribute::LIFETIME, w.lit((SEGMENTS_PER_RIBBON as f32 + 0.5) / 60.0));

    let spawner = SpawnerSettings::rate((count as f32 * 60.0).into());
    let asset = EffectAsset::new(count * (SEGMENTS_PER_RIBBON + 2), spawner, w.finish())
        .with_motion_integration(MotionIntegration::None)
        .init(position)
        .init(ribbon)
        .init(age)
        .init(lifetime);
    Look::Sparks { tint: 0.0 }.apply(asset)
}
