//! Singles and locked candidates, on a grid of any size.

use super::tables::{Houses, Tables, houses_in};
use crate::grid::{Candidates, DigitSet, Shape};

/// The candidates allow no solution. The contradiction was found in these houses.
pub(super) struct Contradiction(pub(super) Houses);

/// Deduces what follows from narrowing a cell, looking only at the houses that have changed.
pub(super) struct Propagator {
    tables: &'static Tables,
    all_digits: DigitSet,
    /// Solved cells whose digit has yet to be removed from their peers.
    new_singles: Vec<usize>,
    /// The houses that have changed since they were checked for hidden singles.
    unchecked_for_singles: Houses,
    /// The houses that have changed since they were checked for locked candidates.
    unchecked_for_locks: Houses,
}

impl Propagator {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            tables: Tables::for_shape(shape),
            all_digits: shape.digits(),
            new_singles: Vec::new(),
            unchecked_for_singles: 0,
            unchecked_for_locks: 0,
        }
    }

    /// Makes every deduction on candidates that have not been propagated before.
    pub(super) fn start(&mut self, candidates: &mut Candidates) -> Result<(), Contradiction> {
        self.clear_queues();
        let sets = candidates.sets_mut();
        for cell in 0..sets.len() {
            self.replace(sets, cell, sets[cell])?;
        }
        self.run_queues(sets)
    }

    /// Limits a cell of fully propagated candidates to `digits`, and makes every deduction.
    pub(super) fn narrow(
        &mut self,
        candidates: &mut Candidates,
        cell: usize,
        digits: DigitSet,
    ) -> Result<(), Contradiction> {
        self.clear_queues();
        let sets = candidates.sets_mut();
        self.remove(sets, cell, self.all_digits - digits)?;
        self.run_queues(sets)
    }

    fn clear_queues(&mut self) {
        self.new_singles.clear();
        (self.unchecked_for_singles, self.unchecked_for_locks) = (0, 0);
    }

    #[inline]
    fn remove(
        &mut self,
        sets: &mut [DigitSet],
        cell: usize,
        digits: DigitSet,
    ) -> Result<(), Contradiction> {
        if (sets[cell] & digits).is_empty() {
            Ok(())
        } else {
            self.replace(sets, cell, sets[cell] - digits)
        }
    }

    /// Sets the candidates of a cell, and queues the checks that the change calls for.
    #[inline]
    fn replace(
        &mut self,
        sets: &mut [DigitSet],
        cell: usize,
        digits: DigitSet,
    ) -> Result<(), Contradiction> {
        let houses = self.tables.houses_of[cell];
        if digits.is_empty() {
            return Err(Contradiction(houses));
        }
        sets[cell] = digits;
        self.unchecked_for_singles |= houses;
        self.unchecked_for_locks |= houses;
        if !digits.has_several() {
            self.new_singles.push(cell);
        }
        Ok(())
    }

    /// Deduces until no work is queued, always choosing the cheapest kind of deduction that has
    /// any.
    fn run_queues(&mut self, sets: &mut [DigitSet]) -> Result<(), Contradiction> {
        loop {
            if let Some(cell) = self.new_singles.pop() {
                let digit = sets[cell];
                for &peer in &self.tables.peers[cell] {
                    self.remove(sets, peer.into(), digit)?;
                }
            } else if let Some(house) = take_first(&mut self.unchecked_for_singles) {
                self.hidden_singles(sets, house)?;
            } else if let Some(house) = take_first(&mut self.unchecked_for_locks) {
                self.locked_candidates(sets, house)?;
            } else {
                return Ok(());
            }
        }
    }

    fn hidden_singles(&mut self, sets: &mut [DigitSet], house: usize) -> Result<(), Contradiction> {
        let cells = &self.tables.houses[house];
        let (mut seen, mut repeated, mut placed) =
            (DigitSet::EMPTY, DigitSet::EMPTY, DigitSet::EMPTY);
        for set in cells.iter().map(|&cell| sets[cell]) {
            repeated |= seen & set;
            seen |= set;
            placed |= if set.has_several() { DigitSet::EMPTY } else { set };
        }
        if seen != self.all_digits {
            return Err(Contradiction(1 << house));
        }
        let hidden_digits = seen - repeated - placed;
        if hidden_digits.is_empty() {
            return Ok(());
        }
        for &cell in cells {
            let hidden = sets[cell] & hidden_digits;
            if hidden.has_several() {
                return Err(Contradiction(1 << house));
            } else if !hidden.is_empty() {
                self.replace(sets, cell, hidden)?;
            }
        }
        Ok(())
    }

    /// If a house can hold a digit only where it overlaps another house, removes the digit from the
    /// rest of that other house.
    fn locked_candidates(
        &mut self,
        sets: &mut [DigitSet],
        house: usize,
    ) -> Result<(), Contradiction> {
        for partition in &self.tables.partitions[house] {
            let mut unions = [DigitSet::EMPTY; Shape::MAX_SIZE / 2];
            let (mut seen, mut repeated) = (DigitSet::EMPTY, DigitSet::EMPTY);
            for (overlap, union) in partition.iter().zip(&mut unions) {
                let open = overlap.cells.iter().map(|&cell| sets[cell]);
                *union =
                    open.fold(
                        DigitSet::EMPTY,
                        |union, set| if set.has_several() { union | set } else { union },
                    );
                repeated |= seen & *union;
                seen |= *union;
            }
            for (overlap, union) in partition.iter().zip(unions) {
                let locked = union - repeated;
                if !locked.is_empty() {
                    overlap
                        .rest_of_other
                        .iter()
                        .try_for_each(|&cell| self.remove(sets, cell, locked))?;
                }
            }
        }
        Ok(())
    }
}

/// Removes the lowest-numbered house from a set, and returns it.
fn take_first(houses: &mut Houses) -> Option<usize> {
    let house = houses_in(*houses).next()?;
    *houses &= !(1 << house);
    Some(house)
}
