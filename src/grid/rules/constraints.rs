//! The few general kinds of constraint that every rule is translated into, for the fast engine and
//! for the solving techniques.

use crate::grid::place::Cell;

/// Takes the constraints that the rules of a puzzle amount to. A digit is passed as its value.
pub(crate) trait Constraints {
    /// The digit of each cell passes `test`.
    fn restrict(&mut self, cells: &[Cell], test: &dyn Fn(i16) -> bool);

    /// The digits of each pair of cells pass `test`.
    fn relate(
        &mut self,
        pairs: &mut dyn Iterator<Item = [Cell; 2]>,
        test: &dyn Fn(i16, i16) -> bool,
    );

    /// The digits of the cells differ.
    fn differ(&mut self, cells: &[Cell]);

    /// The digits of the cells differ, and add up to `sum`.
    fn cage(&mut self, cells: &[Cell], sum: i16);

    /// The digits of the cells differ, and form one of the sets. Bit 0 of a set is the digit 1.
    fn one_of_sets(&mut self, cells: &[Cell], sets: Vec<u16>);

    /// The digits of the cells add up to `sum`. A cell that is listed twice counts twice.
    fn sum(&mut self, cells: &[Cell], sum: i16);

    /// The sums of some lists of cells, each multiplied by its factor, add up to zero.
    fn balance(&mut self, terms: &[(&[Cell], i16)]);

    /// In a whole row or column, the digits between the lowest and the highest add up to `sum`.
    fn sandwich(&mut self, line: &[Cell], sum: i16);

    /// The inner digits of a line lie between those at its ends.
    fn between(&mut self, line: &[Cell]);

    /// At least `count` of the cells hold `digit`.
    fn at_least(&mut self, count: usize, digit: i16, cells: &[Cell]);
}
