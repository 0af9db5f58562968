//! The macros that declare shared structs and constants, and the reflection data that they produce.

use bytemuck::Pod;

use super::bindings::Resource;

/// An element of a buffer of type `array<vec4u>`.
pub type Vector = [u32; 4];

/// The Rust equivalents of WGSL types, so that a member's type is written once for both languages.
#[expect(non_camel_case_types)]
pub mod wgsl_types {
    pub type vec2f = glam::Vec2;
    pub type vec3f = glam::Vec3;
    pub type vec4f = glam::Vec4;
    pub type vec2u = glam::UVec2;
    pub type vec3u = glam::UVec3;
    pub type mat4x4f = glam::Mat4;
    pub type array<T, const N: usize> = [T; N];
}

/// A member of a shared struct. Members whose names start with `_padding` exist only in Rust.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub name: &'static str,
    /// Its WGSL type.
    pub type_name: &'static str,
    /// In bytes.
    pub offset: usize,
}

/// The layout of a shared struct.
#[derive(Clone, Copy, Debug)]
pub struct StructLayout {
    pub name: &'static str,
    /// Its WGSL declaration.
    pub wgsl: &'static str,
    /// In bytes.
    pub size: usize,
    pub members: &'static [Member],
    /// The untyped buffer in which it is stored. The linker generates accessors for such a struct.
    pub buffer: Option<Resource>,
}

/// A struct that Rust and WGSL share.
pub trait Record: Pod {
    const LAYOUT: StructLayout;
    const WORD_COUNT: u32 = (size_of::<Self>() / 4) as u32;
    const VECTOR_COUNT: u32 = (size_of::<Self>() / size_of::<Vector>()) as u32;

    /// Returns the record as elements of an `array<vec4u>`.
    fn as_vectors(&self) -> &[Vector] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    /// Reads the record at the start of `elements`.
    fn read<T: Pod>(elements: &[T]) -> Self {
        bytemuck::pod_read_unaligned(&bytemuck::cast_slice(elements)[..size_of::<Self>()])
    }
}

/// The value of a shared constant.
#[derive(Clone, Copy, Debug)]
#[expect(non_camel_case_types)]
pub enum ConstantValue {
    u32(u32),
    f32(f32),
}

/// A constant that Rust and WGSL share.
#[derive(Clone, Copy, Debug)]
pub struct Constant {
    pub name: &'static str,
    pub value: ConstantValue,
}

/// The declarations of one file of the ABI.
#[derive(Clone, Copy, Debug)]
pub struct Declarations {
    pub structs: &'static [StructLayout],
    pub constants: &'static [Constant],
}

/// Expands to the WGSL declaration of one member, or to nothing for padding.
macro_rules! wgsl_member {
    (_padding: $type:ty) => {
        ""
    };
    (_padding_2: $type:ty) => {
        ""
    };
    (_padding_3: $type:ty) => {
        ""
    };
    (_padding_4: $type:ty) => {
        ""
    };
    (_padding_5: $type:ty) => {
        ""
    };
    (_padding_6: $type:ty) => {
        ""
    };
    ($name:ident: $type:ty) => {
        concat!("    ", stringify!($name), ": ", stringify!($type), ",\n")
    };
}
pub(crate) use wgsl_member;

/// Declares constants and structs, and a constant named `$list` with their reflection data.
///
/// `struct Name in Buffer { … }` declares a record that is stored in an untyped buffer. No member of a
/// record in an `array<vec4u>` may cross a 16-byte boundary, unless it is a struct.
macro_rules! declare_shared {
    (
        $list:ident;
        constants { $($(#[$constant_doc:meta])* $constant:ident: $constant_type:ident = $value:expr;)* }
        $(
            $(#[$doc:meta])*
            struct $name:ident $(in $buffer:ident)? { $($(#[$member_doc:meta])* $member:ident: $type:ty,)* }
        )*
    ) => {
        $($(#[$constant_doc])* pub const $constant: $constant_type = $value;)*

        $(
            $(#[$doc])*
            #[repr(C)]
            #[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
            pub struct $name { $($(#[$member_doc])* pub $member: $type,)* }

            impl Default for $name {
                fn default() -> Self {
                    bytemuck::Zeroable::zeroed()
                }
            }

            impl $crate::program::abi::reflection::Record for $name {
                const LAYOUT: $crate::program::abi::reflection::StructLayout =
                    $crate::program::abi::reflection::StructLayout {
                        name: stringify!($name),
                        wgsl: concat!(
                            "struct ", stringify!($name), " {\n",
                            $($crate::program::abi::reflection::wgsl_member!($member: $type),)*
                            "}\n"
                        ),
                        size: size_of::<Self>(),
                        members: &[$($crate::program::abi::reflection::Member {
                            name: stringify!($member),
                            type_name: stringify!($type),
                            offset: std::mem::offset_of!(Self, $member),
                        },)*],
                        buffer: [$(Some($crate::program::abi::bindings::Resource::$buffer),)? None][0],
                    };
            }
        )*

        pub const $list: $crate::program::abi::reflection::Declarations =
            $crate::program::abi::reflection::Declarations {
                structs: &[$(<$name as $crate::program::abi::reflection::Record>::LAYOUT,)*],
                constants: &[$($crate::program::abi::reflection::Constant {
                    name: stringify!($constant),
                    value: $crate::program::abi::reflection::ConstantValue::$constant_type($constant),
                },)*],
            };
    };
}
pub(crate) use declare_shared;
