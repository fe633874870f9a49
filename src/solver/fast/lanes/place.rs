//! Where the boxes lie, in a grid whose boxes are squares of side `B`.

use std::ops::{Index, IndexMut, Range};

use super::kernel::Square;

/// The boxes of the largest grid that the lanes take.
const MAX_BOXES: usize = 16;

/// The number of a box, in reading order.
#[derive(Clone, Copy)]
pub(super) struct BoxNumber(u8);

/// A value for each box. It always has room for `MAX_BOXES`, which is a power of two, so that a
/// mask can take the place of each bounds check.
pub(super) struct PerBox<T>([T; MAX_BOXES]);

/// Where a box lies, and which boxes share its lines.
#[derive(Clone, Copy)]
pub(super) struct BoxPlace<const B: usize> {
    pub(super) number: BoxNumber,
    corner: u8,
    /// The other boxes of its band and of its stack. The last entry is the box itself.
    pub(super) in_band: [BoxNumber; B],
    pub(super) in_stack: [BoxNumber; B],
}

impl BoxNumber {
    #[inline(always)]
    pub(super) const fn new<const B: usize>(band: usize, stack: usize) -> Self {
        Self((B * band + stack) as u8)
    }
}

impl<const B: usize> BoxPlace<B> {
    /// Every box, in runs that share no line, so that their instructions can overlap.
    ///
    /// Loops over this table are best left rolled: unrolled, the kernel ran 30% to 40% slower.
    pub(super) const ALL: Square<Self, B> = {
        let (mut boxes, mut index) = ([[Self::new(0, 0); B]; B], 0);
        while index < B * B {
            boxes[index / B][index % B] = Self::new(index % B, (index + index / B) % B);
            index += 1;
        }
        boxes
    };

    const fn new(band: usize, stack: usize) -> Self {
        let number = BoxNumber::new::<B>(band, stack);
        let (mut in_band, mut in_stack, mut index) = ([number; B], [number; B], 0);
        while index < B {
            in_band[index] = BoxNumber::new::<B>(band, (stack + index + 1) % B);
            in_stack[index] = BoxNumber::new::<B>((band + index + 1) % B, stack);
            index += 1;
        }
        Self { number, corner: (B * B * B * band + B * stack) as u8, in_band, in_stack }
    }

    /// The position in reading order of the cell in this row and column of the box.
    #[inline(always)]
    pub(super) const fn cell(&self, row: usize, column: usize) -> usize {
        self.corner as usize + B * B * row + column
    }

    /// The positions from the first cell of the box to its last.
    #[inline(always)]
    pub(super) const fn span(&self) -> Range<usize> {
        self.cell(0, 0)..self.cell(B - 1, B)
    }
}

impl<T: Copy> PerBox<T> {
    #[inline(always)]
    pub(super) fn filled(value: T) -> Self {
        Self([value; MAX_BOXES])
    }
}

impl<T> Index<BoxNumber> for PerBox<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, BoxNumber(number): BoxNumber) -> &T {
        &self.0[usize::from(number) % MAX_BOXES]
    }
}

impl<T> IndexMut<BoxNumber> for PerBox<T> {
    #[inline(always)]
    fn index_mut(&mut self, BoxNumber(number): BoxNumber) -> &mut T {
        &mut self.0[usize::from(number) % MAX_BOXES]
    }
}
