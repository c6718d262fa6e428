//! Players, cards and sets of cards, as small numbers and bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Not, Sub, SubAssign};

pub const MAX_DECK: usize = 250;

/// `First` holds the deck under test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    First,
    Second,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ByPlayer<T>(pub [T; 2]);

impl<T> Index<Player> for ByPlayer<T> {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self.0[player as usize]
    }
}

impl<T> IndexMut<Player> for ByPlayer<T> {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player as usize]
    }
}

/// One physical card. Even numbers are the first player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardRef(u16);

impl CardRef {
    pub fn new(owner: Player, number: u8) -> Self {
        Self(2 * u16::from(number) + owner as u16)
    }

    pub fn owner(self) -> Player {
        Player::BOTH[self.index() % 2]
    }

    /// Its place in its owner's list.
    pub fn number(self) -> u8 {
        (self.0 / 2) as u8
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

const WORDS: usize = (2 * MAX_DECK).div_ceil(64);

/// Any of both players' cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardSet([u64; WORDS]);

impl CardSet {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The cards in this set that `player` owns.
    pub fn of(self, player: Player) -> Self {
        self & Self([0x5555_5555_5555_5555 << player as u32; WORDS])
    }

    pub fn contains(&self, card: CardRef) -> bool {
        self.0[card.index() / 64 % WORDS] >> (card.index() % 64) & 1 == 1
    }

    pub fn insert(&mut self, card: CardRef) {
        self.0[card.index() / 64 % WORDS] |= 1 << (card.index() % 64);
    }

    pub fn remove(&mut self, card: CardRef) {
        self.0[card.index() / 64 % WORDS] &= !(1 << (card.index() % 64));
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().filter(|word| **word != 0).map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(self) -> Option<CardRef> {
        self.into_iter().next()
    }

    pub fn such_that(self, mut keep: impl FnMut(CardRef) -> bool) -> Self {
        self.into_iter().filter(|&card| keep(card)).collect()
    }

    fn combine(self, other: Self, how: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| how(self.0[word], other.0[word])))
    }
}

impl BitAnd for CardSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl BitOr for CardSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl Sub for CardSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl BitOrAssign for CardSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl SubAssign for CardSet {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl From<Option<CardRef>> for CardSet {
    fn from(card: Option<CardRef>) -> Self {
        card.into_iter().collect()
    }
}

impl FromIterator<CardRef> for CardSet {
    fn from_iter<I: IntoIterator<Item = CardRef>>(cards: I) -> Self {
        let mut set = Self::EMPTY;
        cards.into_iter().for_each(|card| set.insert(card));
        set
    }
}

pub struct Members {
    left: CardSet,
    word: usize,
}

impl IntoIterator for CardSet {
    type Item = CardRef;
    type IntoIter = Members;

    fn into_iter(self) -> Members {
        Members { left: self, word: 0 }
    }
}

impl Iterator for Members {
    type Item = CardRef;

    fn next(&mut self) -> Option<CardRef> {
        loop {
            let bits = self.left.0.get_mut(self.word)?;
            if *bits != 0 {
                let bit = bits.trailing_zeros() as usize;
                *bits &= *bits - 1;
                return Some(CardRef((self.word * 64 + bit) as u16));
            }
            self.word += 1;
        }
    }
}
