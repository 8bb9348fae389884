//! The memory that a search works in: the caller's arena, or else the heap.

use std::ops::{Deref, DerefMut};

use bumpalo::Bump;

/// A slice that is either borrowed from an arena or owned.
///
/// It keeps the slice and not the arena, which is what lets a search move between threads.
#[derive(Debug)]
pub(crate) enum Slab<'a, T> {
    Arena(&'a mut [T]),
    Heap(Box<[T]>),
}

impl<'a, T: Copy + Default> Slab<'a, T> {
    #[inline]
    pub(crate) fn new(arena: Option<&'a Bump>, length: usize) -> Self {
        match arena {
            Some(arena) => Self::Arena(arena.alloc_slice_fill_copy(length, T::default())),
            None => Self::Heap(vec![T::default(); length].into()),
        }
    }
}

impl<T> Deref for Slab<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Arena(slice) => slice,
            Self::Heap(slice) => slice,
        }
    }
}

impl<T> DerefMut for Slab<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Arena(slice) => slice,
            Self::Heap(slice) => slice,
        }
    }
}
