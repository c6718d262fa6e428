//! Starts the studies that advise, and carries out their advice.

use crate::{Entrant, Muster, Test, database_failure};
use muster_card_data::{CardId, Deck, GameId};
use muster_db::key_of_attachments;
use muster_engine::{
    Agent,
    lab::{Building, Findings, Plan, Study, StudyKind, Swapping},
};
use muster_model::{
    Failure,
    advice::BuildForm,
    decks::DeckKey,
    sheet::Presentation,
    testing::{JobId, TestReport, usual_games},
};

/// A result's explanation plays at most this many games for each one of the test, so that a quick test stays quick.
const GAMES_TO_EXPLAIN_ONE: u64 = 3;

impl Muster {
    /// The study that builds a deck around the cards of `from`, or from nothing. Its field is left empty.
    pub fn build_study(game: &GameId, from: Option<Entrant>, building: Building) -> Study<Entrant> {
        Study::Build {
            deck: from.unwrap_or_else(|| no_cards(game)),
            field: Vec::new(),
            building,
        }
    }

    /// The study that builds `count` opponents.
    pub fn field_study(game: &GameId, count: u32, building: Building) -> Study<Entrant> {
        Study::BuildField {
            deck: no_cards(game),
            count,
            building,
        }
    }

    /// Starts to build a deck or a field in the background. The result is stored when it ends.
    pub fn start_build(&self, form: &BuildForm) -> Result<JobId, Failure> {
        let game = GameId::main();
        let from = form.from.as_ref().map(|key| self.deck_for_editing(key)).transpose()?;
        let mut study = match form.opponent_count()? {
            Some(count) => Self::field_study(&game, count, form.building()),
            None => Self::build_study(&game, from.map(Entrant::from), form.building()),
        };
        let usual_field = self.usual_field(&study.decks()[0].deck)?;
        if let Some(field) = study.field_mut() {
            *field = usual_field;
        }
        let settings = form.settings()?.resolve(usual_games(&study), None);
        self.start(self.prepare_test(study, settings)?, true)
    }

    /// Starts to work out why the deck of a stored result loses. That is done once for a result, and after that the job
    /// is finished from the start.
    pub fn start_explanation(&self, result: u32) -> Result<JobId, Failure> {
        let stored = self
            .store
            .results(Some(&key_of_attachments(result)), 1)
            .map_err(database_failure)?;
        match stored.first() {
            Some(explanation) => Ok(self.finished_job(self.result(explanation.id)?)),
            None => Ok(self.start_explaining(result, self.explanation_test(result)?)),
        }
    }

    /// It plays the result's own lists, with the cards as they are today.
    fn explanation_test(&self, result: u32) -> Result<Test, Failure> {
        let plan: Plan = self.store.result_plan(result).map_err(database_failure)?;
        let Some((deck, field)) = deck_and_opponents(&plan) else {
            return Err(Failure::bad_input("that result has no losses to explain"));
        };
        let tested = Entrant::of_result(
            deck.clone(),
            self.result(result)?.heading.versions.first().cloned().flatten(),
        );
        let mut swapping = Swapping::default();
        swapping.owned_only = self.owns_all_of(deck)?;
        let study = Study::Explain {
            deck: tested,
            field: field.iter().cloned().map(Entrant::from).collect(),
            swapping,
        };
        let mut settings = plan.settings.clone();
        settings.games = usual_games(&study).min(GAMES_TO_EXPLAIN_ONE * settings.games * field.len() as u64);
        for agent in [&mut settings.agent, &mut settings.opposing_agent] {
            if matches!(agent, Agent::Search(_)) {
                *agent = Agent::Heuristic;
            }
        }
        self.prepare_test(study, settings)
    }

    fn owns_all_of(&self, deck: &Deck) -> Result<bool, Failure> {
        let pool = self.pool_for(deck)?;
        let is_owned = |entry| {
            pool.card_of(entry)
                .is_some_and(|card| card.owned() >= deck.copies(&card.id))
        };
        Ok(deck.counted().all(is_owned))
    }

