//! Generates the WGSL declarations of the ABI's constants, structs and bindings, and of billboard varyings.

use crate::program::abi::bindings::{Binding, BindingKind};
use crate::program::abi::reflection::{ConstantValue, Declarations};

pub fn generate_declarations(declarations: &Declarations) -> String {
    let constants = declarations.constants.iter().map(|constant| match constant.value {
        ConstantValue::u32(value) => format!("const {} = {value}u;\n", constant.name),
        // With no suffix it is an abstract float, so constant expressions are evaluated in double precision.
        ConstantValue::f32(value) => format!("const {} = {value:?};\n", constant.name),
    });
    constants.chain(declarations.structs.iter().map(|layout| layout.wgsl.to_owned())).collect()
}

pub fn generate_binding(group_index: u32, binding: Binding) -> String {
    let (address_space, type_name) = match binding.kind {
        BindingKind::Uniform(type_name) => ("<uniform>", type_name.to_owned()),
        BindingKind::ReadOnly(element) => ("<storage>", format!("array<{element}>")),
        BindingKind::ReadWrite(element) => ("<storage, read_write>", format!("array<{element}>")),
        BindingKind::FilterableTexture | BindingKind::UnfilterableTexture => ("", "texture_2d<f32>".into()),
        BindingKind::IntegerTexture => ("", "texture_2d<u32>".into()),
        BindingKind::Sampler => ("", "sampler".into()),
    };
    let (number, name) = (binding.resource as u32, binding.name);
    format!("@group({group_index}) @binding({number}) var{address_space} {name}: {type_name};\n")
}

/// The number of varyings of a billboard with no materials.
const QUAD_VARYING_COUNT: usize = 4;

/// Each varying of a `Quad`: its value, and the statements that unpack it from `$`. Only materials use the last.
const QUAD_VARYINGS: [(&str, &str); QUAD_VARYING_COUNT + 1] = [
    ("quad.bounds", "quad.bounds = $;"),
    ("quad.tint", "quad.tint = $;"),
    ("vec4f(quad.roll, quad.size)", "quad.roll = $.xy; quad.size = $.zw;"),
    ("vec4f(pack_flipbook_frames(quad.frames), 0.0)", "quad.frames = unpack_flipbook_frames($.xyz);"),
    ("vec4f(quad.center, quad.metres_per_pixel)", "quad.center = $.xyz; quad.metres_per_pixel = $.w;"),
];

/// Generates `VertexOutput`, `pack_varyings` and `unpack_varyings`. Each varying costs time, so a billboard gets
/// only those that it needs: `material_varyings` is `None` if it has no materials.
pub fn generate_billboard_varyings(material_varyings: Option<u32>) -> String {
    let of_quad = QUAD_VARYINGS.iter().take(QUAD_VARYING_COUNT + usize::from(material_varyings.is_some()));
    let of_materials = (0..material_varyings.unwrap_or(0))
        .map(|index| (format!("material_varyings[{index}]"), format!("material_varyings[{index}] = $;")));
    let varyings = of_quad.map(|&(value, unpack)| (value.to_owned(), unpack.to_owned())).chain(of_materials);
    let (mut members, mut values, mut statements) = (String::new(), String::new(), String::new());
    for (index, (value, unpack)) in varyings.enumerate() {
        members += &format!("    @location({index}) @interpolate(flat, either) v{index}: vec4f,\n");
        values += &format!(", {value}");
        statements += &format!("    {}\n", unpack.replace('$', &format!("input.v{index}")));
    }
    format!(
        "struct VertexOutput {{\n    @builtin(position) clip: vec4f,\n{members}}}\n\
         fn pack_varyings(clip: vec4f, quad: Quad) -> VertexOutput {{\n    return VertexOutput(clip{values});\n}}\n\
         fn unpack_varyings(input: VertexOutput) -> Quad {{\n    var quad: Quad;\n{statements}    return quad;\n}}\n"
    )
}
