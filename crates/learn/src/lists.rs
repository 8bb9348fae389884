//! Many short lists in one allocation.

use std::ops::Index;

/// Lists that are numbered from 0 and never change.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    entries: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    pub(crate) fn new() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }

    /// `count` lists, each holding the entries that `pairs` gives with its number, in order.
    pub(crate) fn gather(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0; count + 1];
        pairs.clone().for_each(|(list, _)| starts[list + 1] += 1);
        (0..count).for_each(|list| starts[list + 1] += starts[list]);
        let (mut next, mut entries) = (starts.clone(), vec![T::default(); starts[count] as usize]);
        pairs.for_each(|(list, entry)| {
            entries[next[list] as usize] = entry;
            next[list] += 1;
        });
        Self { starts, entries }
    }

    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.entries.extend(list);
        self.starts.push(self.entries.len() as u32);
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of entries in all the lists.
    pub(crate) fn size(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len()).map(|list| &self[list])
    }

    /// Every entry, with the number of its list.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (u32, T)> + Clone {
        (0..).zip(self.iter()).flat_map(|(list, entries)| entries.iter().map(move |&e| (list, e)))
    }
}

impl Lists<u32> {
    /// For each number below `count`, the lists that hold it.
    pub(crate) fn transposed(&self, count: usize) -> Self {
        Self::gather(count, self.pairs().map(|(list, entry)| (entry as usize, list)))
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: usize) -> &[T] {
        let bounds = &self.starts[list..list + 2];
        &self.entries[bounds[0] as usize..bounds[1] as usize]
    }
}
