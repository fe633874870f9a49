//! What a grid is to the puzzle that it belongs to.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Solution,
    Answer,
    Progress,
    Copy,
    EmptyGrid,
    Mask,
    GivensOfVariant,
    Id,
    Container,
}

impl Role {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Solution => "the solution of the puzzle beside it",
            Self::Answer => "the answer to the puzzle before it",
            Self::Progress => "a player's progress in the puzzle beside it",
            Self::Copy => "the same puzzle again",
            Self::EmptyGrid => "an empty grid beside a puzzle",
            Self::Mask => "a mask of noughts and ones",
            Self::GivensOfVariant => "the givens of a variant",
            Self::Id => "an id",
            Self::Container => "a list or an object with puzzles in it",
        }
    }
}
