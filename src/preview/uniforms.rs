//! The uniform structs of the shaders in `shaders/preview`. The linker generates their WGSL.

use crate::program::abi::reflection::declare_shared;
use crate::program::abi::reflection::wgsl_types::*;

declare_shared! {
    PREVIEW_DECLARATIONS;
    constants {}

    /// The camera and the linear RGB colours of `backdrop.wgsl`.
    struct BackdropParams {
        /// The ray through normalized device coordinates `(x, y)` is `forward + x * right + y * up`.
        right: vec3f,
        _padding: u32,
        up: vec3f,
        _padding_2: u32,
        forward: vec3f,
        near_distance: f32,
        eye: vec3f,
        target_distance: f32,
        zenith_color: vec3f,
        _padding_3: u32,
        horizon_color: vec3f,
        _padding_4: u32,
        ground_color: vec3f,
        _padding_5: u32,
        /// Added to `ground_color` on a grid line. Negative values darken the lines.
        grid_color: vec3f,
        _padding_6: u32,
    }

    /// The options of `composite.wgsl`. Each `u32` is 0 or 1.
    struct CompositeParams {
        overdraw_colors: array<vec4f, 5>,
        /// Enables both bloom and tone mapping.
        has_bloom: u32,
        has_dither: u32,
        is_transparent: u32,
        /// If 1, the red channel of the scene holds a fragment count.
        shows_overdraw: u32,
    }
}

#[cfg(test)]
mod tests {
    use wgpu::naga;

    use super::PREVIEW_DECLARATIONS;
    use crate::linker::link_host_shader;

    #[test]
    fn wgsl_layouts_match_rust_layouts() {
        let module = naga::front::wgsl::parse_str(&link_host_shader(&[], &PREVIEW_DECLARATIONS)).unwrap();
        for layout in PREVIEW_DECLARATIONS.structs {
            let (_, ty) =
                module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(layout.name)).unwrap();
            let naga::TypeInner::Struct { members, span } = &ty.inner else { panic!("{ty:?} is no struct") };
            let wgsl_offsets: Vec<_> = members.iter().map(|member| member.offset as usize).collect();
            let rust_members = layout.members.iter().filter(|member| !member.name.starts_with("_padding"));
            let rust_offsets: Vec<_> = rust_members.map(|member| member.offset).collect();
            assert_eq!((wgsl_offsets, *span as usize), (rust_offsets, layout.size), "{}", layout.name);
        }
    }
}
