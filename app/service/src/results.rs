//! Stores and lists the results of tests, and writes a result as JSON or CSV.

use crate::{
    Muster, Test,
    advice::deck_and_opponents,
    database_failure,
    horus_heresy::battles,
    present,
    shards::{PlanFile, to_json},
};
use muster_card_data::Deck;
use muster_db::{Store, key_of_attachments};
use muster_engine::lab::{Findings, Plan, Suggestion};
use muster_model::{Failure, decks::DeckKey, sheet::Presentation, testing::*};
use serde_json::{Value, json};

/// Returns the key under which a deck's results are stored. All versions of a deck share it.
fn deck_id_for_results(key: &DeckKey) -> String {
    if let DeckKey::Version(id, _) = key {
        id.to_string()
    } else {
        key.to_string()
    }
}

pub(crate) fn store_result(store: &Store, test: &Test, report: &mut TestReport) -> Result<(), Failure> {
    let headline = present(report)
        .headline
        .map(|(label, figure, _)| format!(": {} {}", label.to_lowercase(), figure.text));
    let summary = report.heading.title.clone() + &headline.unwrap_or_default();
    let deck = report
        .heading
        .versions
        .first()
        .and_then(Option::as_ref)
        .map(deck_id_for_results);
    report.id = Some(
        store
            .add_result(deck.as_deref(), &summary, test.experiment.plan(), report)
            .map_err(database_failure)?,
    );
    Ok(())
}

pub(crate) fn store_explanation(
    store: &Store,
    result: u32,
    test: &Test,
    report: &mut TestReport,
) -> Result<(), Failure> {
    let plan = test.experiment.plan().for_replays();
    let id = store.add_result(Some(&key_of_attachments(result)), &report.heading.title, &plan, report);
    report.id = Some(id.map_err(database_failure)?);
    Ok(())
}

pub(crate) fn listed(
    muster_db::Listed {
        id, made_at, summary, ..
    }: muster_db::Listed,
) -> Listed {
    Listed { id, made_at, summary }
}

impl Muster {
    /// As [`present`], but for a stored result it adds what a player can go on to, such as the pairings that can be
    /// replayed.
    pub fn present(&self, report: &TestReport) -> Presentation {
        let mut shown = present(report);
        if let Some(plan) = report.id.and_then(|id| self.store.result_plan::<Plan>(id).ok()) {
            shown.pairings = plan.pairings();
            shown.set_up = battles::set_up(&plan);
            shown.can_be_explained = deck_and_opponents(&plan).is_some();
        }
        if report.id.is_some()
            && let Err(failure) = self.mark_changes_made(report, &mut shown)
        {
            shown.notes.push(failure.sentence());
        }
        shown
    }

    /// Stores a result with its plan, and gives it its id.
    pub fn keep_result(&self, test: &Test, report: &mut TestReport) -> Result<(), Failure> {
        store_result(&self.store, test, report)
    }

    /// Lists the stored results of one deck, or of all decks, newest first.
    pub fn results(&self, deck: Option<&DeckKey>, limit: u32) -> Result<Vec<Listed>, Failure> {
        Ok(self
            .store
            .results(deck.map(deck_id_for_results).as_deref(), limit)
            .map_err(database_failure)?
            .into_iter()
            .map(listed)
            .collect())
    }

    pub fn result(&self, id: u32) -> Result<TestReport, Failure> {
        Ok(TestReport {
            id: Some(id),
            ..self.store.result_report(id).map_err(database_failure)?
        })
    }

    /// Whether the cards and the saved decks that a result was played with are still as they were.
    pub fn is_result_current(&self, id: u32) -> Result<bool, Failure> {
        let plan: Plan = self.store.result_plan(id).map_err(database_failure)?;
        let decks = plan.study.decks();
        for (played, version) in decks.iter().zip(self.result(id)?.heading.versions) {
            let Some(DeckKey::Version(deck, revision)) = version else {
                continue;
            };
            // An earlier version that was asked for by its number never changes.
            if played.name.ends_with(&format!("@{revision}")) {
                continue;
            }
            let today = self.deck_for_editing(&DeckKey::Saved(deck));
            if !today.is_ok_and(|today| today.deck.counted().eq(played.counted())) {
                return Ok(false);
            }
        }
        let catalog = self.catalog()?;
        let pool = decks.first().and_then(|deck| catalog.pool(&deck.game));
        Ok(pool.is_some_and(|pool| plan.has_the_cards_of(pool)))
    }

