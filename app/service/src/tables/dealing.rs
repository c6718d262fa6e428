//! Collects each seat's deck, and deals the game once all are there.

use super::{
    on_map::MapTerms,
    saved::{Contents, SavedGame},
};
use crate::{
    File, Muster,
    decks::samples,
    import::{changes_of_import, with_changes},
    pool_of, refusal_to_play, sharing,
};
use muster_card_data::{Deck, GameId, Pool, check, text::listed};
use muster_engine::{
    Features,
    lab::{Experiment, Plan, Settings, Study},
    log::Seat,
    playtest::Playtest,
    table::GameRecord,
};
use muster_model::Failure;
use serde::{Deserialize, Serialize};

/// The longest deck code that a seat's holder may bring, in bytes.
const MAX_CODE_BYTES: usize = 256 << 10;

/// A table at which the game has yet to be dealt.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Waiting {
    pub game: GameId,
    pub settings: Settings,
    pub people: Vec<bool>,
    pub decks: Vec<Option<SeatDeck>>,
    /// For a game on a map. Of `settings`, only the seed then counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on_map: Option<MapTerms>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SeatDeck {
    Chosen(Deck),
    /// The cards that it carries are used at this table, and are not imported.
    Code(String),
    /// The game deals one, or is played without decks.
    Dealt,
}

/// The sample decks that a seat's holder may take in place of one of their own.
pub(crate) fn sample_decks(game: &GameId) -> impl Iterator<Item = &'static Deck> {
    samples().map(|(_, deck)| deck).filter(move |deck| deck.game == *game)
}

impl Waiting {
    /// `text` is a deck code, a link that holds one, or the name of a sample deck.
    pub fn bring(&mut self, seat: Seat, text: &str) -> Result<(), Failure> {
        let Some(slot @ None) = self.decks.get_mut(usize::from(seat)) else {
            return Err(Failure::bad_input("this seat has its deck already"));
        };
        if text.len() > MAX_CODE_BYTES {
            return Err(Failure::bad_input(format!(
                "a deck code here is {} KB at most",
                MAX_CODE_BYTES >> 10
            )));
        }
        let sample = sample_decks(&self.game).find(|deck| deck.name == text);
        *slot = Some(sample.map_or_else(
            || SeatDeck::Code(text.to_owned()),
            |deck| SeatDeck::Chosen(deck.clone()),
        ));
        Ok(())
    }
}

impl Muster {
    /// Checks the decks that are there, and deals the game if that is all of them.
    pub(super) fn deal_or_wait(&self, waiting: Waiting) -> Result<SavedGame, Failure> {
        let (pool, decks) = self.cards_and_decks(&waiting)?;
        if let Some(terms) = &waiting.on_map {
            return self.deal_on_map(&waiting, terms, &pool, decks);
        }
        let decks: Vec<Deck> = decks.into_iter().flatten().collect();
        let names = listed(&decks.iter().map(|deck| deck.name.as_str()).collect::<Vec<_>>(), "and");
        let has_rules = Features::of(&waiting.game).has_table;
        let is_complete = decks.len() == waiting.decks.len();
        let settings = waiting.settings.clone();
        let mut notes = Vec::new();
        let (title, contents) = if !has_rules {
            let playtest = Playtest::new(&pool, &decks, settings.seed).map_err(refusal_to_play)?;
            (format!("Playtest of {names}"), Contents::Playtest(Box::new(playtest)))
        } else if let [deck, opponent] = &decks[..] {
            // The reasons would tell of a list that is its player's secret.
            let illegal = decks.iter().filter(|deck| !check(&pool, deck).violations.is_empty());
            notes.extend(illegal.map(|deck| format!("{} is not a legal deck", deck.name)));
            let plan = Plan::new(
                &pool,
                Study::Sim {
                    deck: deck.clone(),
                    opponent: opponent.clone(),
                },
                settings,
            );
            let record = GameRecord::assisted(plan, &waiting.people).map_err(refusal_to_play)?;
            (
                format!("{} against {}", deck.name, opponent.name),
                Contents::Ruled(Box::new(record)),
            )
        } else {
            for deck in decks {
                let alone = Plan::new(&pool, Study::Goldfish { deck, dummy: None }, settings.clone());
                Experiment::new(alone).map_err(refusal_to_play)?;
            }
            (String::new(), Contents::Waiting(Box::new(waiting.clone())))
        };
        Ok(if is_complete {
            SavedGame::new(title, notes, contents)
        } else {
            let title = format!("{} with a friend", pool.game().name);
            SavedGame::new(title, notes, Contents::Waiting(Box::new(waiting)))
        })
    }

    /// The deck of each seat that has one, and the owner's cards with those that their codes add. Where both have a card, the
    /// owner's values hold.
    fn cards_and_decks(&self, waiting: &Waiting) -> Result<(Pool, Vec<Option<Deck>>), Failure> {
        let catalog = self.catalog()?;
        let mut pool = pool_of(&catalog, &waiting.game)?.clone();
        let mut decks = Vec::new();
        for seat_deck in &waiting.decks {
            let mut deck = match seat_deck {
                None | Some(SeatDeck::Dealt) => {
                    decks.push(None);
                    continue;
                }
                Some(SeatDeck::Chosen(deck)) => deck.clone(),
                Some(SeatDeck::Code(text)) => {
                    let code = sharing::read_code(text)?;
                    if code.game() != waiting.game {
                        return Err(Failure::bad_input(format!(
                            "that is not a deck for {}",
                            pool.game().name
                        )));
                    }
                    if let Some(file) = code.cards() {
                        pool = with_cards_of(&pool, file)?;
                    }
                    let file = File::new("Guest's deck", text.as_str());
                    muster_importers::read_deck(&pool, &file).map_err(Failure::bad_input)?.0
                }
            };
            pool.resolve(&mut deck);
            decks.push(Some(deck));
        }
        Ok((pool, decks))
    }
}

fn with_cards_of(pool: &Pool, file: File) -> Result<Pool, Failure> {
    let (edit, report) = changes_of_import(pool, &[file], &sharing::options_for_carried_cards())?;
    sharing::check_carried_cards(&report)?;
    Ok(with_changes(pool, edit))
}
