//! Preparing a test of a deck, and running it.

use crate::{Muster, is_horus_heresy, pool_of, reading};
use muster_card_data::{Deck, Pool, check, text::counted};
use muster_engine::iron_sky::{Faction, Options};
use muster_engine::{
    Progress, Runner,
    horus_heresy::{self, DeckOdds, SectorBattle},
    lab::{Experiment, Findings, Plan, Settings, Study},
};
use muster_model::{
    Failure,
    decks::{DeckKey, OpenDeck},
    lab::LabChoices,
    testing::*,
};
use std::time::Instant;

const MAX_THREADS: usize = 256;

/// A deck to test, and the version or sample that it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub deck: Deck,
    version: Option<DeckKey>,
}

impl From<Deck> for Entrant {
    fn from(deck: Deck) -> Self {
        Self { deck, version: None }
    }
}

impl From<OpenDeck> for Entrant {
    fn from(OpenDeck { key, revision, mut deck, .. }: OpenDeck) -> Self {
        if matches!(key, DeckKey::Version(..)) {
            deck.name += &format!("@{revision}");
        }
        Self { deck, version: Some(if let DeckKey::Saved(id) = key { DeckKey::Version(id, revision) } else { key }) }
    }
}

/// A test that is known to be playable, with the cards as they were when it was prepared.
pub struct Test {
    pub(crate) experiment: Experiment,
    pub(crate) heading: Heading,
}

impl Muster {
    pub fn lab_choices(&self, key: &DeckKey) -> Result<LabChoices, Failure> {
        let OpenDeck { deck, cards, .. } = self.deck_for_editing(key)?;
        let (catalog, decks) = (self.catalog()?, self.all_decks()?);
        let pool = pool_of(&catalog, &deck.game)?;
        // Samples or the player's own, that can be played against or that can stand in for the deck.
        let others = |is_sample: bool, is_opponent: bool| -> Vec<(String, String)> {
            let wanted = decks.iter().filter(|(other_key, other)| {
                matches!(other_key, DeckKey::Sample(_)) == is_sample
                    && (other_key != key || is_sample && is_opponent)
                    && other.game == deck.game
                    && (is_horus_heresy(&deck.game) || can_meet(pool, &deck, other) == is_opponent)
            });
            wanted.map(|(key, deck)| (key.to_string(), deck.name.clone())).collect()
        };
        let versions = if matches!(key, DeckKey::Saved(_)) { self.versions(key, 50)? } else { Vec::new() };
        let versions = versions
            .iter()
            .skip(1)
            .map(|it| (format!("{key}@{}", it.revision), format!("Version {}, {}", it.revision, it.saved_at)));
        Ok(LabChoices {
            samples: others(true, true),
            own: others(false, true),
            baselines: versions.chain(others(false, false)).chain(others(true, false)).collect(),
            players: (!is_horus_heresy(&deck.game)).then(|| Options::usual_for(&deck).players),
            cards: cards.into_iter().filter(|card| deck.copies(&card.id) > 0).map(|card| card.name).collect(),
            planets: horus_heresy::planets(pool),
            name: deck.name,
        })
    }

    pub fn deck_odds(&self, deck: &Deck) -> Result<DeckOdds, Failure> {
        let (catalog, deck) = (self.catalog()?, self.resolved(deck)?);
        let pool = pool_of(&catalog, &deck.game)?;
        if !is_horus_heresy(&deck.game) {
            return Err(Failure::bad_input(format!(
                "{} has no dice, flags or command lines to work out odds for",
                pool.game().name
            )));
        }
        Ok(horus_heresy::odds(pool, &deck))
    }