    /// Returns the plan file that reproduces a result.
    pub fn result_plan(&self, id: u32) -> Result<String, Failure> {
        Ok(to_json(&PlanFile {
            heading: self.result(id)?.heading,
            plan: self.store.result_plan(id).map_err(database_failure)?,
        }))
    }

    pub fn delete_result(&self, id: u32) -> Result<(), Failure> {
        self.store.delete_result(id).map_err(database_failure)
    }

    /// Saves the deck that a result suggests as a new one.
    pub fn save_suggested(&self, id: u32) -> Result<DeckKey, Failure> {
        self.create_deck(&suggested(self.result(id)?.findings)?)
    }

    /// Makes a result's swaps in the deck that was tested, as its next version. Later changes to other cards stay.
    pub fn apply_suggested(&self, id: u32) -> Result<DeckKey, Failure> {
        let TestReport { heading, findings, .. } = self.result(id)?;
        let Some(Some(version @ DeckKey::Version(deck, _))) = heading.versions.first() else {
            return Err(Failure::bad_input("that result is not of one of your saved decks"));
        };
        let tested = self.deck_for_editing(version)?.deck;
        let mut swapped = tested.clone();
        swapped.entries = suggested(findings)?.entries;
        Ok(self.save_edits(&DeckKey::Saved(*deck), &tested, &swapped)?.key)
    }
}

fn suggested(findings: Findings) -> Result<Deck, Failure> {
    match findings {
        Findings::Suggestion(Suggestion {
            suggested: Some(deck), ..
        }) => Ok(deck),
        _ => Err(Failure::bad_input("that result suggests no deck")),
    }
}

/// Returns a result as JSON: the keys of its findings, and then the details of the run that produced them.
pub fn as_json(
    TestReport {
        id,
        heading,
        settings,
        seconds,
        findings,
    }: &TestReport,
) -> Value {
    let Value::Object(tagged) = json!(findings) else {
        return Value::Null;
    };
    let mut json = tagged.into_values().next().unwrap_or_default();
    let versions: Vec<_> = heading
        .versions
        .iter()
        .map(|key| key.as_ref().map(DeckKey::to_string))
        .collect();
    let made = [
        ("deck", json!(heading.deck)),
        ("opponent", json!(heading.opponent)),
        ("versions", json!(versions)),
        ("seed", json!(settings.seed)),
        ("settings", json!(settings)),
        ("seconds", json!(seconds)),
        ("warnings", json!(heading.warnings)),
        ("id", json!(id)),
    ];
    for (key, value) in made {
        json[key] = value;
    }
    json
}

/// Returns a result's main table as CSV, with the details of the run repeated on every row.
pub fn as_csv(report: &TestReport) -> String {
    let heading = &report.heading;
    let settings = &report.settings;
    let mut made = vec![
        ("Test", heading.title.clone()),
        (
            "Version",
            heading
                .versions
                .first()
                .and_then(Option::as_ref)
                .map(DeckKey::to_string)
                .unwrap_or_default(),
        ),
        ("Seed", settings.seed.to_string()),
        ("Games asked for", settings.games.to_string()),
        ("Agent", settings.agent.to_string()),
        ("Opposing agent", settings.opposing_agent.to_string()),
        ("Planet", settings.table.planet.clone().unwrap_or_default()),
        (
            "Role",
            json!(settings.table.role).as_str().unwrap_or_default().to_owned(),
        ),
    ];
    if let Some(options) = settings.options {
        made.extend([
            ("Rules", options.to_string()),
            ("Practice data", report.findings.caveats().practice_data.join(", ")),
        ]);
    }
    let shown = present(report);
    let main_table = shown.exported.as_ref().or(shown.sheets.first());
    let rows = main_table.map(|sheet| sheet.spread()).unwrap_or_default();
    muster_importers::write_csv(rows.into_iter().enumerate().map(|(line, mut row)| {
        row.extend(
            made.iter()
                .map(|(header, value)| if line == 0 { header.to_string() } else { value.clone() }),
        );
        row
    }))
}
