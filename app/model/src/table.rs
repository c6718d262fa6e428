//! A game at the table, and what each click or key means there. The choices themselves come from the engine.

use crate::{face::Face, testing::percent};
use muster_card_data::Game;
use muster_engine::{
    log::Piece,
    table::{Board, Choice, Prompt, Token},
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tabletop {
    pub id: u32,
    /// The saved game's revision. A move is sent with it, so that it is never taken for the answer to a later prompt.
    pub revision: u32,
    pub title: String,
    pub notes: Vec<String>,
    pub game: Game,
    pub board: Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    Choose(usize),
    Undo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Choose(usize),
    /// Narrows the menu to one card's choices, or with `None` widens it again.
    Select(Option<Piece>),
}

/// A line of the menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub key: Option<char>,
    pub label: String,
    pub detail: String,
    pub test: String,
    pub press: Press,
    /// The choices that it stands for.
    pub choices: Vec<usize>,
}

/// A few words that tell a choice from the others of its card.
fn short_name(choice: &Choice) -> String {
    let verb = choice.label.split(' ').next().unwrap_or_default();
    match choice.detail.split_once(':') {
        _ if choice.is_by_hand => format!("{verb} by hand"),
        Some((timing, _)) if verb == "Use" => format!("{verb} {timing}"),
        _ => verb.to_owned(),
    }
}

impl Tabletop {
    /// Returns the face of a card in play, with its present numbers.
    pub fn face(&self, token: &Token) -> Option<Face> {
        let mut face = Face::of(&self.game, &self.board.cards[token.seen?.1]);
        for figure in face.flags.iter_mut().chain(&mut face.stats) {
            if let Some((_, now)) = token.changed.iter().find(|(field, _)| *field == figure.key) {
                figure.value = now.to_string();
            }
        }
        Some(face)
    }

    /// Drops all but the last `most` lines of the log.
    pub fn shorten_log(&mut self, most: usize) {
        let dropped = self.board.log.len().saturating_sub(most);
        self.board.log.drain(..dropped);
        self.board.news = self.board.news.saturating_sub(dropped);
    }

    /// A line for each text that the game is played without.
    pub fn unplayed(&self) -> Vec<String> {
        let line = |text: &String| match text.strip_suffix(": ?") {
            Some(name) => format!("{name} plays without the text that has not been entered"),
            None => format!("played without this text: {text}"),
        };
        self.board.ignored.iter().map(line).collect()
    }

    /// The notes other than [`Self::unplayed`].
    pub fn other_notes(&self) -> Vec<String> {
        let unplayed = self.unplayed();
        self.notes
            .iter()
            .filter(|note| !unplayed.contains(note))
            .cloned()
            .collect()
    }

    /// The seat drawn nearest the player, and then the other.
    pub fn seats(&self) -> [usize; 2] {
        let is_second_alone = self.board.sides[1].is_person && !self.board.sides[0].is_person;
        let near = self.board.viewer.map_or(usize::from(is_second_alone), usize::from);
        [near, 1 - near]
    }

    pub fn is_shared(&self) -> bool {
        self.board.sides.iter().all(|side| side.is_person)
    }

    fn choices(&self) -> impl Iterator<Item = (usize, &Choice)> {
        self.board
            .prompt
            .iter()
            .flat_map(|prompt| prompt.choices.iter().enumerate())
    }

    fn choices_of(&self, card: Piece) -> Vec<usize> {
        self.choices()
            .filter(|(_, choice)| choice.card == Some(card))
            .map(|(place, _)| place)
            .collect()
    }

    /// Says what a click on a card does. If the card has one choice, that is made. If it has several, the card is
    /// selected.
    pub fn press_card(&self, card: Piece, selected: Option<Piece>) -> Option<Press> {
        match self.choices_of(card)[..] {
            [] => None,
            [only] => Some(Press::Choose(only)),
            _ if selected == Some(card) => Some(Press::Select(None)),
            _ => Some(Press::Select(Some(card))),
        }
    }

    pub fn press_front(&self, front: usize, selected: Option<Piece>) -> Option<Press> {
        let card = selected.or(self.only_card());
        let fits = |choice: &Choice| choice.front == Some(front) && (choice.card.is_none() || choice.card == card);
        self.choices()
            .find(|(_, choice)| fits(choice))
            .map(|(place, _)| Press::Choose(place))
    }

