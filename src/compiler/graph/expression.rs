//! Validates a user's WGSL expression in isolation, before it is inserted into a kernel.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::catalog::{AttributeAccess, ValidatedModule, ValueType, to_value_type};
use crate::document::{ExpressionError, Limit};
use crate::linker::library;

const MAX_EXPRESSION_BYTES: usize = 1000;
const MAX_BRACKET_DEPTH: usize = 32;
const MAX_CACHE_ENTRIES: usize = 256;

#[derive(Clone)]
pub struct ExpressionInfo {
    pub ty: ValueType,
    pub access: AttributeAccess,
}

/// Returns a WGSL statement that binds the expression `text` to `result`.
pub fn format_expression_statement(text: &str) -> String {
    // The newline terminates a trailing line comment in `text`.
    format!("let result = ({text}\n    );")
}

/// Validates the expression `text`. `parameters` is the WGSL parameter list of the variables that it can use.
pub fn check_expression(text: &str, parameters: &str) -> Result<ExpressionInfo, ExpressionError> {
    // Every value edit revalidates the whole graph, so results are cached.
    type Cache = HashMap<String, Result<ExpressionInfo, ExpressionError>>;
    static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);

    // Without these tokens, the text cannot end its statement or block, or comment out the following code.
    if let Some(token) = [";", "{", "}", "/*", "@"].into_iter().find(|token| text.contains(token)) {
        return Err(ExpressionError::ForbiddenToken { token });
    }
    let depths = text.chars().scan(0usize, |depth, character| {
        *depth =
            (*depth + usize::from("([".contains(character))).saturating_sub(")]".contains(character).into());
        Some(*depth)
    });
    Limit::ExpressionBytes.check(text.len(), MAX_EXPRESSION_BYTES).map_err(ExpressionError::LimitExceeded)?;
    Limit::ExpressionDepth
        .check(depths.max().unwrap_or(0), MAX_BRACKET_DEPTH)
        .map_err(ExpressionError::LimitExceeded)?;
    let code = format!("fn users_expression({parameters}) {{\n{}\n}}", format_expression_statement(text));
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    if cache.len() > MAX_CACHE_ENTRIES {
        cache.clear();
    }
    cache.entry(code).or_insert_with_key(|code| analyze_function(code)).clone()
}

fn analyze_function(code: &str) -> Result<ExpressionInfo, ExpressionError> {
    let shader = ValidatedModule::new(&library::standalone(code))
        .map_err(|error| ExpressionError::InvalidWgsl { message: error.message })?;
    let result = shader.find_function("users_expression").and_then(|(handle, function)| {
        let (result, _) = function.named_expressions.iter().find(|(_, name)| *name == "result")?;
        Some((handle, shader.info[handle][*result].ty.inner_with(&shader.module.types)))
    });
    let (handle, ty) = result.ok_or(ExpressionError::NoValue)?;
    let access = shader.analyze_access(handle);
    if !access.writes.is_empty() {
        return Err(ExpressionError::WritesAttribute);
    }
    let ty = to_value_type(ty).ok_or(ExpressionError::UnsupportedType)?;
    Ok(ExpressionInfo { ty, access })
}
