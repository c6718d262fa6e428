//! Preparing a test of a deck, and running it.

use crate::{
    Muster,
    decks::samples,
    horus_heresy::{battles, reading},
    pool_of,
};
use muster_card_data::{Deck, Pool, ability, check, text::counted};
use muster_engine::{
    Features, Progress, Runner, Unplayable,
    horus_heresy::{DeckOdds, SectorBattle},
    lab::{
        Experiment, Findings, Plan, Settings, Study, StudyKind,
        questions::{
            can_meet, {self},
        },
        whole_weights,
    },
};
use muster_model::{
    Failure,
    decks::{DeckKey, OpenDeck},
    field::Weight,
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
    /// The key by which it was opened. For a saved deck, that goes on naming the latest version.
    pub(crate) key: Option<DeckKey>,
    /// How much it counts, if it is in a field.
    pub(crate) weight: Weight,
}

impl Entrant {
    /// A deck as a stored result played it.
    pub(crate) fn of_result(deck: Deck, version: Option<DeckKey>) -> Self {
        Self { version, ..deck.into() }
    }

    pub(crate) fn with_weight(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }

    pub(crate) fn is_same_deck(&self, other: &Self) -> bool {
        self.version == other.version && self.deck == other.deck
    }

    pub(crate) fn is_sample(&self) -> bool {
        matches!(self.version, Some(DeckKey::Sample(_)))
    }
}

impl From<Deck> for Entrant {
    fn from(deck: Deck) -> Self {
        Self {
            deck,
            version: None,
            key: None,
            weight: Weight::ONE,
        }
    }
}

impl From<OpenDeck> for Entrant {
    fn from(
        OpenDeck {
            key,
            revision,
            mut deck,
            ..
        }: OpenDeck,
    ) -> Self {
        if matches!(key, DeckKey::Version(..)) {
            deck.name += &format!("@{revision}");
        }
        Self {
            deck,
            key: Some(key.clone()),
            weight: Weight::ONE,
            version: Some(if let DeckKey::Saved(id) = key {
                DeckKey::Version(id, revision)
            } else {
                key
            }),
        }
    }
}

/// A test that has been checked and can be run. It holds the cards as they were when it was prepared.
pub struct Test {
    pub(crate) experiment: Experiment,
    pub(crate) heading: Heading,
}

impl Muster {
    pub fn lab_choices(&self, key: &DeckKey) -> Result<LabChoices, Failure> {
        let OpenDeck { deck, cards, .. } = self.deck_for_editing(key)?;
        let catalog = self.catalog()?;
        let decks = self.all_decks()?;
        let pool = pool_of(&catalog, &deck.game)?;
        let mut samples = Vec::new();
        let mut own = Vec::new();
        let mut own_baselines = Vec::new();
        let mut sample_baselines = Vec::new();
        for (other_key, other) in decks.iter().filter(|(_, other)| other.game == deck.game) {
            let is_sample = matches!(other_key, DeckKey::Sample(_));
            let choice = (other_key.to_string(), other.name.clone());
            if can_meet(pool, &deck, other) && (is_sample || other_key != key) {
                let opponents = if is_sample { &mut samples } else { &mut own };
                opponents.push(choice.clone());
            }
            if other_key != key && is_comparable(pool, &deck, other) {
                let baselines = if is_sample {
                    &mut sample_baselines
                } else {
                    &mut own_baselines
                };
                baselines.push(choice);
            }
        }
        let versions = if matches!(key, DeckKey::Saved(_)) {
            self.versions(key, 50)?
        } else {
            Vec::new()
        };
        let versions = versions
            .iter()
            .skip(1)
            .map(|version| (format!("{key}@{}", version.revision), version.label()));
        Ok(LabChoices {
            samples,
            own,
            baselines: versions.chain(own_baselines).chain(sample_baselines).collect(),
            players: questions::usual_options(&deck).map(|options| options.players),
            cards: cards
                .into_iter()
                .filter(|card| deck.copies(&card.id) > 0)
                .map(|card| card.name)
                .collect(),
            planets: questions::planets(pool),
            name: deck.name,
        })
    }

