//! Imports a player's card tables. An import is saved whole or not at all.

use crate::{
    File, Muster, database_failure,
    horus_heresy::reading::{Detail, Explainer, owned},
    is_custom_game,
};
use muster_card_data::{
    Card, CardId, Difference, Game, GameId, Merged, Outcome, OwnedCounts, Pool, Problem, ScanId, ability,
    ability::Place,
    merge_tables,
    text::{counted, listed, nearest, one_line},
};
use muster_db::{Catalog, Edit, Listing};
use muster_importers::{CardSource, CardTable};
use muster_model::{Failure, cards::Coverage, import::*, reading::Concern};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

const PREVIEW_ROWS: usize = 200;
const MAX_DOUBTS: usize = 20;
const MAX_GAME_NAME: usize = 200;
/// Progress is counted in four steps for each row: reading it, merging it, parsing its text and writing it.
const STEPS_PER_ROW: u64 = 4;

/// How far the import under way has got.
#[derive(Default)]
pub(crate) struct ImportProgress {
    done: AtomicU64,
    total: AtomicU64,
}

impl ImportProgress {
    fn advance(&self, steps: usize) {
        self.done.fetch_add(steps as u64, Relaxed);
    }
}

impl Muster {
    /// Imports card tables into a game, and creates the game if it is not known. In a game where cards may share a
    /// name, the files' rows are treated as one table. In any other, a later file overrides an earlier one.
    pub fn import_cards(
        &self,
        game: &GameId,
        files: &[File],
        options: &ImportOptions,
    ) -> Result<ImportReport, Failure> {
        let progress = &self.import_progress;
        let report = if options.dry_run {
            self.catalog()
                .and_then(|catalog| plan(&catalog, game, files, options, progress))
                .map(|(_, report)| report)
        } else {
            let decide = |catalog: &Catalog| {
                let (edit, mut report) = plan(catalog, game, files, options, progress)?;
                report.saved = report.problems.is_empty()
                    || options.skip_bad && report.added + report.updated + report.unchanged > 0;
                Ok((report.saved.then_some(edit), report))
            };
            self.store
                .edit(decide, || progress.advance(1))
                .map_err(database_failure)
                .flatten()
                .map(|(change, mut report)| {
                    report.change = change;
                    report
                })
        };
        progress.total.store(0, Relaxed);
        report
    }

    /// Returns the progress, from 0 to 1, of an import that is running on another thread.
    pub fn import_progress(&self) -> f64 {
        let [done, total] =
            [&self.import_progress.done, &self.import_progress.total].map(|steps| steps.load(Relaxed) as f64);
        if total == 0.0 { 0.0 } else { (done / total).min(1.0) }
    }
}

fn plan(
    catalog: &Catalog,
    id: &GameId,
    files: &[File],
    options: &ImportOptions,
    progress: &ImportProgress,
) -> Result<(Edit, ImportReport), Failure> {
    let empty;
    let pool = match catalog.pool(id) {
        Some(pool) => pool,
        None => {
            empty = Pool::new(Game::new(id.clone()).map_err(Failure::bad_input)?, Vec::new());
            &empty
        }
    };
    let is_new = catalog.pool(id).is_none();
    let (edit, mut report) = plan_in(pool, is_new, files, options, progress)?;
    let games = catalog.pools().iter().map(|pool| pool.game().id.as_str());
    if is_new
        && options.new_game_name.is_none()
        && let [near] = nearest(id.as_str(), games, 1)[..]
    {
        report.notices.push(format!("{id} is a new game. Did you mean {near}?"));
    }
    Ok((edit, report))
}

/// Works out what importing `files` into `pool` would change, and stores nothing.
pub(crate) fn changes_of_import(
    pool: &Pool,
    files: &[File],
    options: &ImportOptions,
) -> Result<(Edit, ImportReport), Failure> {
    plan_in(pool, false, files, options, &ImportProgress::default())
}

/// The cards as they would be after an import.
pub(crate) fn with_changes(pool: &Pool, edit: Edit) -> Pool {
    let changed: std::collections::BTreeSet<_> = edit.cards.iter().map(|card| &card.id).collect();
    let kept = pool.cards().iter().filter(|card| !changed.contains(&card.id));
    let mut cards: Vec<_> = kept.cloned().collect();
    cards.extend(edit.cards);
    Pool::new(edit.game, cards)
}

