//! Which variable to decide next: the one most involved in recent conflicts (VSIDS).

const ABSENT: u32 = u32::MAX;

/// A binary max-heap of variables by activity.
#[derive(Clone, Debug)]
pub(crate) struct Order {
    activity: Vec<f64>,
    heap: Vec<u32>,
    /// Each variable's place in `heap`.
    place: Vec<u32>,
    /// What a bump adds. Raising this is the same as lowering every activity.
    increment: f64,
}

impl Order {
    /// All the variables, with these activities to begin with.
    pub(crate) fn new(activity: Vec<f64>) -> Self {
        let count = activity.len();
        let mut order =
            Self { activity, heap: Vec::new(), place: vec![ABSENT; count], increment: 1.0 };
        (0..count).for_each(|variable| order.insert(variable));
        order
    }

    #[inline]
    pub(crate) fn insert(&mut self, variable: usize) {
        if self.place[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.rise(self.heap.len() - 1, variable as u32);
        }
    }

    #[inline]
    pub(crate) fn bump(&mut self, variable: usize) {
        self.activity[variable] += self.increment;
        if self.place[variable] != ABSENT {
            self.rise(self.place[variable] as usize, variable as u32);
        }
    }

    /// Multiplies every activity by `factor`.
    pub(crate) fn decay(&mut self, factor: f64) {
        self.increment /= factor;
        if self.increment > 1e100 {
            self.activity.iter_mut().for_each(|activity| *activity *= 1e-100);
            self.increment *= 1e-100;
        }
    }

    /// Removes the most active variable.
    pub(crate) fn pop(&mut self) -> Option<usize> {
        let top = *self.heap.first()?;
        let last = self.heap.pop()?;
        if last != top {
            // Sink the hole to a leaf, and let the last variable rise from there.
            let mut at = 0;
            while 2 * at + 1 < self.heap.len() {
                let (left, right) = (2 * at + 1, (2 * at + 2).min(self.heap.len() - 1));
                let child = left + usize::from(self.key(right) > self.key(left));
                self.put(at, self.heap[child]);
                at = child;
            }
            self.rise(at, last);
        }
        self.place[top as usize] = ABSENT;
        Some(top as usize)
    }

    #[inline]
    fn rise(&mut self, mut at: usize, variable: u32) {
        while at > 0 && self.key((at - 1) / 2) < self.activity[variable as usize] {
            self.put(at, self.heap[(at - 1) / 2]);
            at = (at - 1) / 2;
        }
        self.put(at, variable);
    }

    #[inline]
    fn key(&self, at: usize) -> f64 {
        self.activity[self.heap[at] as usize]
    }

    #[inline]
    fn put(&mut self, at: usize, variable: u32) {
        self.heap[at] = variable;
        self.place[variable as usize] = at as u32;
    }
}
