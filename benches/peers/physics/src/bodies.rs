use rapier3d::prelude::*;

pub fn run(count: u32, frames: u32) {
    let (mut world, mut rng) = (PhysicsWorld::new(), fastrand::Rng::with_seed(1));
    world.insert_collider(ColliderBuilder::new(SharedShape::halfspace(Vector::Y)), None);
    for id in 0..count {
        let cell = [id % 10 + id / 2000 * 14, id / 100 % 20 + 1, id / 10 % 10];
        let body = RigidBodyBuilder::dynamic()
            .translation(0.36 * Vector::from(cell.map(|index| index as f32)))
            .rotation(Vector::from([(); 3].map(|()| 6.0 * rng.f32() - 3.0)))
            .angular_damping(0.5);
        world.insert(body, ColliderBuilder::cuboid(0.1, 0.1, 0.1).mass(1.0));
    }
    println!(r#"{{"live":{count},"net_ms":{}}}"#, crate::time_frames(frames, || world.step()));
}
