//! Shows what an import would do, or what it has done.

use super::Draft;
use crate::parts::*;
use leptos::prelude::*;
use muster_card_data::{Game, GameId, Outcome, OwnedCounts, RowOutcome, text::counted};
use muster_model::{
    cards::Coverage,
    import::*,
    reading::{Bookmark, BoxReading, CardReading, Concern},
    sentence,
};

/// The most rows of each kind that are listed.
const SHOWN: usize = 200;

pub fn show(draft: Draft, id: &GameId, game: Option<&Game>, report: ImportReport, is_working: Memo<bool>) -> AnyView {
    let ImportReport {
        rows,
        added,
        updated,
        unchanged,
        saved,
        change,
        ..
    } = report;
    let undone = Changes::from_context().undone;
    let is_undone = move || change.is_some_and(|change| undone.read().contains(&change));
    let heading = move || match saved {
        true if is_undone() => "This import has been undone",
        true => "Imported",
        false => "Preview. Nothing is changed yet.",
    };
    let good = added + updated + unchanged;
    let figure = |(label, count): (&'static str, u32)| {
        view! {
            <div>
                <dt>{label}</dt>
                <dd>{count}</dd>
            </div>
        }
    };
    let figures = [
        ("added", added),
        ("changed", updated),
        ("unchanged", unchanged),
        ("refused", rows.saturating_sub(good)),
    ];
    let problem = |problem: &ImportProblem| {
        vec![
            format!("{}, line {}", problem.file, problem.line),
            sentence(&problem.message),
        ]
    };
    let conflict = |conflict: &Conflict| {
        vec![
            conflict.name.clone(),
            conflict.field.clone(),
            shown(&conflict.mine).to_owned(),
            shown(&conflict.theirs).to_owned(),
        ]
    };
    let row = |row: &RowOutcome| {
        let differences: Vec<String> = row.differences.iter().map(difference).collect();
        vec![
            row.line.to_string(),
            row.name.clone(),
            if row.outcome == Outcome::Added {
                "Added".to_owned()
            } else {
                format!("Changed. {}", differences.join("; "))
            },
        ]
    };
    view! {
        <section class="panel stack" id="report">
            <div class="row">
                <h2 class="grow">{heading}</h2>
                {change.map(|change| view! { <UndoButton change /> })}
            </div>
            <dl class="figures-row" role="status">
                {figures.map(figure)}
            </dl>
            <div hidden=is_undone>
                {if saved { done(id, &report) } else { confirmation(draft, &report, is_working) }}
            </div>
            <p hidden=!report.is_backup>
                <a class="button" href="/backups">
                    "Restore it on the Backups page"
                </a>
            </p>
            <Notes notes=report.notices.clone() />
            {table("Refused", &["Where", "Why"], report.problems.iter().map(problem).collect())}
            {table(
                "Conflicts with your own values",
                &["Card", "Field", "Yours", "The file's"],
                report.conflicts.iter().map(conflict).collect(),
            )}
            {report.coverage.as_ref().map(|coverage| readings(coverage, &report.readings))}
            {(!saved && !report.columns.is_empty()).then(|| columns(draft, game, report.columns))}
            {table(
                if added + updated > SHOWN as u32 { "The first rows" } else { "Rows" },
                &["Line", "Card", "What happens"],
                report.preview.iter().map(row).collect(),
            )}
        </section>
    }
    .into_any()
}

fn done(game: &GameId, report: &ImportReport) -> AnyView {
    let has = |concern| report.readings.iter().any(|card| card.has(concern));
    let look = |concern, label: &'static str| {
        view! {
            <a class="button" hidden=!has(concern) href=Bookmark::start(None, concern).address()>
                {label}
            </a>
        }
    };
    view! {
        <div class="row">
            <a class="button primary" href="/decks">
                "Build a deck"
            </a>
            <a class="button" href=format!("/?game={game}")>
                "See the cards"
            </a>
            {look(Concern::Unread, "Reword the unread text")}
            {look(Concern::Remark, "See the remarks")}
            {report
                .new_game
                .then(|| {
                    view! {
                        <a class="button" href=format!("/games/{game}")>
                            "Set its deck rules"
                        </a>
                    }
                })}
        </div>
    }
    .into_any()
}