    /// Makes the swap of a stored result's finding, or fills in one of its built decks, in the saved deck that the result
    /// was made from. With `undo`, it takes that change back. Changes to other cards stay. `place` counts from 0.
    pub fn follow_advice(&self, result: u32, place: usize, undo: bool) -> Result<DeckKey, Failure> {
        let report = self.result(result)?;
        let Some((key, tested)) = self.saved_deck_of(&report)? else {
            return Err(Failure::bad_input("that result is not of one of your saved decks"));
        };
        let with_cards_of = |list: &Deck| {
            let mut deck = tested.clone();
            deck.entries.clone_from(&list.entries);
            deck
        };
        let changed = with_cards_of(advised_list(&report.findings, place)?);
        // Swaps add up, but each built deck fills the same room, so it takes the place of one that was taken before.
        let offers = self.present(&report).offers;
        let taken = offers.iter().position(|offer| offer.change.is_made == Some(true));
        let [from, to] = match taken {
            _ if undo => [changed, tested],
            Some(taken) => [with_cards_of(advised_list(&report.findings, taken)?), changed],
            None => [tested, changed],
        };
        let today = self.deck_for_editing(&key)?.deck;
        let changed_cards = || differences(&from, &to);
        if changed_cards().all(|card| today.copies(card) == to.copies(card)) {
            return Ok(key);
        }
        // A built deck is the right size only if nothing else has been added or taken out.
        let still_fits = if offers.is_empty() || undo {
            changed_cards().all(|card| today.copies(card) == from.copies(card))
        } else {
            differences(&from, &today).next().is_none()
        };
        if !still_fits {
            return Err(Failure::bad_input(format!(
                "{} has been edited since, so this change no longer fits it, and was not made. Ask for advice on the deck as it is now",
                today.name
            )));
        }
        Ok(self.save_edits(&key, &from, &to)?.key)
    }

    /// Saves as a new deck the list that [`Self::follow_advice`] would make.
    pub fn save_advised(&self, result: u32, place: usize) -> Result<DeckKey, Failure> {
        self.save_once(advised_list(&self.result(result)?.findings, place)?)
    }

    /// The saved deck that a result was made from, if it is still there, and its list at the time.
    fn saved_deck_of(&self, report: &TestReport) -> Result<Option<(DeckKey, Deck)>, Failure> {
        let Some(Some(version @ DeckKey::Version(id, _))) = report.heading.versions.first() else {
            return Ok(None);
        };
        let key = DeckKey::Saved(*id);
        if self.deck_for_editing(&key).is_err() {
            return Ok(None);
        }
        Ok(Some((key, self.deck_for_editing(version)?.deck)))
    }

    /// Notes of each change that is on offer whether the saved deck has had it.
    pub(crate) fn mark_changes_made(&self, report: &TestReport, shown: &mut Presentation) -> Result<(), Failure> {
        let Some((key, tested)) = self.saved_deck_of(report)? else {
            return Ok(());
        };
        let today = self.deck_for_editing(&key)?.deck;
        let swaps = shown.findings.iter_mut().filter_map(|finding| finding.swapped.as_mut());
        for change in swaps.chain(shown.offers.iter_mut().map(|offer| &mut offer.change)) {
            let is_made = differences(&tested, &change.list).all(|card| today.copies(card) == change.list.copies(card));
            change.is_made = Some(is_made);
        }
        Ok(())
    }
}

/// The cards of which two decks have different numbers.
fn differences<'d>(one: &'d Deck, other: &'d Deck) -> impl Iterator<Item = &'d CardId> {
    let cards = one
        .counted()
        .chain(other.counted())
        .filter_map(|entry| entry.card.as_ref());
    cards.filter(|card| one.copies(card) != other.copies(card))
}

fn no_cards(game: &GameId) -> Entrant {
    Deck::new("a new deck", game.clone()).into()
}

/// The deck and the opponents of a plan whose losses can be explained.
pub(crate) fn deck_and_opponents(plan: &Plan) -> Option<(&Deck, &[Deck])> {
    if !plan.features().studies.contains(&StudyKind::Explain) {
        return None;
    }
    match &plan.study {
        Study::Sim { deck, opponent } => Some((deck, std::slice::from_ref(opponent))),
        Study::Matrix { decks } => decks.split_first(),
        Study::Gauntlet { deck, field }
        | Study::Compare { deck, field, .. }
        | Study::Impact { deck, field }
        | Study::Suggest { deck, field, .. } => Some((deck, field)),
        _ => None,
    }
}

fn advised_list(findings: &Findings, place: usize) -> Result<&Deck, Failure> {
    let list = match findings {
        Findings::Explanation(found) => found
            .findings
            .get(place)
            .and_then(|it| it.remedy.as_ref())
            .map(|it| &it.list),
        Findings::Built(built) => std::iter::once(&built.best)
            .chain(&built.alternatives)
            .nth(place)
            .map(|it| &it.list),
        Findings::BuiltField(built) => built.decks.get(place).map(|it| &it.list),
        _ => None,
    };
    list.ok_or_else(|| Failure::bad_input(format!("that result has no swap or deck number {}", place + 1)))
}