    /// The card that every choice is about, if there is one.
    fn only_card(&self) -> Option<Piece> {
        let first = self.choices().next()?.1.card;
        if self.choices().all(|(_, choice)| choice.card == first) {
            first
        } else {
            None
        }
    }

    /// A line for each card that can act and each other choice, or for each choice of the selected card.
    pub fn menu(&self, selected: Option<Piece>) -> Vec<Item> {
        let Some(Prompt { choices, .. }) = &self.board.prompt else {
            return Vec::new();
        };
        let narrowed = selected.or(self.only_card());
        let mut keys = '1'..='9';
        let mut items: Vec<Item> = Vec::new();
        for (place, choice) in self
            .choices()
            .filter(|(_, choice)| narrowed.is_none() || choice.card == narrowed)
        {
            let group = match choice.card {
                Some(card) if narrowed.is_none() => self.choices_of(card),
                _ => vec![place],
            };
            if group[0] != place {
                continue;
            }
            if let Some(same) = items
                .iter_mut()
                .find(|item| self.are_alike_in_hand(&choices[item.choices[0]], choice))
            {
                same.choices.extend(group);
                continue;
            }
            let key = if choice.is_pass || choice.is_grave {
                choice.is_pass.then_some('p')
            } else {
                keys.next()
            };
            let card_of_group = if group.len() > 1 { choice.card } else { None };
            items.push(match card_of_group {
                None => Item {
                    key,
                    label: choice.label.clone(),
                    detail: choice.detail.clone(),
                    test: choice
                        .test
                        .map(|(needed, chance)| format!("Test {needed}+: {}", percent(chance)))
                        .unwrap_or_default(),
                    press: Press::Choose(place),
                    choices: group,
                },
                Some(card) => {
                    let uses = group.iter().map(|&index| &choices[index]);
                    let verbs = uses.filter(|choice| choice.front.is_none()).map(short_name);
                    let label = format!("{}…", self.name_of(card));
                    let detail = verbs.collect::<Vec<_>>().join(" · ");
                    Item {
                        key,
                        label,
                        detail,
                        test: String::new(),
                        press: Press::Select(Some(card)),
                        choices: group,
                    }
                }
            });
        }
        items.sort_by_key(|item| (choices[item.choices[0]].is_pass, choices[item.choices[0]].is_grave));
        items
    }

    /// Whether two choices play different copies of a card in a hand for the same thing.
    fn are_alike_in_hand(&self, one: &Choice, other: &Choice) -> bool {
        let in_hand = |choice: &Choice| {
            let mut hands = self.board.sides.iter().flat_map(|side| &side.hand);
            hands.any(|token| token.seen.is_some_and(|(card, _)| Some(card) == choice.card))
        };
        let is_command = one.front.is_none() && one.label.starts_with("Play ");
        is_command && (&one.label, &one.detail) == (&other.label, &other.detail) && in_hand(one) && in_hand(other)
    }

    fn name_of(&self, card: Piece) -> &str {
        let held = self
            .board
            .sides
            .iter()
            .flat_map(|side| [&side.hand, &side.fleet, &side.discard]);
        let mut tokens = held
            .chain(self.board.fronts.iter().flat_map(|front| &front.armies))
            .flatten();
        tokens
            .find_map(|token| token.seen.filter(|(own, _)| *own == card))
            .map_or("Card", |(_, place)| &self.board.cards[place].name)
    }

    /// Finds the step of a replay at which the next turn or battle begins, or the previous one if `forward` is false.
    /// With `turns_only`, battles are skipped.
    pub fn jump(&self, turns_only: bool, forward: bool) -> usize {
        let Board { step, steps, marks, .. } = &self.board;
        step_of_mark(marks, *step, *steps, turns_only, forward)
    }
}

/// As [`Tabletop::jump`], from `step` in a replay of so many `steps`.
#[doc(hidden)]
pub fn step_of_mark(
    marks: &[muster_engine::table::Mark],
    step: usize,
    steps: usize,
    turns_only: bool,
    forward: bool,
) -> usize {
    let mut starts = marks
        .iter()
        .filter(|mark| mark.is_turn || !turns_only)
        .map(|mark| mark.step);
    if forward {
        starts.find(|&start| start > step).unwrap_or(steps)
    } else {
        starts.rfind(|&start| start < step).unwrap_or(0)
    }
}
