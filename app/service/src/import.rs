//! Bringing a player's card tables in, all or nothing.

use crate::{File, Muster, cards::coverage, has_simulator, pool_of, stored};
use muster_card_data::{Card, GameId, Pool, Problem, merge};
use muster_importers::CardTable;
use muster_model::{Failure, cards::*};
use std::collections::BTreeMap;

/// Lets the store's errors and the service's own travel through one transaction.
struct Abort(Failure);

impl From<muster_db::Error> for Abort {
    fn from(error: muster_db::Error) -> Self {
        Self(stored(error))
    }
}

impl Muster {
    /// A later file lies over an earlier one, just as if they were imported in turn.
    pub fn import_cards(&self, game: &GameId, files: &[File], options: ImportOptions) -> Result<ImportReport, Failure> {
        let imported = self.store.change_cards(|catalog| {
            let (cards, mut report) = plan(pool_of(catalog, game).map_err(Abort)?, files);
            report.saved = !options.dry_run && (report.problems.is_empty() || options.skip_bad);
            Ok((if report.saved { cards } else { Vec::new() }, report))
        });
        imported.map_err(|Abort(failure)| failure)
    }
}

/// The cards that the files would add or change.
fn plan(pool: &Pool, files: &[File]) -> (Vec<Card>, ImportReport) {
    let game = pool.game();
    let mut report = ImportReport::default();
    let mut all: BTreeMap<_, Card> = pool.cards().iter().map(|card| (card.id.clone(), card.clone())).collect();
    for file in files {
        let mut problems = match CardTable::read(game, file) {
            Err(error) => vec![Problem { line: error.line.unwrap_or(1), message: error.message }],
            Ok(table) => {
                report.notices.extend(table.notices().iter().map(|notice| format!("{}: {notice}", file.name)));
                let (rows, mut problems) = table.rows(game);
                let mut bad_lines: Vec<u64> = problems.iter().map(|problem| problem.line).collect();
                bad_lines.dedup();
                let merged = merge(game, &all.values().cloned().collect::<Vec<_>>(), &rows);
                report.rows += (rows.len() + bad_lines.len()) as u32;
                report.added += merged.added;
                report.updated += merged.updated;
                report.unchanged += merged.unchanged;
                all.extend(merged.cards.into_iter().map(|card| (card.id.clone(), card)));
                problems.extend(merged.problems);
                problems
            }
        };
        problems.sort_by_key(|problem| problem.line);
        report.problems.extend(problems.into_iter().map(|Problem { line, message }| ImportProblem {
            file: file.name.clone(),
            line,
            message,
        }));
    }
    let changed: Vec<Card> = all.values().filter(|card| pool.get(&card.id) != Some(card)).cloned().collect();
    report.coverage =
        has_simulator(&game.id).then(|| coverage(&Pool::new(game.clone(), all.into_values().collect()), &changed));
    (changed, report)
}
