//! Camera Volume
//!
//! Wraps particles into a box that follows the camera, so that a little rain or snow fills any
//! world. It depends on the view, and is off where there is none.
//!
//! @role update
//! @search wrap tile weather rain snow follow endless

struct CameraVolume {
    /// The particles to act on.
    particles: Live,
    /// The box. Along an axis of size 0, nothing wraps.
    /// @default Vec3(20, 20, 20)
    /// @unit m
    /// @slider 0 100
    /// @limits 0
    size: vec3f,
    /// From the camera to the middle of the box.
    /// @default Vec3(0, 0, 0)
    /// @unit m
    /// @slider -20 20
    offset: vec3f,
}

fn camera_volume(node: CameraVolume) {
    if observer.sees != 0u {
        let center_offset = point_from(layer_space, position) - observer.eye - node.offset;
        let wrap = round(center_offset / max(node.size, vec3f(1e-9))) * node.size;
        position -= vector_into(layer_space, wrap);
        was_moved |= any(wrap != vec3f());
    }
}
