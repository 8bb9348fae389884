//! Three boxes in a line. They fit if their deals to the three lines give each line every digit,
//! so fillings are grouped by that deal, and whole groups are matched at once.

use super::boxes::{DEAL_BITS, Deal, Filling, WHOLE_DEAL};

/// A band's three deals to columns, side by side; or a stack's to rows.
pub(super) type Profile = u64;

/// There are 84 sets of three digits. This numbers them.
const TRIOS: usize = 84;
static TRIO_NUMBERS: [u8; 512] = {
    let (mut numbers, mut set, mut next) = ([0; 512], 0usize, 0);
    while set < 512 {
        if set.count_ones() == 3 {
            (numbers[set], next) = (next, next + 1);
        }
        set += 1;
    }
    numbers
};

const ABSENT: u16 = u16::MAX;

/// The different deals of one box, numbered as they are met.
#[derive(Debug)]
pub(super) struct Deals {
    pub(super) list: Vec<Deal>,
    /// By [`slot`].
    numbers: Vec<u16>,
    /// The fillings' deals in the other direction, grouped, and where each group starts.
    crosswise: Vec<Deal>,
    starts: Vec<u32>,
}

impl Default for Deals {
    fn default() -> Self {
        Self {
            list: Vec::new(),
            numbers: vec![ABSENT; TRIOS * TRIOS],
            crosswise: Vec::new(),
            starts: Vec::new(),
        }
    }
}

#[inline(always)]
fn slot(deal: Deal) -> usize {
    let number = |trio: Deal| usize::from(TRIO_NUMBERS[trio as usize % 512]);
    TRIOS * number(deal) + number(deal >> 9)
}

impl Deals {
    /// The number of a deal that is in the list.
    #[inline(always)]
    pub(super) fn number(&self, deal: Deal) -> usize {
        self.numbers[slot(deal)].into()
    }

    #[inline(always)]
    fn collect(&mut self, fillings: &[Filling], to_columns: bool) {
        self.list.drain(..).for_each(|deal| self.numbers[slot(deal)] = ABSENT);
        self.list.resize(fillings.len(), 0);
        let mut count = 0;
        for deal in fillings.iter().map(|filling| filling.deal(to_columns)) {
            let number = &mut self.numbers[slot(deal)];
            let is_new = *number == ABSENT;
            (*number, self.list[count]) = ((*number).min(count as u16), deal);
            count += usize::from(is_new);
        }
        self.list.truncate(count);
    }

    #[inline(always)]
    fn group(&self, number: u16) -> &[Deal] {
        let at = usize::from(number);
        &self.crosswise[self.starts[at] as usize..self.starts[at + 1] as usize]
    }
}

#[derive(Debug, Default)]
pub(super) struct Chute {
    is_stack: bool,
    pub(super) deals: [Deals; 3],
    /// The numbers of every three deals that fit together.
    pub(super) matches: Vec<[u16; 3]>,
}

impl Chute {
    /// Finds the matches, and drops the fillings that are in none.
    #[inline(always)]
    pub(super) fn arrange(&mut self, boxes: [&mut Vec<Filling>; 3], is_stack: bool) {
        self.is_stack = is_stack;
        for (deals, fillings) in self.deals.iter_mut().zip(&boxes) {
            deals.collect(fillings, is_stack);
        }
        // Any two that fit leave just one deal for the third box.
        let mut order = [0, 1, 2];
        order.sort_by_key(|&at| self.deals[at].list.len());
        let [first, second, third] = order.map(|at| &self.deals[at]);
        self.matches.clear();
        for (a, &deal) in first.list.iter().enumerate() {
            for (chunk, others) in second.list.chunks(32).enumerate() {
                let mut fitting = 0u32;
                for (bit, &other) in others.iter().enumerate() {
                    let (both, either) = (deal & other, deal | other);
                    // No digit is in the same line twice, and none is left to the last by both.
                    fitting |=
                        u32::from((both == 0) & ((either | either >> 9) & 511 == 511)) << bit;
                }
                while fitting != 0 {
                    let b = 32 * chunk + fitting.trailing_zeros() as usize;
                    fitting &= fitting - 1;
                    let c = third.numbers[slot(WHOLE_DEAL ^ deal ^ second.list[b])];
                    let mut numbers = [c; 3];
                    (numbers[order[0]], numbers[order[1]]) = (a as u16, b as u16);
                    self.matches.push(numbers);
                    self.matches.truncate(self.matches.len() - usize::from(c == ABSENT));
                }
            }
        }
        for (at, (deals, fillings)) in self.deals.iter().zip(boxes).enumerate() {
            let mut is_matched = vec![false; deals.list.len()];
            self.matches.iter().for_each(|numbers| is_matched[usize::from(numbers[at])] = true);
            let mut kept = 0;
            for at in 0..fillings.len() {
                fillings[kept] = fillings[at];
                kept += usize::from(is_matched[deals.number(fillings[at].deal(is_stack))]);
            }
            fillings.truncate(kept);
        }
    }

    /// The number of ways to fill the chute from these, which are some of those arranged.
    #[inline(always)]
    pub(super) fn size(&mut self, boxes: [&[Filling]; 3]) -> u64 {
        for (deals, fillings) in self.deals.iter_mut().zip(boxes) {
            deals.starts.clear();
            deals.starts.resize(deals.list.len() + 1, 0);
            for filling in fillings {
                let number = deals.number(filling.deal(self.is_stack));
                deals.starts[number] += 1;
            }
        }
        let ways = |numbers: &[u16; 3], at: usize| {
            u64::from(self.deals[at].starts[usize::from(numbers[at])])
        };
        self.matches.iter().map(|all| ways(all, 0) * ways(all, 1) * ways(all, 2)).sum()
    }

    /// Shows the profile of each of those ways. It must follow [`Chute::size`], once.
    #[inline(always)]
    pub(super) fn profiles(&mut self, boxes: [&[Filling]; 3], mut visit: impl FnMut(Profile)) {
        // A counting sort: the sizes of the groups become their ends, and then their starts.
        for (deals, fillings) in self.deals.iter_mut().zip(boxes) {
            (1..deals.starts.len()).for_each(|at| deals.starts[at] += deals.starts[at - 1]);
            deals.crosswise.resize(fillings.len(), 0);
            for filling in fillings {
                let number = deals.number(filling.deal(self.is_stack));
                deals.starts[number] -= 1;
                deals.crosswise[deals.starts[number] as usize] = filling.deal(!self.is_stack);
            }
        }
        for &[a, b, c] in &self.matches {
            for &a in self.deals[0].group(a) {
                for &b in self.deals[1].group(b) {
                    let two = Profile::from(a) | Profile::from(b) << DEAL_BITS;
                    for &c in self.deals[2].group(c) {
                        visit(two | Profile::from(c) << (2 * DEAL_BITS));
                    }
                }
            }
        }
    }
}
