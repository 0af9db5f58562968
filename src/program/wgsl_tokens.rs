//! A minimal WGSL tokenizer, for validating and linking without a shader compiler.

/// Iterates over the tokens of WGSL text: words, numbers and single punctuation characters. It skips blankspace and
/// comments exactly as WGSL defines them. An unterminated block comment is the last token.
pub struct Tokens<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, position: 0 }
    }

    /// Returns the byte offset of the end of the last token.
    pub fn position(&self) -> usize {
        self.position
    }
}

/// Returns the length of the line break at the start of `bytes`, or 0.
#[inline]
fn measure_line_break(bytes: &[u8]) -> usize {
    match bytes {
        [b'\n'..=b'\r', ..] => 1,
        // U+0085, then U+2028 and U+2029.
        [0xc2, 0x85, ..] => 2,
        [0xe2, 0x80, 0xa8 | 0xa9, ..] => 3,
        _ => 0,
    }
}

/// Returns the length of the blankspace character at the start of `bytes`, or 0.
#[inline]
fn measure_blankspace(bytes: &[u8]) -> usize {
    match bytes {
        [b' ' | b'\t', ..] => 1,
        // U+200E and U+200F.
        [0xe2, 0x80, 0x8e | 0x8f, ..] => 3,
        _ => measure_line_break(bytes),
    }
}

/// Returns the length of the block comment at the start of `bytes`, or `None` if it is unterminated.
fn measure_block_comment(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut length) = (1, 2);
    while depth > 0 {
        match bytes.get(length..length + 2)? {
            b"/*" => (depth, length) = (depth + 1, length + 2),
            b"*/" => (depth, length) = (depth - 1, length + 2),
            _ => length += 1,
        }
    }
    Some(length)
}

/// Returns the length of the identifier or number at the start of `bytes`, or 0.
#[inline]
fn measure_word(bytes: &[u8]) -> usize {
    let mut length = 0;
    loop {
        match bytes.get(length) {
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_') => length += 1,
            Some(b'.') if bytes[0].is_ascii_digit() => length += 1,
            Some(0x80..) if measure_blankspace(&bytes[length..]) == 0 => length += 1,
            _ => return length,
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let (start, rest) = (self.position, &self.text.as_bytes()[self.position..]);
            match rest {
                [] => return None,
                [b'/', b'/', ..] => {
                    let is_line_end = |&index: &usize| measure_line_break(&rest[index..]) > 0;
                    self.position += (0..rest.len()).find(is_line_end).unwrap_or(rest.len());
                }
                [b'/', b'*', ..] => {
                    let length = measure_block_comment(rest);
                    self.position += length.unwrap_or(rest.len());
                    if length.is_none() {
                        return Some(&self.text[start..]);
                    }
                }
                _ => match measure_blankspace(rest) {
                    0 => {
                        self.position += measure_word(rest).max(1);
                        return Some(&self.text[start..self.position]);
                    }
                    length => self.position += length,
                },
            }
        }
    }
}
