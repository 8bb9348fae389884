//! A queue that is filled without branching.
//!
//! Whether an entry belongs in it cannot be predicted, so each is written and only some counted.

#[derive(Clone, Debug)]
pub(crate) struct Queue<T> {
    entries: Vec<T>,
    head: usize,
    tail: usize,
}

/// The end of a queue, held in registers for the length of a loop.
pub(crate) struct Writer<'a, T> {
    entries: &'a mut [T],
    tail: usize,
    home: &'a mut usize,
}

impl<T: Copy + Default> Queue<T> {
    /// A queue that takes so many entries from one time that it is cleared to the next.
    pub(crate) fn new(room: usize) -> Self {
        Self { entries: vec![T::default(); room + 1], head: 0, tail: 0 }
    }

    #[inline(always)]
    pub(crate) fn writer(&mut self) -> Writer<'_, T> {
        Writer { entries: &mut self.entries, tail: self.tail, home: &mut self.tail }
    }

    #[inline(always)]
    pub(crate) fn push_if(&mut self, wanted: bool, entry: T) {
        self.writer().push_if(wanted, entry);
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.head == self.tail
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        if self.is_empty() {
            self.clear();
            return None;
        }
        self.head += 1;
        Some(self.entries[self.head - 1])
    }

    /// Empties the queue, and returns what it held.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> &[T] {
        &self.entries[std::mem::take(&mut self.head)..std::mem::take(&mut self.tail)]
    }

    #[inline(always)]
    pub(crate) fn retain(&mut self, wanted: impl Fn(T) -> bool) {
        let (entries, mut kept) = (&mut self.entries[..self.tail], self.head);
        for at in self.head..entries.len() {
            entries[kept] = entries[at];
            kept += usize::from(wanted(entries[at]));
        }
        self.tail = kept;
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        (self.head, self.tail) = (0, 0);
    }
}

impl<T> Writer<'_, T> {
    #[inline(always)]
    pub(crate) fn push_if(&mut self, wanted: bool, entry: T) {
        self.entries[self.tail] = entry;
        self.tail += usize::from(wanted);
    }
}

impl<T> Drop for Writer<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.home = self.tail;
    }
}