fn plan_in(
    pool: &Pool,
    is_new: bool,
    files: &[File],
    options: &ImportOptions,
    progress: &ImportProgress,
) -> Result<(Edit, ImportReport), Failure> {
    let id = &pool.game().id;
    let mut source = CardSource::read(pool.game(), is_custom_game(id), files, &options.mapping);
    if is_new && let Some(name) = &options.new_game_name {
        source.game.name = game_name(name)?;
    }
    progress.done.store(0, Relaxed);
    progress.total.store(
        STEPS_PER_ROW * source.tables.iter().map(CardTable::row_count).sum::<usize>() as u64,
        Relaxed,
    );

    let mut import = Import {
        game: &source.game,
        cards: pool.cards().to_vec(),
        report: ImportReport::default(),
        listings: Vec::new(),
        lost_rewordings: BTreeSet::new(),
        options,
        progress,
    };
    import.report.new_game = is_new;
    import.report.is_backup = source.has_backup;
    import.report.notices = source.notices.clone();
    for (file, error) in &source.unreadable {
        import.report.problems.push(ImportProblem {
            file: file.clone(),
            line: error.line.unwrap_or(1),
            message: error.message.clone(),
        });
    }
    let (rows, problems): (Vec<_>, Vec<_>) = source
        .tables
        .iter()
        .map(|table| table.rows(&source.game, || progress.advance(1)))
        .unzip();
    let merges = merge_tables(&source.game, pool.cards(), rows, options.merge);
    for ((table, merged), problems) in source.tables.iter().zip(merges).zip(problems) {
        import.add_table(table, merged, problems);
    }
    let Import {
        mut cards,
        mut report,
        listings,
        lost_rewordings,
        ..
    } = import;
    if !lost_rewordings.is_empty() {
        let names = some_of(&Vec::from_iter(lost_rewordings));
        report.notices.push(format!(
            "the printed text changes, so its rewording is dropped: {names}"
        ));
    }
    let known = report.columns.iter().filter(|column| {
        source
            .game
            .field(&column.field)
            .is_some_and(|field| field.key != "name")
    });
    let is_strange = report.columns.len() > 1 && known.count() == 0;
    if !is_custom_game(id) && (is_strange || report.added + report.updated + report.unchanged < report.rows / 2) {
        let name = &source.game.name;
        report.is_doubtful_game = true;
        report.notices.push(format!(
            "these were read as {name} cards. If they are not, choose their game"
        ));
    }

    let mut scans = BTreeMap::new();
    for card in cards.iter_mut().filter(|card| card.scan.is_none()) {
        let picture = source.scan_of(card);
        card.scan = picture.map(ScanId::of);
        scans.extend(card.scan.clone().zip(picture.map(<[u8]>::to_vec)));
    }
    if !scans.is_empty() {
        report
            .notices
            .push(format!("{} taken as scans", counted(scans.len() as u64, "picture")));
    }

    let changed: Vec<Card> = cards
        .iter()
        .filter(|card| pool.get(&card.id) != Some(card))
        .cloned()
        .collect();
    report.notices.extend(practice_namesakes(pool, &changed));
    let mut renamed_sections = Vec::new();
    if !is_new && source.game.sections != pool.game().sections {
        let old = &pool.game().sections;
        let new = &source.game.sections;
        report.notices.push(format!(
            "the deck sections change from {} to {}",
            listed(old, "and"),
            listed(new, "and")
        ));
        if !new.contains(&old[0]) {
            renamed_sections.push((old[0].clone(), new[0].clone()));
        }
    }
    if ability::is_read_in(&source.game) {
        read_text(&Pool::new(source.game.clone(), cards), &changed, &mut report, progress);
    }
    let first = files.first().map_or("", |file| &file.name);
    let more = if files.len() > 1 {
        format!(" and {}", counted(files.len() as u64 - 1, "other file"))
    } else {
        String::new()
    };
    let mut edit = Edit::new(
        format!(
            "Imported {first}{more} ({} added, {} updated)",
            report.added, report.updated
        ),
        &source.game,
        changed,
    );
    edit.scans = scans.into_iter().collect();
    edit.listings = listings;
    edit.renamed_sections = renamed_sections;
    Ok((edit, report))
}

fn game_name(typed: &str) -> Result<String, Failure> {
    let name = one_line(typed);
    if !(1..=MAX_GAME_NAME).contains(&name.chars().count()) {
        return Err(Failure::bad_input(format!(
            "a new game needs a name, of {MAX_GAME_NAME} characters at most"
        )));
    }
    Ok(name)
}

/// Returns a notice if any new card has the same name as a practice card.
fn practice_namesakes(pool: &Pool, changed: &[Card]) -> Option<String> {
    let new_cards = changed
        .iter()
        .filter(|card| !card.is_practice() && pool.get(&card.id).is_none());
    let names: Vec<&String> = new_cards
        .map(|card| &card.name)
        .filter(|name| pool.named(name).any(Card::is_practice))
        .collect();
    if names.is_empty() {
        return None;
    }
    Some(format!(
        "kept apart from the practice card of the same name: {}. In a deck list the name now means your card. Only a \
        row whose provenance is practice changes a practice card",
        some_of(&names)
    ))
}

