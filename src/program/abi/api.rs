//! Declarations that node files and hosts' shaders can use. Their names and members are released.

use super::reflection::declare_shared;
use super::reflection::wgsl_types::*;

declare_shared! {
    API_DECLARATIONS;
    constants {
        /// The lifetime of a particle that never dies, and the distance to what is not there.
        ENDLESS: f32 = 1e30;
        NO_BODY: u32 = u32::MAX;

        /// The kinds of `Form`, with the meaning of its `measures`. The radius.
        FORM_BALL: u32 = 1;
        /// The radius.
        FORM_DOME: u32 = 2;
        /// The half extents.
        FORM_BOX: u32 = 3;
        /// The normal.
        FORM_HALF_SPACE: u32 = 4;
        /// The X and Y of one end of its axis, and the radius.
        FORM_CAPSULE: u32 = 5;
        /// The base radius, half the height, and the top radius.
        FORM_FRUSTUM: u32 = 6;
        /// The radii along X and Z, in those components.
        FORM_DISC: u32 = 7;
        /// The major and minor radii.
        FORM_TORUS: u32 = 8;
        /// The outer and inner radii, and the fraction of a turn.
        FORM_RING: u32 = 9;
        /// The scale of `mesh`.
        FORM_TRIANGLES: u32 = 10;
        /// The scale of the convex hull of the layer's model.
        FORM_HULL: u32 = 11;
    }

    /// A uniform scale, then a rotation, then a translation.
    struct Pose {
        origin: vec3f,
        scale: f32,
        /// A unit quaternion.
        rotation: vec4f,
    }

    /// The camera and the target of one draw.
    struct View {
        world_to_clip: mat4x4f,
        right: vec4f,
        up: vec4f,
        forward: vec4f,
        /// `w` is 1 for a perspective camera, and 0 for an orthographic one.
        eye: vec4f,
        /// A depth d is (x d + y) / (z d + w) metres in front of the camera.
        depth_to_distance: vec4f,
        /// The direction towards the sun.
        sun_direction: vec4f,
        sun: vec4f,
        /// The ambient light from above.
        sky: vec4f,
        /// The ambient light from below.
        ground: vec4f,
        /// Horizontal and vertical, at a clip-space w of 1.
        pixels_per_metre: vec2f,
        /// The size of the viewport, in pixels.
        size: vec2u,
        /// 1 if nearer is smaller, -1 if nearer is larger, 0 with no depth test.
        depth_sign: f32,
        /// The number of splat tiles in a row.
        tiles_across: u32,
        has_scene_depth: u32,
        has_scene_color: u32,
        /// The top-left pixel of the viewport in the target.
        viewport_origin: vec2u,
        /// The size of the whole target, which the depth textures cover. `scene_color` covers the viewport.
        target_size: vec2u,
    }

    /// The one camera that the simulation can depend on.
    struct Observer {
        world_to_clip: mat4x4f,
        clip_to_world: mat4x4f,
        eye: vec3f,
        /// 0 with no camera, 1 with a camera, 2 with its depth texture too.
        sees: u32,
    }

    /// One of the host's colliders.
    struct GameSolid {
        /// Its position, with the kind of its `Form` in `w`, or 0 for none.
        place: vec4f,
        /// Its rotation.
        turn: vec4f,
        /// As in `Form`.
        measures: vec4f,
        velocity: vec4f,
    }

    /// The host's wind and colliders.
    struct Game {
        wind: vec3f,
        count: u32,
        solids: array<GameSolid, 32>,
    }

    /// A light with a range of 0 is off.
    struct PointLight in DrawLists {
        position: vec3f,
        range: f32,
        /// The colour of a white surface at a distance of 1 m.
        color: vec3f,
        /// The radius of the emitter, within which the light gets no brighter.
        radius: f32,
    }

    /// The particles' lights, followed by the host's.
    struct PointLights {
        /// The number of the particles' lights.
        count: u32,
        /// The number of all lights.
        with_hosts: u32,
        _padding: vec2u,
        all: array<PointLight, 64>,
    }
}
