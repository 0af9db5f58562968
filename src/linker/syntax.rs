//! Splits WGSL into tokens and module-scope items, and finds the identifiers that name module-scope items.
//!
//! It accepts any text. Malformed WGSL gives arbitrary items, and is left for the shader compiler to reject.

use std::collections::HashMap;
use std::ops::Range;

use crate::program::wgsl_tokens::Tokens;

/// An identifier, a keyword, a number or one punctuation character.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// In bytes from the start of the source.
    pub offset: usize,
}

impl Token<'_> {
    pub fn end(self) -> usize {
        self.offset + self.text.len()
    }

    fn is_identifier(self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_' || !first.is_ascii())
    }
}

/// One module-scope declaration or directive.
#[derive(Clone, Debug)]
pub struct Item<'a> {
    /// It is never empty.
    pub tokens: Vec<Token<'a>>,
    /// The name that it declares.
    pub name: Option<&'a str>,
    /// The indices of the tokens that name something at module scope or predeclared, its own name included.
    /// Members, parameters, locals and attribute names are not among them.
    pub global_indices: Vec<usize>,
}

impl<'a> Item<'a> {
    /// Returns its bytes in the source, from its first token to its last.
    pub fn span(&self) -> Range<usize> {
        self.tokens[0].offset..self.tokens[self.tokens.len() - 1].end()
    }

    pub fn global_tokens(&self) -> impl Iterator<Item = Token<'a>> {
        self.global_indices.iter().map(|&index| self.tokens[index])
    }

    pub fn is_entry_point(&self) -> bool {
        let is_stage = |pair: &[Token<'_>]| {
            pair[0].text == "@" && matches!(pair[1].text, "compute" | "vertex" | "fragment")
        };
        self.tokens[0].text == "@" && self.tokens.windows(2).any(is_stage)
    }
}

/// Returns the tokens of `source`, without its comments.
pub fn tokenize(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Tokens::new(source);
    std::iter::from_fn(|| tokens.next().map(|text| Token { text, offset: tokens.position() - text.len() }))
        .collect()
}

/// Returns the module-scope items of `source`, in order.
pub fn parse_items(source: &str) -> Vec<Item<'_>> {
    let mut depth = 0usize;
    let ends_item = |token: &Token<'_>| {
        depth = (depth + usize::from(token.text == "{")).saturating_sub(usize::from(token.text == "}"));
        depth == 0 && matches!(token.text, ";" | "}")
    };
    tokenize(source).split_inclusive(ends_item).map(resolve_names).collect()
}

/// The parameters and locals that are in scope.
#[derive(Default)]
struct Locals<'a> {
    /// Each name, with the depth of the block that it belongs to.
    stack: Vec<(&'a str, usize)>,
    counts: HashMap<&'a str, usize>,
}

impl<'a> Locals<'a> {
    fn declare(&mut self, name: &'a str, depth: usize) {
        self.stack.push((name, depth));
        *self.counts.entry(name).or_default() += 1;
    }

    fn leave_blocks_below(&mut self, depth: usize) {
        while let Some((name, _)) = self.stack.pop_if(|local| local.1 > depth) {
            self.counts.entry(name).and_modify(|count| *count -= 1);
        }
    }

    fn contains(&self, name: &str) -> bool {
        self.counts.get(name).is_some_and(|&count| count > 0)
    }
}

fn resolve_names<'a>(tokens: &[Token<'a>]) -> Item<'a> {
    let mut item = Item { tokens: tokens.to_vec(), name: None, global_indices: Vec::new() };
    let get_text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let mut locals = Locals::default();
    // A parameter comes into scope at its function's body, and a local after its declaration.
    let mut pending = Vec::new();
    let (mut depth, mut is_in_for_header, mut expects_name) = (0usize, false, false);
    // The token that ends a list of enumerants, such as `<storage, read_write>` or `(flat, either)`.
    let mut skip_until = None;
    for (index, token) in tokens.iter().enumerate() {
        if let Some(end) = skip_until {
            skip_until = (token.text != end).then_some(end);
            continue;
        }
        let previous = get_text(index.wrapping_sub(1));
        match token.text {
            "{" | ";" => {
                if token.text == "{" {
                    (depth, is_in_for_header) = (depth + 1, false);
                }
                pending.drain(..).for_each(|(name, depth)| locals.declare(name, depth));
            }
            "}" => {
                depth = depth.saturating_sub(1);
                locals.leave_blocks_below(depth);
            }
            "<" if previous == "var" => skip_until = Some(">"),
            "builtin" | "interpolate" | "diagnostic" if previous == "@" => skip_until = Some(")"),
            _ if !token.is_identifier() || matches!(previous, "." | "@") => {}
            "for" => is_in_for_header = true,
            "alias" | "const" | "fn" | "let" | "override" | "struct" | "var" => expects_name = true,
            name if std::mem::take(&mut expects_name) => {
                if depth == 0 {
                    item.name = Some(name);
                    item.global_indices.push(index);
                } else {
                    pending.push((name, depth + usize::from(is_in_for_header)));
                }
            }
            _ if get_text(index + 1) == ":" && get_text(0) == "struct" => {}
            name if get_text(index + 1) == ":" && depth == 0 => pending.push((name, 1)),
            name if !locals.contains(name) => item.global_indices.push(index),
            _ => {}
        }
    }
    item
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list_globals(source: &str) -> String {
        let items = parse_items(source);
        let names = items.iter().flat_map(Item::global_tokens).map(|token| token.text);
        names.filter(|name| name.len() == 1).collect()
    }

    #[test]
    fn members_attributes_and_comments_are_not_globals() {
        assert_eq!(list_globals("struct S { @builtin(a) b: T, @location(N) c: U }"), "STNU");
        assert_eq!(list_globals("/* a /* b */ c */ const d = e.f + 1.e3; // g\rconst h = 1;"), "deh");
        assert_eq!(list_globals("var<s, r> v: array<T, N>;"), "vTN");
    }

    #[test]
    fn a_local_hides_a_global_only_within_its_scope() {
        assert_eq!(list_globals("fn f(a: T) { let b = b + a; _ = b; }").replace('_', ""), "fTb");
        assert_eq!(list_globals("fn f() { { var a = 1; g(a); } g(a); }"), "fgga");
        assert_eq!(list_globals("fn f() { for (var i = 0; i < n; i++) { g(i); } g(i); }"), "fnggi");
        assert_eq!(list_globals("fn f() { switch x { case A: {} default: {} } }"), "fxA");
    }

    #[test]
    fn every_prefix_and_suffix_of_a_source_is_split_within_its_bounds() {
        let source = "/* é */ struct S { a: f32 } @compute fn f() { var<function> ü = 1.0; } } ; /* /*";
        for (offset, _) in source.char_indices() {
            for part in [&source[..offset], &source[offset..]] {
                assert!(parse_items(part).iter().all(|item| part.get(item.span()).is_some()), "{part}");
            }
        }
    }
}