fn confirmation(draft: Draft, report: &ImportReport, is_working: Memo<bool>) -> AnyView {
    let good = report.added + report.updated + report.unchanged;
    let options = draft.options.get_untracked();
    let check = move |label: &'static str, name: &'static str, checked: bool, set: fn(&mut ImportOptions, bool)| {
        view! {
            <label class="check">
                <input
                    type="checkbox"
                    name=name
                    checked=checked
                    on:change=move |event| draft.options.update(|options| set(options, event_target_checked(&event)))
                />
                {label}
            </label>
        }
    };
    let counts = [
        (OwnedCounts::Replace, "Replace mine"),
        (OwnedCounts::Add, "Add to mine"),
        (OwnedCounts::Ignore, "Ignore them"),
    ];
    let owned = RwSignal::new(
        counts
            .iter()
            .find(|(kind, _)| *kind == options.merge.owned)
            .map_or("", |(_, label)| label)
            .to_owned(),
    );
    Effect::watch(
        move || owned.get(),
        move |label, _, _| {
            draft.options.update(|options| {
                options.merge.owned = counts
                    .iter()
                    .find(|(_, own)| own == label)
                    .map(|(kind, _)| *kind)
                    .unwrap_or_default()
            })
        },
        false,
    );
    let blocked = good == 0 || !report.problems.is_empty() && !options.skip_bad;
    view! {
        <div class="toolbar">
            <button class="primary" disabled=move || blocked || is_working.get() on:click=move |_| draft.import()>
                {format!("Import {}", counted(good, "row"))}
            </button>
            {report
                .columns
                .iter()
                .any(|column| column.field == "owned")
                .then(|| {
                    view! {
                        <Choice
                            label="The file's owned counts"
                            name="owned"
                            options=counts.map(|(_, label)| (label.to_owned(), label.to_owned())).to_vec()
                            value=owned
                        />
                    }
                })}
            {(!report.problems.is_empty() && good > 0)
                .then(|| check(
                    "Leave out the refused rows",
                    "skip-bad",
                    options.skip_bad,
                    |options, on| options.skip_bad = on,
                ))}
            {(!report.conflicts.is_empty())
                .then(|| check(
                    "Keep my values where they conflict",
                    "keep-mine",
                    options.merge.keep_mine,
                    |options, on| options.merge.keep_mine = on,
                ))}
        </div>
    }
    .into_any()
}

fn table(title: &'static str, headers: &'static [&'static str], rows: Vec<Vec<String>>) -> AnyView {
    let more = rows
        .len()
        .checked_sub(SHOWN)
        .filter(|&more| more > 0)
        .map(|more| view! { <p class="hint">{format!("And {more} more.")}</p> });
    let row = |cells: Vec<String>| view! { <tr>{cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> };
    let table = (!rows.is_empty()).then(|| {
        view! {
            <div class="listing" tabindex="0">
                <table>
                    <caption>{title}</caption>
                    <thead>
                        <tr>{headers.iter().map(|header| view! { <th scope="col">{*header}</th> }).collect_view()}</tr>
                    </thead>
                    <tbody>{rows.into_iter().take(SHOWN).map(row).collect_view()}</tbody>
                </table>
            </div>
        }
    });
    (table, more).into_any()
}

/// Shows how the simulator reads the new and changed cards.
fn readings(coverage: &Coverage, readings: &[CardReading]) -> AnyView {
    if readings.is_empty() {
        return ().into_any();
    }
    let text_box = |text: &BoxReading| {
        view! {
            <p class="hint" hidden=text.explained.meanings.is_empty()>
                {format!("{}: {}", text.title(), text.text())}
            </p>
            <Explanation explained=text.explained.clone() />
        }
    };
    let card = |card: &CardReading| {
        let boxes = card.boxes.iter().map(text_box);
        view! {
            <li class="reading">
                <strong>{card.name.clone()}</strong>
                {boxes.collect_view()}
            </li>
        }
    };
    let unread = coverage.cards - coverage.understood;
    let summary = match unread {
        0 => "All the text is understood.".to_owned(),
        _ => format!(
            "Some text on {} is kept, but not played until you reword it.",
            counted(unread as u64, "card")
        ),
    };
    view! {
        <div class="stack tight" id="readings">
            <h3>"How the simulator reads the cards"</h3>
            <p>{summary}</p>
            <ul class="log listing" tabindex="0" aria-label="Readings">
                {readings.iter().map(card).collect_view()}
            </ul>
            <p class="hint" hidden=readings.len() < SHOWN>
                {format!("These are the first {SHOWN}. Each card's page shows its own reading.")}
            </p>
        </div>
    }
    .into_any()
}

/// Shows a drop-down list for each column, with the fields that it could fill.
fn columns(draft: Draft, game: Option<&Game>, columns: Vec<Column>) -> AnyView {
    let own = [("name", "Name"), ("owned", "Owned"), ("provenance", "Provenance")]
        .map(|(key, label)| (key.to_owned(), label.to_owned()));
    let fields: Vec<_> = own
        .into_iter()
        .chain(
            game.iter()
                .flat_map(|game| &game.fields)
                .map(|field| (field.key.clone(), field.label.clone())),
        )
        .collect();
    let column = |Column { header, field, example }| {
        let is_known = fields.iter().any(|(key, _)| *key == field);
        let kept = (
            if is_known || field.is_empty() {
                header.clone()
            } else {
                field.clone()
            },
            "Keep as it is".to_owned(),
        );
        let options = fields
            .iter()
            .cloned()
            .chain([kept, (String::new(), "Leave out".to_owned())]);
        let mut seen = std::collections::HashSet::new();
        let options = options.filter(|(key, _)| seen.insert(key.clone())).collect();
        let value = RwSignal::new(field);
        let mapped = header.clone();
        Effect::watch(
            move || value.get(),
            move |field, _, _| drop(draft.options.write().mapping.insert(mapped.clone(), field.clone())),
            false,
        );
        view! {
            <div>
                <Choice label=header.clone() name=format!("column {header}") options value />
                <p class="hint example">{example}</p>
            </div>
        }
    };
    view! {
        <h3>"Columns"</h3>
        <div class="fields">{columns.into_iter().map(column).collect_view()}</div>
    }
    .into_any()
}