    pub fn deck_odds(&self, deck: &Deck) -> Result<DeckOdds, Failure> {
        let catalog = self.catalog()?;
        let deck = self.resolved(deck)?;
        let pool = pool_of(&catalog, &deck.game)?;
        questions::deck_odds(pool, &deck).ok_or_else(|| {
            Failure::bad_input(format!(
                "{} has no dice, flags or command lines to work out odds for",
                pool.game().name
            ))
        })
    }

    /// Returns the sample decks that `deck` can play against. See also [`Self::usual_field`].
    pub fn sample_field(&self, deck: &Deck) -> Result<Vec<Entrant>, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &deck.game)?;
        let field = samples().filter(|(_, other)| can_meet(pool, deck, other));
        field
            .map(|(key, _)| self.deck_for_editing(&key).map(Entrant::from))
            .collect()
    }

    /// Checks a study and makes it ready to run. An illegal deck gets a warning. A deck that cannot be played is
    /// refused, with a list of the values to fill in.
    pub fn prepare_test(&self, mut study: Study<Entrant>, mut settings: Settings) -> Result<Test, Failure> {
        let catalog = self.catalog()?;
        let mut warnings = Vec::new();
        // The sides of a sector battle are not meant to be legal decks.
        let is_checked = !matches!(study, Study::Battle(_));
        let first = study
            .decks()
            .first()
            .map(|entrant| entrant.deck.clone())
            .ok_or_else(|| Failure::bad_input("there is no deck to test"))?;
        let pool = pool_of(&catalog, &first.game)?;
        let options = settings.options.or(questions::usual_options(&first));
        let features = Features::of(&first.game);
        if !features.has_simulator() {
            let instead = if features.calculator.is_some() {
                ". The odds calculators work out its battles"
            } else {
                ""
            };
            return Err(Failure::bad_input(format!(
                "{} is a deck for {}, which has no simulator{instead}",
                first.name,
                pool.game().name
            )));
        }
        // The deck that a build starts from is not meant to be legal yet.
        let is_building = matches!(study.kind(), StudyKind::Build | StudyKind::BuildField);
        for Entrant { deck, .. } in study.decks().into_iter().skip(is_building.into()) {
            if deck.game != first.game {
                let other = &pool_of(&catalog, &deck.game)?.game().name;
                return Err(Failure::bad_input(format!(
                    "{} is a deck for {other}, and {} for {}",
                    deck.name,
                    first.name,
                    pool.game().name
                )));
            }
            if !is_checked {
                continue;
            }
            let mut seated = deck.clone();
            if let Some(options) = options {
                seated.set_term("players", Some(options.players));
            }
            for violation in check(pool, &seated).violations {
                let warning = format!("{} is not legal. {}", deck.name, violation.message);
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
        if ability::is_read_in(pool.game()) {
            warnings.extend(reading::warnings(
                pool,
                study.decks().into_iter().map(|entrant| &entrant.deck),
            ));
        }
        match &mut study {
            Study::Suggest { swapping, .. } | Study::Explain { swapping, .. } => {
                swapping.without_practice |= self.is_practice_hidden()?;
            }
            Study::Build { building, .. } | Study::BuildField { building, .. } => {
                building.without_practice |= self.is_practice_hidden()?;
            }
            _ => {}
        }
        if settings.weights.is_empty() {
            let weights: Vec<f64> = study
                .weighted_field()
                .iter()
                .map(|entrant| entrant.weight.get())
                .collect();
            settings.weights = whole_weights(&weights);
        }
        let heading = heading(&study, warnings);
        let study = study.try_map(|entrant| Ok::<_, Failure>(entrant.deck))?;
        Test::new(Plan::new(pool, study, settings), heading)
    }
}

/// Whether `other` can be compared with `deck`. In a game where opponents must be of different sides, the two must be
/// of the same side.
fn is_comparable(pool: &Pool, deck: &Deck, other: &Deck) -> bool {
    can_meet(pool, deck, other) == can_meet(pool, deck, deck)
}

fn heading(study: &Study<Entrant>, warnings: Vec<String>) -> Heading {
    let decks = study.decks();
    let deck = decks.first().map(|first| first.deck.name.clone()).unwrap_or_default();
    let of_field = |field: &[Entrant]| {
        if let [only] = field {
            only.deck.name.clone()
        } else {
            counted(field.len() as u64, "deck")
        }
    };
    let (subject, opponent) = match study {
        Study::Sim { opponent, .. } => (deck.clone(), opponent.deck.name.clone()),
        Study::Goldfish { dummy, .. } => (
            deck.clone(),
            dummy
                .as_ref()
                .map_or("Nobody".to_owned(), |dummy| format!("Dummy with {}", dummy.deck.name)),
        ),
        Study::Gauntlet { field, .. } => (deck.clone(), of_field(field)),
        Study::Compare { baseline, field, .. } => {
            (format!("{deck} compared with {},", baseline.deck.name), of_field(field))
        }
        Study::Impact { field, .. } => (format!("The cards of {deck}"), of_field(field)),
        Study::Suggest { field, .. } => (format!("Swaps for {deck}"), of_field(field)),
        Study::Explain { field, .. } => (format!("Why {deck} loses"), of_field(field)),
        Study::Build { deck: kept, field, .. } if kept.deck.size() > 0 => {
            (format!("Decks built around {deck}"), of_field(field))
        }
        Study::Build { field, .. } => ("Decks built to win".to_owned(), of_field(field)),
        Study::BuildField { .. } => ("Opponents built to win".to_owned(), "each other".to_owned()),
        Study::Battle(SectorBattle { sector, forces, .. }) => {
            let [mine, theirs] = forces.each_ref().map(|force| battles::force_summary(&force.deck));
            (format!("Battle at {sector}: {mine}"), theirs)
        }
        _ => (counted(decks.len() as u64, "deck"), "each other".to_owned()),
    };
    Heading {
        title: format!("{subject} against {opponent}"),
        deck,
        opponent,
        versions: decks.iter().map(|entrant| entrant.version.clone()).collect(),
        warnings,
    }
}

pub(crate) fn runner(threads: Option<usize>, progress: &Progress) -> Result<Runner<'_>, Failure> {
    if threads.is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads)) {
        return Err(Failure::bad_input(format!(
            "the number of threads must be from 1 to {MAX_THREADS}"
        )));
    }
    Runner::new(threads, progress).map_err(Failure::bad_input)
}

impl Test {
    pub(crate) fn new(plan: Plan, heading: Heading) -> Result<Self, Failure> {
        let is_building = matches!(plan.study.kind(), StudyKind::Build | StudyKind::BuildField);
        let refusal = |unplayable: Unplayable| {
            if is_building {
                Failure::bad_input(format!("cannot build a deck:\n  {}", unplayable.faults().join("\n  ")))
            } else {
                Failure::bad_input(unplayable)
            }
        };
        Ok(Self {
            experiment: Experiment::new(plan).map_err(refusal)?,
            heading,
        })
    }

    pub fn warnings(&self) -> &[String] {
        &self.heading.warnings
    }

    /// Runs the test, and blocks until every game is played or `progress` is cancelled. If `threads` is `None`, it uses
    /// a pool of one thread for each core, which all tests share.
    pub fn run(&self, threads: Option<usize>, progress: &Progress) -> Result<TestReport, Failure> {
        let started = Instant::now();
        let findings = self
            .experiment
            .run(&runner(threads, progress)?)
            .map_err(Failure::bad_input)?;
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
