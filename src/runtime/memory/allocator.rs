//! A bump allocator for offsets in a buffer.

/// Allocates consecutive ranges of elements. Its length saturates instead of overflowing, so an oversized
/// layout is refused when its buffer is created.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allocator {
    pub length: u32,
}

impl Allocator {
    /// Allocates `count` items of `item_length` elements, and returns the offset of the first.
    pub fn allocate(&mut self, count: u32, item_length: u32) -> u32 {
        let offset = self.length;
        self.length = offset.saturating_add(count.saturating_mul(item_length));
        offset
    }
}