    /// The sample decks that `deck` can meet, which are its field unless a player says otherwise.
    pub fn sample_field(&self, deck: &Deck) -> Result<Vec<Entrant>, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &deck.game)?;
        let samples = crate::decks::samples().filter(|(_, other)| can_meet(pool, deck, other));
        samples.map(|(key, _)| self.deck_for_editing(&key).map(Entrant::from)).collect()
    }

    /// An illegal deck is played, with a warning. One that cannot be played is refused, with what to fill in.
    pub fn prepare_test(&self, mut study: Study<Entrant>, settings: Settings) -> Result<Test, Failure> {
        let (catalog, mut warnings) = (self.catalog()?, Vec::new());
        // The sides of a sector battle are not meant to be legal decks.
        let is_checked = !matches!(study, Study::Battle(_));
        let first = study
            .decks()
            .first()
            .map(|it| it.deck.clone())
            .ok_or_else(|| Failure::bad_input("there is no deck to test"))?;
        let (pool, players) =
            (pool_of(&catalog, &first.game)?, settings.options.unwrap_or(Options::usual_for(&first)).players);
        if !has_simulator(&first.game) {
            let instead = if crate::is_own(&first.game) { "" } else { ". `muster odds` works out its battles" };
            return Err(Failure::bad_input(format!(
                "{} is a deck for {}, which has no simulator{instead}",
                first.name,
                pool.game().name
            )));
        }
        for Entrant { deck, .. } in study.decks() {
            if deck.game != first.game {
                let other = &pool_of(&catalog, &deck.game)?.game().name;
                return Err(Failure::bad_input(format!(
                    "{} is a deck for {other}, and {} for {}",
                    deck.name,
                    first.name,
                    pool.game().name
                )));
            }
            let mut seated = deck.clone();
            seated.set_term("players", Some(players));
            for violation in check(pool, &seated).violations.into_iter().filter(|_| is_checked) {
                let warning = format!("{} is not legal. {}", deck.name, violation.message);
                warnings.extend((!warnings.contains(&warning)).then_some(warning));
            }
        }
        if is_horus_heresy(&first.game) {
            warnings.extend(reading::warnings(pool, study.decks().into_iter().map(|entrant| &entrant.deck)));
        }
        if let Study::Suggest { swapping, .. } = &mut study {
            swapping.without_practice |= self.is_practice_hidden()?;
        }
        let heading = heading(&study, warnings);
        let study = study.try_map(|entrant| Ok::<_, Failure>(entrant.deck))?;
        Test::new(Plan::new(pool, study, settings), heading)
    }
}

/// In Iron Sky, a deck meets only those of the other faction.
fn can_meet(pool: &Pool, deck: &Deck, other: &Deck) -> bool {
    deck.game == other.game && (is_horus_heresy(&deck.game) || Faction::of(pool, deck) != Faction::of(pool, other))
}

fn heading(study: &Study<Entrant>, warnings: Vec<String>) -> Heading {
    let decks = study.decks();
    let deck = decks.first().map(|first| first.deck.name.clone()).unwrap_or_default();
    let of_field = |field: &[Entrant]| {
        if let [only] = field { only.deck.name.clone() } else { counted(field.len() as u64, "deck") }
    };
    let (subject, opponent) = match study {
        Study::Sim { opponent, .. } => (deck.clone(), opponent.deck.name.clone()),
        Study::Goldfish { dummy, .. } => {
            (deck.clone(), dummy.as_ref().map_or("Nobody".to_owned(), |it| format!("Dummy with {}", it.deck.name)))
        }
        Study::Gauntlet { field, .. } => (deck.clone(), of_field(field)),
        Study::Compare { baseline, field, .. } => {
            (format!("{deck} compared with {},", baseline.deck.name), of_field(field))
        }
        Study::Impact { field, .. } => (format!("The cards of {deck}"), of_field(field)),
        Study::Suggest { field, .. } => (format!("Swaps for {deck}"), of_field(field)),
        Study::Battle(SectorBattle { sector, forces, .. }) => {
            let [mine, theirs] = forces.each_ref().map(|force| counted(force.deck.size(), "card"));
            (format!("Battle at {sector}: {mine}"), theirs)
        }
        _ => (counted(decks.len() as u64, "deck"), "each other".to_owned()),
    };
    Heading {
        title: format!("{subject} against {opponent}"),
        deck,
        opponent,
        versions: decks.iter().map(|it| it.version.clone()).collect(),
        warnings,
    }
}

pub(crate) fn runner(threads: Option<usize>, progress: &Progress) -> Result<Runner<'_>, Failure> {
    if threads.is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads)) {
        return Err(Failure::bad_input(format!("the number of threads must be from 1 to {MAX_THREADS}")));
    }
    Runner::new(threads, progress).map_err(Failure::bad_input)
}

impl Test {
    pub(crate) fn new(plan: Plan, heading: Heading) -> Result<Self, Failure> {
        Ok(Self { experiment: Experiment::new(plan).map_err(Failure::bad_input)?, heading })
    }

    pub fn warnings(&self) -> &[String] {
        &self.heading.warnings
    }

    /// Blocks until every game is played, or `progress` is cancelled. With no number of `threads`, it shares one for
    /// each core with all other tests.
    pub fn run(&self, threads: Option<usize>, progress: &Progress) -> Result<TestReport, Failure> {
        let started = Instant::now();
        let findings = self.experiment.run(&runner(threads, progress)?).map_err(Failure::bad_input)?;
        Ok(self.report(findings, started.elapsed().as_secs_f64()))
    }

    pub(crate) fn report(&self, findings: Findings, seconds: f64) -> TestReport {
        TestReport {
            id: None,
            heading: self.heading.clone(),
            settings: self.experiment.plan().settings.clone(),
            seconds,
            findings,
        }
    }
}
