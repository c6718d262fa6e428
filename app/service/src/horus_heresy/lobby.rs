//! Turns the form on the Play page into a game, or into a battle at one sector.

use crate::{Entrant, File, Muster, Test, pool_of};
use muster_card_data::{Deck, GameId};
use muster_engine::{
    horus_heresy::{
        SectorBattle, {self},
    },
    lab::Study,
};
use muster_model::{
    Failure,
    play::{Opponent, PlayChoices, PlayForm},
    testing::JobId,
};

impl Muster {
    pub fn play_choices(&self) -> Result<PlayChoices, Failure> {
        let catalog = self.catalog()?;
        let decks = self.all_decks()?;
        let pool = pool_of(&catalog, &GameId::horus_heresy())?;
        let names = |deck: &Deck| {
            deck.counted()
                .filter_map(|entry| Some(pool.unambiguous_name(pool.card_of(entry)?)))
                .collect()
        };
        let decks = decks.iter().filter(|(_, deck)| deck.game == GameId::horus_heresy());
        let mut sectors: Vec<_> = horus_heresy::sectors(pool).collect();
        sectors.sort_by_key(|sector| sector.number("requirement"));
        let sectors = sectors.into_iter().map(|sector| {
            let requirement = sector.number("requirement").unwrap_or_default();
            (sector.name.clone(), format!("{} (needs {requirement})", sector.name))
        });
        Ok(PlayChoices {
            decks: decks
                .map(|(key, deck)| (key.to_string(), deck.name.clone(), names(deck)))
                .collect(),
            planets: horus_heresy::planets(pool),
            sectors: sectors.collect(),
        })
    }

    pub(crate) fn prepare_game(&self, form: &PlayForm, usual_seed: u64) -> Result<Test, Failure> {
        let deck = |seat| match form.deck(seat) {
            Some(key) => self.deck_for_editing(&key).map(Entrant::from),
            None => Ok(Deck::new("No deck", GameId::horus_heresy()).into()),
        };
        let study = match form.opponent()? {
            _ if !form.sector.is_empty() => {
                let forces = [
                    self.force("Your force", &form.forces[0])?,
                    self.force("The enemy force", &form.forces[1])?,
                ];
                let mut battle = SectorBattle::new(form.sector.clone(), forces, [deck(0)?, deck(1)?]);
                battle.opponent_starts = form.opponent_starts;
                Study::Battle(battle)
            }
            Opponent::Nobody => Study::Goldfish {
                deck: deck(0)?,
                dummy: None,
            },
            Opponent::Dummy => Study::Goldfish {
                deck: deck(0)?,
                dummy: Some(deck(1)?),
            },
            _ => Study::Sim {
                deck: deck(0)?,
                opponent: deck(1)?,
            },
        };
        self.prepare_test(study, form.settings(usual_seed)?)
    }

    fn force(&self, name: &str, list: &str) -> Result<Entrant, Failure> {
        if list.trim().is_empty() {
            return Err(Failure::bad_input(format!(
                "{name} has no cards: add some from its deck, or type a list"
            )));
        }
        let (mut deck, _) = self.read_deck(&GameId::horus_heresy(), &File::new(name, list.as_bytes().to_vec()))?;
        deck.name = name.to_owned();
        Ok(deck.into())
    }

    /// Starts a background test that finds the odds of the form's sector battle.
    pub fn start_battle_test(&self, form: &PlayForm) -> Result<JobId, Failure> {
        self.start(self.prepare_game(form, 1)?, true)
    }
}
