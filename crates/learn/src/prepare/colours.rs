//! Colours restated as plain items, for the engines that know only those.
//!
//! A *claim* is a secondary item in one colour. Each claim gets two new options, *made* and *not
//! made*, and a new item that chooses between them. *Made* takes the secondary item itself, so an
//! item has one colour at most.
//!
//! The options that make a claim no longer share an item. They are grouped by a primary item that
//! lets only one of them be chosen, and each group gets a *link*: a new item that they share with
//! *not made*. If every option of that primary item uses the secondary one, the link must be
//! covered. Then a colour is ruled out as soon as a group has no option left for it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use quadrille_dlx::{Colour, Error, ItemId, Matrix, OptionId};

/// What the options of a link have in common, so that at most one of them is chosen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Item(ItemId),
    /// The option has no such primary item.
    Alone(OptionId),
}

/// The options that give one secondary item one colour.
type Claim = BTreeMap<Group, Vec<OptionId>>;

/// The matrix being built. Its items are sorted into primary and secondary at the end.
struct Draft {
    /// By item: the least and most times, or `None` if it is secondary.
    times: Vec<Option<(u32, u32)>>,
    options: Vec<Vec<usize>>,
}

/// A matrix without colours that has one solution for each of this one's.
pub(crate) fn without_colours(matrix: &Matrix) -> Result<Cow<'_, Matrix>, Error> {
    if !matrix.has_colours() {
        return Ok(Cow::Borrowed(matrix));
    }
    let mut draft = Draft { times: vec![None; matrix.item_count()], options: Vec::new() };
    for item in matrix.primary_items() {
        draft.times[item.index()] = Some(matrix.multiplicity(item).into_inner());
    }
    let mut lengths = vec![0; matrix.item_count()];
    for option in matrix.options() {
        matrix.items(option).iter().for_each(|item| lengths[item.index()] += 1);
        let plain = matrix.coloured_items(option).filter(|(_, colour)| colour.is_none());
        draft.options.push(plain.map(|(item, _)| item.index()).collect());
    }
    for (item, claims) in claims(matrix).into_iter().enumerate() {
        // The groups of which one option is always chosen, and always gives this item a colour.
        let mut sizes = BTreeMap::new();
        for (&group, options) in claims.values().flatten() {
            *sizes.entry(group).or_insert(0) += options.len();
        }
        sizes.retain(|&group, size| match group {
            Group::Item(item) => {
                matrix.multiplicity(item) == (1..=1) && lengths[item.index()] == *size
            }
            Group::Alone(_) => false,
        });
        let sure = Vec::from_iter(sizes.into_keys());
        if !sure.is_empty() {
            draft.times[item] = Some((1, 1));
        }
        claims.values().for_each(|claim| draft.add_claim(item, claim, &sure));
    }
    let mut plain = draft.finish()?;
    matrix.options().try_for_each(|option| plain.set_cost(option, matrix.cost(option)))?;
    Ok(Cow::Owned(plain))
}

/// The claims on each item. An option is grouped by one of its primary items that is covered once
/// at most: if possible, one whose options all colour the secondary item.
fn claims(matrix: &Matrix) -> Vec<BTreeMap<Colour, Claim>> {
    let mut users = vec![Vec::new(); matrix.item_count()];
    let mut lengths = vec![0; matrix.item_count()];
    for option in matrix.options() {
        for (item, colour) in matrix.coloured_items(option) {
            lengths[item.index()] += 1;
            if let Some(colour) = colour {
                users[item.index()].push((option, colour));
            }
        }
    }
    let exclusive = |option: OptionId| {
        let items = matrix.items(option).iter().copied();
        items.filter(|&item| matrix.is_primary(item) && *matrix.multiplicity(item).end() <= 1)
    };
    let mut uses = vec![0; matrix.primary_count()];
    let claims_of = |users: Vec<(OptionId, Colour)>| {
        let owners = || users.iter().flat_map(|&(option, _)| exclusive(option));
        owners().for_each(|item| uses[item.index()] += 1);
        let mut claims = BTreeMap::<Colour, Claim>::new();
        for &(option, colour) in &users {
            // If no item is like that, take the largest group, which makes for fewer links.
            let merit = |item: &ItemId| {
                (uses[item.index()] == lengths[item.index()], uses[item.index()], *item)
            };
            let group =
                exclusive(option).max_by_key(merit).map_or(Group::Alone(option), Group::Item);
            claims.entry(colour).or_default().entry(group).or_default().push(option);
        }
        owners().for_each(|item| uses[item.index()] = 0);
        claims
    };
    users.into_iter().map(claims_of).collect()
}

impl Draft {
    fn add_claim(&mut self, item: usize, claim: &Claim, sure: &[Group]) {
        let choice = self.add_item(Some((1, 1)), []);
        let mut not_made = vec![choice];
        for (group, options) in claim {
            let times = sure.contains(group).then_some((1, 1));
            not_made.push(self.add_item(times, options));
        }
        if sure.is_empty() {
            // Nothing else keeps a claim from being made when no option needs it.
            not_made.push(self.add_item(Some((1, u32::MAX)), claim.values().flatten()));
        }
        if sure.iter().all(|group| claim.contains_key(group)) {
            self.options.push(vec![choice, item]);
        }
        self.options.push(not_made);
    }

    fn add_item<'a>(
        &mut self,
        times: Option<(u32, u32)>,
        options: impl IntoIterator<Item = &'a OptionId>,
    ) -> usize {
        let item = self.times.len();
        self.times.push(times);
        options.into_iter().for_each(|option| self.options[option.index()].push(item));
        item
    }

    fn finish(self) -> Result<Matrix, Error> {
        let primary = self.times.iter().flatten().count();
        let mut matrix = Matrix::new(primary, self.times.len() - primary)?;
        let (mut next_primary, mut next_secondary) = (0, primary);
        let mut ids = Vec::with_capacity(self.times.len());
        for times in self.times {
            let next = if times.is_some() { &mut next_primary } else { &mut next_secondary };
            ids.push(ItemId::new(*next));
            if let Some((least, most)) = times {
                matrix.set_multiplicity(ItemId::new(*next), least..=most)?;
            }
            *next += 1;
        }
        let mut items = Vec::new();
        for option in self.options {
            items.clear();
            items.extend(option.iter().map(|&item| ids[item]));
            items.sort_unstable();
            matrix.push(&items)?;
        }
        Ok(matrix)
    }
}
