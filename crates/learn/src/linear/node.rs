//! A node of the tree: the problem with some options chosen or refused.

use std::cmp::Ordering;
use std::sync::Arc;

/// An option that is chosen or refused, and the decisions above it.
#[derive(Debug)]
pub(super) struct Decision {
    pub(super) option: u32,
    pub(super) chosen: bool,
    pub(super) above: Option<Arc<Decision>>,
}

impl Drop for Decision {
    /// Without this, a long chain would be dropped by as deep a recursion.
    fn drop(&mut self) {
        let mut above = self.above.take();
        while let Some(mut decision) = above.and_then(Arc::into_inner) {
            above = decision.above.take();
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    /// No solution in it costs less than this, times `SCALE`.
    pub(super) floor: i128,
    pub(super) depth: u32,
    pub(super) decisions: Option<Arc<Decision>>,
    /// Its parent's basis, objective, and value for the option that was branched on.
    pub(super) parent: Option<(Arc<[u32]>, f64, f64)>,
}

impl Node {
    pub(super) const ROOT: Self =
        Self { floor: i128::MIN / 2, depth: 0, decisions: None, parent: None };
}

/// The heap gives its greatest first, which here is the node with the lowest bound, or the deepest.
impl Ord for Node {
    fn cmp(&self, other: &Self) -> Ordering {
        other.floor.cmp(&self.floor).then(self.depth.cmp(&other.depth))
    }
}

impl PartialOrd for Node {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Node {}
