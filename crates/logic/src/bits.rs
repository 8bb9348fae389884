//! Sets of at most 64 small numbers, one bit each.

/// The set of `0..count`.
pub(crate) fn below(count: usize) -> u64 {
    (1 << count) - 1
}

/// The least member of a set that is not empty.
pub(crate) fn first(set: u64) -> usize {
    set.trailing_zeros() as usize
}

/// The number of members.
pub(crate) fn count(set: u64) -> usize {
    set.count_ones() as usize
}

/// The set without its least member.
pub(crate) fn rest(set: u64) -> u64 {
    set & set.wrapping_sub(1)
}

/// Whether there is exactly one member.
pub(crate) fn is_single(set: u64) -> bool {
    set ^ set.wrapping_sub(1) > set.wrapping_sub(1)
}

/// Whether there are exactly two members.
pub(crate) fn is_pair(set: u64) -> bool {
    is_single(rest(set))
}

/// The members, least first.
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| first(set));
        set = rest(set);
        least
    })
}

/// The same, for a set of units.
pub(crate) fn wide_members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        least
    })
}

/// The members that pass a test. Whether one does is seldom predictable, so nothing branches on it.
pub(crate) fn select(set: u64, test: impl Fn(usize) -> bool) -> u64 {
    members(set).fold(0, |kept, member| kept | u64::from(test(member)) << member)
}

/// Whether there are `N` members or fewer. For a small `N` this is quicker than counting them.
pub(crate) fn at_most<const N: usize>(set: u64) -> bool {
    (0..N).fold(set, |set, _| rest(set)) == 0
}

/// Looks for `N` of the numbered sets in `among` that have only `N` members between them, and
/// offers `visit` their numbers and their union until it returns something. Singles are left out.
///
/// This is the pigeonhole argument behind naked subsets, hidden subsets and fish alike.
pub(crate) fn find_tight<const N: usize, T>(
    among: u64,
    set: impl Fn(usize) -> u64,
    mut visit: impl FnMut(u64, u64) -> Option<T>,
) -> Option<T> {
    let small = select(among, |number| (rest(set(number)) != 0) & at_most::<N>(set(number)));
    if (1..N).fold(small, |small, _| rest(small)) == 0 {
        return None;
    }
    let mut found = None;
    let mut keep = |numbers, union| visit(numbers, union).map(|it| found = Some(it)).is_some();
    if extend::<N>((0, 0), small, &set, N, &mut keep) { found } else { None }
}

/// Adds `wanted` more of the sets in `among` to those chosen, in every way that keeps their union
/// small, until `visit` is satisfied.
fn extend<const N: usize>(
    (chosen, union): (u64, u64),
    mut among: u64,
    set: &impl Fn(usize) -> u64,
    wanted: usize,
    visit: &mut dyn FnMut(u64, u64) -> bool,
) -> bool {
    members(among).any(|number| {
        let grown = (chosen | 1 << number, union | set(number));
        among = rest(among);
        if wanted == 1 {
            return count(grown.1) == N && visit(grown.0, grown.1);
        }
        let fitting = select(among, |other| at_most::<N>(grown.1 | set(other)));
        fitting != 0 && extend::<N>(grown, fitting, set, wanted - 1, visit)
    })
}
