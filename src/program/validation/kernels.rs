//! Checks that effect code cannot change the size or the set of the bindings that the linker declares.
//!
//! wgpu compares buffer sizes with a shader only at dispatch or draw time, where an error panics the host.

use super::error::{Expected, Validation, ValidationError, check_count, check_equal};
use crate::program::effect::Program;
use crate::program::kernel::{Kernel, KernelId};
use crate::program::wgsl_tokens::Tokens;

/// The number of vectors in the largest uniform buffer that every device supports.
const MAX_VALUES: usize = 4096;
/// In bytes. Twice the compiler's limit, since migration from version 1 adds code.
const MAX_CODE_LENGTH: usize = 4 << 20;

pub fn validate_kernels(program: &Program) -> Validation {
    program.kernel_ids().try_for_each(|id| {
        validate_kernel(program.kernel(id)).map_err(|error| match id {
            KernelId::Schedule => error.in_field("schedule"),
            KernelId::Step(layer) => error.in_field("step").in_element("layers", layer),
            KernelId::Inspect(layer) => error.in_field("contents.inspect").in_element("layers", layer),
            KernelId::Renderer(renderer) => error.in_field("kernel").in_element("renderers", renderer),
        })
    })
}

fn validate_kernel(kernel: &Kernel) -> Validation {
    check_count("code.len()", kernel.code.len(), 0..=MAX_CODE_LENGTH)?;
    let declared_length = find_values_length(&kernel.code)?;
    check_count("values.len()", kernel.values.len(), 1..=MAX_VALUES)?;
    check_equal("values.len()", kernel.values.len(), declared_length)
}

/// Returns the error for effect code that contains `found`.
fn reject_code(found: &str, expected: &'static str) -> ValidationError {
    ValidationError::new("code", format_args!("WGSL with {found}"), Expected::Condition(expected))
}

/// Checks the declarations of `code`, and returns the length of its `struct Values`, in vectors.
fn find_values_length(code: &str) -> Result<u64, ValidationError> {
    let (mut tokens, mut previous, mut length) = (Tokens::new(code), "", None);
    while let Some(token) = tokens.next() {
        match (previous, token) {
            _ if token.starts_with("/*") => return Err(reject_code("an unterminated comment", "`*/`")),
            ("@", "group" | "binding") => return Err(reject_code(&format!("`@{token}`"), "no bindings")),
            ("struct", "Values") if length.is_none() => {
                let expected = "members of type `vec4u` or `vec4f`, or arrays of those";
                let parsed = parse_values_members(&mut tokens);
                length = Some(parsed.ok_or_else(|| reject_code("an invalid `struct Values`", expected))?);
            }
            ("struct" | "alias", name) if name == "Values" || is_predeclared_type(name) => {
                return Err(reject_code(&format!("`{previous} {name}`"), "no redeclaration of that type"));
            }
            _ => {}
        }
        previous = token;
    }
    length.ok_or_else(|| reject_code("no `struct Values`", "exactly one"))
}

/// Returns true if `name` is a built-in type that a buffer can contain. WGSL lets a module shadow those.
fn is_predeclared_type(name: &str) -> bool {
    matches!(name, "f16" | "f32" | "i32" | "u32" | "array" | "atomic")
        || matches!(
            name.strip_suffix(['f', 'h', 'i', 'u']).unwrap_or(name).as_bytes(),
            [b'v', b'e', b'c', b'2'..=b'4'] | [b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4']
        )
}

/// Parses `{ name: type, … }`, and returns the total number of vectors.
fn parse_values_members(tokens: &mut Tokens<'_>) -> Option<u64> {
    let mut length = 0;
    expect_token(tokens, &["{"])?;
    while tokens.next()? != "}" {
        expect_token(tokens, &[":"])?;
        length += match expect_token(tokens, &["vec4u", "vec4f", "array"])? {
            "array" => parse_array_length(tokens)?.into(),
            _ => 1,
        };
        if expect_token(tokens, &[",", "}"])? == "}" {
            break;
        }
    }
    Some(length)
}

/// Parses `<vec4u, N>` or `<vec4f, N>`, and returns N.
fn parse_array_length(tokens: &mut Tokens<'_>) -> Option<u32> {
    expect_token(tokens, &["<"])?;
    expect_token(tokens, &["vec4u", "vec4f"])?;
    expect_token(tokens, &[","])?;
    let literal = tokens.next()?;
    expect_token(tokens, &[">"])?;
    literal.strip_suffix('u').unwrap_or(literal).parse().ok()
}

fn expect_token<'a>(tokens: &mut Tokens<'a>, allowed: &[&str]) -> Option<&'a str> {
    tokens.next().filter(|token| allowed.contains(token))
}
