//! Assumptions, as a problem of their own on which everything works as on any other.
//!
//! A forbidden option is left out. A required one gets a new primary item that it alone covers.

use crate::{Error, ItemId, Matrix, OptionId, Problem};

impl Matrix {
    /// The problem whose solutions are those that hold every `required` option and no `forbidden`
    /// one. Its labels are the items and options of this matrix; the items that it adds have none.
    pub fn assuming(
        &self,
        required: &[OptionId],
        forbidden: &[OptionId],
    ) -> Result<Problem<Option<ItemId>, OptionId>, Error> {
        let mut is_kept = vec![true; self.option_count()];
        for option in forbidden {
            *is_kept.get_mut(option.index()).ok_or(Error::UnknownOption)? = false;
        }
        let (mut witnesses, mut added) = (vec![None; self.option_count()], 0);
        for option in required {
            witnesses.get_mut(option.index()).ok_or(Error::UnknownOption)?.get_or_insert_with(
                || {
                    added += 1;
                    (ItemId::new(added - 1), None)
                },
            );
        }

        let primary = self.primary_count();
        let moved = |item: ItemId| ItemId::new(added + item.index());
        let mut matrix = Self::new(added + primary, self.item_count() - primary)?;
        for item in (0..primary).map(ItemId::new) {
            matrix.set_multiplicity(moved(item), self.multiplicity(item))?;
        }
        let options: Vec<_> = self.options().filter(|option| is_kept[option.index()]).collect();
        for &option in &options {
            let items = self.coloured_items(option).map(|(item, colour)| (moved(item), colour));
            let items: Vec<_> = witnesses[option.index()].into_iter().chain(items).collect();
            let copy = matrix.push_coloured(&items)?;
            matrix.set_cost(copy, self.cost(option))?;
        }
        let items = (0..matrix.item_count()).map(|at| at.checked_sub(added).map(ItemId::new));
        Ok(Problem::labelled(matrix, items.collect(), options))
    }
}

impl<I, O> Problem<I, O> {
    /// The problem whose solutions are those that hold every `required` option and no `forbidden`
    /// one. It borrows its labels from this one, and numbers its options afresh.
    ///
    /// ```
    /// let menu = "a b \n a |1 \n b |1 \n a b |5 \n b |2";
    /// let problem = quadrille_dlx::text::read(menu.as_bytes())?.problem;
    /// let [a, b] = ["a |1", "b |1"].map(|label| problem.option_id(label).unwrap());
    /// assert_eq!(problem.assuming(&[a], &[])?.count(), 2);
    /// assert_eq!(problem.assuming(&[], &[b])?.cheapest(1)[0].0, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn assuming(
        &self,
        required: &[OptionId],
        forbidden: &[OptionId],
    ) -> Result<Problem<Option<&I>, &O>, Error> {
        let (matrix, items, options) = self.matrix().assuming(required, forbidden)?.into_parts();
        let items = items.into_iter().map(|item| item.map(|item| self.item(item))).collect();
        Ok(Problem::labelled(matrix, items, self.labels(options)))
    }
}
