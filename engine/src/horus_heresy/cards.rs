//! Players, cards and sets of cards, as small numbers and bits.

use std::{
    fmt,
    num::NonZero,
    ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Not, Sub, SubAssign},
};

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

/// One physical card. Even indices are the first player's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CardRef(NonZero<u16>);

/// Every [`CardRef::index`] is below this.
pub const INDICES: usize = 64 * WIDE;

impl CardRef {
    /// This bit is always set, so that an `Option<CardRef>` takes no more memory.
    const MARK: NonZero<u16> = NonZero::new(INDICES as u16).unwrap();

    pub fn new(owner: Player, number: u8) -> Self {
        Self::at(2 * u16::from(number) + owner as u16)
    }

    fn at(index: u16) -> Self {
        Self(Self::MARK | index)
    }

    pub fn owner(self) -> Player {
        if self.index().is_multiple_of(2) {
            Player::First
        } else {
            Player::Second
        }
    }

    /// Its place in its owner's list.
    pub fn number(self) -> u8 {
        (self.index() / 2) as u8
    }

    pub fn index(self) -> usize {
        usize::from(self.0.get()) % INDICES
    }
}

impl fmt::Debug for CardRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CardRef({})", self.index())
    }
}

/// The number of machine words in a [`CardSet`] that can hold any two decks.
pub const WIDE: usize = (2 * MAX_DECK).div_ceil(64);
/// The number of machine words for two decks of up to 64 cards. Games with these sets are much faster.
pub const NARROW: usize = 2;

/// Any of both players' cards, as `W` words of bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardSet<const W: usize = WIDE>([u64; W]);

impl<const W: usize> CardSet<W> {
    pub const EMPTY: Self = Self([0; W]);

    /// The same cards in fewer words, or in as many.
    pub fn narrowed<const TO: usize>(&self) -> CardSet<TO> {
        CardSet(std::array::from_fn(|word| self.0[word]))
    }

    /// The cards in this set that `player` owns.
    pub fn of(self, player: Player) -> Self {
        self & Self([0x5555_5555_5555_5555 << player as u32; W])
    }

    pub fn contains(&self, card: CardRef) -> bool {
        self.0[card.index() / 64 % W] >> (card.index() % 64) & 1 == 1
    }

    pub fn insert(&mut self, card: CardRef) {
        self.0[card.index() / 64 % W] |= 1 << (card.index() % 64);
    }

    pub fn remove(&mut self, card: CardRef) {
        self.0[card.index() / 64 % W] &= !(1 << (card.index() % 64));
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0
            .iter()
            .filter(|word| **word != 0)
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    /// Cheaper than counting, where a few cards are enough.
    pub fn has_at_least(&self, count: usize) -> bool {
        count == 0 || !self.is_empty() && (count == 1 || self.into_iter().nth(count - 1).is_some())
    }

    pub fn first(self) -> Option<CardRef> {
        self.into_iter().next()
    }

    pub fn filtered(mut self, mut keep: impl FnMut(CardRef) -> bool) -> Self {
        for card in self {
            if !keep(card) {
                self.remove(card);
            }
        }
        self
    }

    fn combine(self, other: Self, how: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| how(self.0[word], other.0[word])))
    }
}

impl<const W: usize> Default for CardSet<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> BitAnd for CardSet<W> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl<const W: usize> BitOr for CardSet<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl<const W: usize> Sub for CardSet<W> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

impl<const W: usize> BitOrAssign for CardSet<W> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> SubAssign for CardSet<W> {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<const W: usize> From<Option<CardRef>> for CardSet<W> {
    fn from(card: Option<CardRef>) -> Self {
        // Built word by word, it can stay in registers.
        let bit = |card: CardRef, word| u64::from(card.index() / 64 == word) << (card.index() % 64);
        card.map_or(Self::EMPTY, |card| Self(std::array::from_fn(|word| bit(card, word))))
    }
}

impl<const W: usize> FromIterator<CardRef> for CardSet<W> {
    fn from_iter<I: IntoIterator<Item = CardRef>>(cards: I) -> Self {
        let mut set = Self::EMPTY;
        cards.into_iter().for_each(|card| set.insert(card));
        set
    }
}

pub struct CardSetIter<const W: usize> {
    /// The bits that are yet to be visited, with the current word first.
    left: [u64; W],
    start: u16,
}

impl<const W: usize> IntoIterator for CardSet<W> {
    type Item = CardRef;
    type IntoIter = CardSetIter<W>;

    fn into_iter(self) -> CardSetIter<W> {
        CardSetIter { left: self.0, start: 0 }
    }
}

impl<const W: usize> Iterator for CardSetIter<W> {
    type Item = CardRef;

    fn next(&mut self) -> Option<CardRef> {
        while self.left[0] == 0 {
            if CardSet(self.left).is_empty() {
                return None;
            }
            self.left = std::array::from_fn(|word| self.left.get(word + 1).copied().unwrap_or(0));
            self.start += 64;
        }
        let bit = self.left[0].trailing_zeros() as u16;
        self.left[0] &= self.left[0] - 1;
        Some(CardRef::at(self.start + bit))
    }
}

/// One of a planet's three sectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SectorRef {
    #[default]
    Left,
    Middle,
    Right,
}

impl SectorRef {
    pub const ALL: [Self; 3] = [Self::Left, Self::Middle, Self::Right];
}