/// Adds to the report how the simulator reads the text of the `changed` cards.
fn read_text(pool: &Pool, changed: &[Card], report: &mut ImportReport, progress: &ImportProgress) {
    let explainer = Explainer::new(pool);
    let cards = owned(changed);
    let readings = explainer.cards(&cards, Detail::Concerns, || progress.advance(1));
    let mut with_text: Vec<_> = readings
        .iter()
        .zip(cards)
        .filter(|(reading, _)| !reading.boxes.is_empty())
        .collect();
    with_text.sort_by_key(|(reading, _)| (!reading.has(Concern::Unread), !reading.has(Concern::Remark)));
    let shown: Vec<_> = with_text.into_iter().take(PREVIEW_ROWS).map(|(_, card)| card).collect();
    report.readings = explainer.cards(&shown, Detail::Meanings, || {});
    report.coverage = Some(Coverage::of(&readings));
}

/// The state of an import while its tables are merged one after another.
struct Import<'a> {
    game: &'a Game,
    /// All the game's cards, with the tables so far merged in.
    cards: Vec<Card>,
    report: ImportReport,
    listings: Vec<Listing>,
    /// The names of the cards whose rewording is dropped because their printed text changes.
    lost_rewordings: BTreeSet<String>,
    options: &'a ImportOptions,
    progress: &'a ImportProgress,
}

impl Import<'_> {
    fn add_table(&mut self, table: &CardTable, merged: Merged, mut problems: Vec<Problem>) {
        self.progress.advance(merged.rows.len());
        self.listings.push(self.listing(table, &merged));

        let report = &mut self.report;
        let file = &table.name;
        report.rows += table.row_count() as u32;
        report.added += merged.count(Outcome::Added);
        report.updated += merged.count(Outcome::Updated);
        report.unchanged += merged.count(Outcome::Unchanged);
        report.notices.extend(table.notices(self.game));
        for Problem { line, message } in merged.doubts.iter().take(MAX_DOUBTS) {
            report.notices.push(format!("{file}, line {line}: {message}"));
        }
        if merged.doubts.len() > MAX_DOUBTS {
            let more = counted((merged.doubts.len() - MAX_DOUBTS) as u64, "more row");
            report.notices.push(format!("{file}: the same goes for {more}"));
        }
        for (header, field, example) in table
            .columns()
            .filter(|(header, _, example)| !header.is_empty() || !example.is_empty())
        {
            if report.columns.iter().all(|column| column.header != header) {
                let field = self.game.field(field).map_or(field, |known| &known.key).to_owned();
                report.columns.push(Column {
                    header: header.to_owned(),
                    field,
                    example: example.chars().take(80).collect(),
                });
            }
        }
        problems.extend(merged.problems);
        problems.sort_by_key(|problem| problem.line);
        report
            .problems
            .extend(problems.into_iter().map(|Problem { line, message }| ImportProblem {
                file: file.clone(),
                line,
                message,
            }));
        for row in merged.rows {
            report
                .conflicts
                .extend(
                    row.differences
                        .iter()
                        .filter(|difference| difference.conflict)
                        .map(|difference| Conflict {
                            file: file.clone(),
                            line: row.line,
                            name: row.name.clone(),
                            field: difference.field.clone(),
                            mine: difference.from.clone(),
                            theirs: difference.to.clone(),
                        }),
                );
            if row.differences.iter().any(is_dropped_rewording) {
                self.lost_rewordings.insert(row.name.clone());
            }
            if row.outcome != Outcome::Unchanged && report.preview.len() < PREVIEW_ROWS {
                report.preview.push(row);
            }
        }

        let mut changed: BTreeMap<CardId, Card> =
            merged.cards.into_iter().map(|card| (card.id.clone(), card)).collect();
        for card in &mut self.cards {
            if let Some(newer) = changed.remove(&card.id) {
                *card = newer;
            }
        }
        self.cards.extend(changed.into_values());
    }

    /// The cards on which the table and the known cards agree.
    fn listing(&self, table: &CardTable, merged: &Merged) -> Listing {
        let mut listing = Listing::default();
        for (_, field, _) in table.columns() {
            listing
                .fields
                .insert(self.game.field(field).map_or(field, |known| &known.key).to_owned());
        }
        if self.options.merge.owned != OwnedCounts::Replace {
            listing.fields.remove("owned");
        }
        listing.cards = merged.rows.iter().map(|row| row.card.clone()).collect();
        for row in merged
            .rows
            .iter()
            .filter(|row| row.outcome != Outcome::Unchanged || !row.differences.is_empty())
        {
            listing.cards.remove(&row.card);
        }
        listing
    }
}

/// Whether the difference is a rewording that was dropped along with its text. One that a row clears itself counts as a
/// conflict instead.
fn is_dropped_rewording(difference: &Difference) -> bool {
    let is_rewording = Place::BOTH
        .iter()
        .any(|place| place.plays_as_field() == difference.field);
    is_rewording && difference.to.is_empty() && !difference.conflict
}
