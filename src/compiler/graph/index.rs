//! Newtype indices, and a vector that accepts only one type of index.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// An index type declared with [`define_index`].
pub trait TypedIndex: Copy {
    fn from_usize(index: usize) -> Self;
    fn to_usize(self) -> usize;

    fn to_u32(self) -> u32 {
        self.to_usize() as u32
    }
}

/// Declares an index type. [`TypedIndex`] must be in scope.
macro_rules! define_index {
    ($(#[$attribute:meta])* $name:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(usize);

        impl TypedIndex for $name {
            fn from_usize(index: usize) -> Self {
                Self(index)
            }

            fn to_usize(self) -> usize {
                self.0
            }
        }
    };
}
pub(crate) use define_index;

define_index! {
    /// A node of the expanded graph.
    NodeIndex
}
define_index! {
    /// The root effect, or one sub-system node's use of an effect.
    ScopeIndex
}
define_index! {
    /// An input of a node's kind.
    PortIndex
}

impl ScopeIndex {
    pub const ROOT: Self = Self(0);
}

/// A vector of `T` that is indexed by `I`.
#[derive(Clone)]
pub struct IndexVec<I, T>(Vec<T>, PhantomData<fn(I)>);

impl<I: TypedIndex, T> IndexVec<I, T> {
    /// Returns a vector of `len` clones of `value`.
    pub fn repeat(value: T, len: usize) -> Self
    where
        T: Clone,
    {
        Self(vec![value; len], PhantomData)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Returns the index that the next pushed element will have.
    pub fn next_index(&self) -> I {
        I::from_usize(self.len())
    }

    /// Appends `value` and returns its index.
    pub fn push(&mut self, value: T) -> I {
        let index = self.next_index();
        self.0.push(value);
        index
    }

    pub fn indices(&self) -> impl Iterator<Item = I> + use<I, T> {
        (0..self.len()).map(I::from_usize)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.0.iter()
    }

    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.0.iter_mut()
    }

    pub fn iter_enumerated(&self) -> impl Iterator<Item = (I, &T)> {
        self.indices().zip(&self.0)
    }

    /// Returns the index of the first element that satisfies `predicate`.
    pub fn position(&self, predicate: impl FnMut(&T) -> bool) -> Option<I> {
        self.iter().position(predicate).map(I::from_usize)
    }
}

impl<I, T> Default for IndexVec<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for IndexVec<I, T> {
    fn from_iter<Values: IntoIterator<Item = T>>(values: Values) -> Self {
        Self(values.into_iter().collect(), PhantomData)
    }
}

impl<I: TypedIndex, T> Index<I> for IndexVec<I, T> {
    type Output = T;

    fn index(&self, index: I) -> &T {
        &self.0[index.to_usize()]
    }
}

impl<I: TypedIndex, T> IndexMut<I> for IndexVec<I, T> {
    fn index_mut(&mut self, index: I) -> &mut T {
        &mut self.0[index.to_usize()]
    }
}

/// Returns the index of `value` in `values`, appending it first if it is absent.
pub fn find_or_push<T: PartialEq>(values: &mut Vec<T>, value: T) -> usize {
    values.iter().position(|existing| *existing == value).unwrap_or_else(|| {
        values.push(value);
        values.len() - 1
    })
}
