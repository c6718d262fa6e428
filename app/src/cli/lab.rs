//! `goldfish`, `sim`, the lab's studies, and their plans, shards and results.

use super::{Context, Output, advice, input, lab_args::*, logs, progress, tell};
use anyhow::{Result, ensure};
use muster_card_data::Deck;
use muster_engine::{
    Progress,
    lab::{Built, Findings, Study, Swapping},
};
use muster_model::{Failure, settings::SettingsRequest, sheet::Presentation, testing::*};
use muster_service::{Entrant, Test, as_csv, as_json, present};
use serde_json::json;
use std::sync::Mutex;

pub fn run(context: &Context, command: Lab) -> Result<Output> {
    let (study, play) = match command {
        Lab::Goldfish {
            deck,
            against,
            dummy_deck,
            play,
        } => (
            Study::Goldfish {
                deck,
                dummy: matches!(against, Passive::Dummy).then_some(dummy_deck),
            },
            play,
        ),
        Lab::Sim {
            deck,
            vs,
            log: None,
            play,
        } => (Study::Sim { deck, opponent: vs }, play),
        Lab::Sim {
            deck,
            vs,
            log: Some(path),
            play,
        } => {
            let test = prepare(context, entrants(context, Study::Sim { deck, opponent: vs })?, &play)?;
            return Ok(show(&logs::write(&test, play.how.threads, &path)?, play.how.csv));
        }
        Lab::Replay { file, number } => return logs::replay(&file, number),
        Lab::Gauntlet { deck, field } => {
            return run_against_field(
                context,
                Study::Gauntlet {
                    deck,
                    field: field.vs.clone(),
                },
                field,
                None,
            );
        }
        Lab::Matrix { decks, field } => {
            return run_against_field(
                context,
                Study::Matrix {
                    decks: [decks, field.vs.clone()].concat(),
                },
                field,
                None,
            );
        }
        Lab::Compare { baseline, deck, field } => {
            return run_against_field(
                context,
                Study::Compare {
                    deck,
                    baseline,
                    field: field.vs.clone(),
                },
                field,
                None,
            );
        }
        Lab::Impact { deck, field } => {
            return run_against_field(
                context,
                Study::Impact {
                    deck,
                    field: field.vs.clone(),
                },
                field,
                None,
            );
        }
        Lab::Suggest {
            deck,
            swaps,
            owned,
            lock,
            save,
            field,
        } => {
            let mut swapping = Swapping::default();
            swapping.swaps = swaps;
            swapping.owned_only = owned;
            swapping.locked = lock;
            return run_against_field(
                context,
                Study::Suggest {
                    deck,
                    field: field.vs.clone(),
                    swapping,
                },
                field,
                save,
            );
        }
        Lab::Explain { deck, owned, field } => {
            let mut swapping = Swapping::default();
            swapping.owned_only = owned;
            let study = Study::Explain {
                deck,
                field: field.vs.clone(),
                swapping,
            };
            return run_against_field(context, study, field, None);
        }
        Lab::Field(command) => return advice::field(context, command),
        Lab::Run { plan, how } => return run_test(context, &Test::from_plan(&input::file(&plan)?)?, &how, None),
        Lab::Merge { shards, csv } => {
            let files = shards
                .iter()
                .map(|path| input::file(path).map_err(|error| Failure::bad_input(format!("{error:#}"))));
            let (test, report) = muster_service::merge(files)?;
            return Ok(show(&store_if_a_study(context, &test, report), csv));
        }
        Lab::Results {
            id: Some(id),
            apply: Some(number),
            ..
        } => return advice::apply(context, id, number.get()),
        Lab::Results {
            id: Some(id),
            watch: Some(number),
            ..
        } => return advice::watch(context, id, number.get()),
        Lab::Results {
            id, csv, plan, delete, ..
        } => return results(context, id, csv, plan, delete),
    };
    start(context, entrants(context, study)?, play, None)
}

fn entrants(context: &Context, study: Study<String>) -> Result<Study<Entrant>> {
    ensure!(
        study.decks().iter().filter(|deck| **deck == "-").count() < 2,
        "only one of the decks can come from standard input"
    );
    study.try_map(|deck| input::entrant(context, &deck))
}

fn run_against_field(
    context: &Context,
    study: Study<String>,
    arguments: Field,
    save: Option<String>,
) -> Result<Output> {
    run_with_usual_field(context, entrants(context, study)?, arguments, save)
}

/// Adds the usual field to the opponents that the study has.
pub fn run_with_usual_field(
    context: &Context,
    mut study: Study<Entrant>,
    arguments: Field,
    save: Option<String>,
) -> Result<Output> {
    let tested = study
        .decks()
        .first()
        .map_or_else(|| Deck::new("", context.game()), |first| first.deck.clone());
    if let Some(field) = study.field_mut() {
        if !arguments.no_samples
            && let Ok(usual) = context.muster.field(&tested.game)
        {
            advice::warn_of_deleted_decks(&usual);
        }
        *field = context
            .muster
            .field_with(&tested, std::mem::take(field), arguments.no_samples)?;
    }
    start(context, study, arguments.play, save)
}

pub fn run_to_report(
    context: &Context,
    study: Study<Entrant>,
    games: Option<u64>,
    seed: u64,
    threads: Option<usize>,
) -> Result<TestReport> {
    let mut request = SettingsRequest::default();
    request.games = games;
    request.seed = Some(seed);
    let settings = request.resolve(usual_games(&study), None);
    play_and_store(context, &context.muster.prepare_test(study, settings)?, threads)
}

fn prepare(context: &Context, study: Study<Entrant>, play: &Play) -> Result<Test> {
    let tested = study.decks().first().map(|entrant| &entrant.deck);
    let settings = play.settings().resolve(usual_games(&study), tested);
    Ok(context.muster.prepare_test(study, settings)?)
}

fn start(context: &Context, study: Study<Entrant>, play: Play, save: Option<String>) -> Result<Output> {
    let test = prepare(context, study, &play)?;
    if play.plan {
        Ok(Output::file(test.plan_file()))
    } else {
        run_test(context, &test, &play.how, save)
    }
}

fn run_test(context: &Context, test: &Test, how: &How, save: Option<String>) -> Result<Output> {
    test.warnings().iter().for_each(|warning| tell("warning", warning));
    if let Some(shard) = how.shard {
        let progress = Progress::default();
        let run = || test.run_shard(shard, how.threads, &progress);
        return Ok(Output::file(progress::show("Playing", || share_done(&progress), run)?));
    }
    let report = play_and_store(context, test, how.threads)?;
    if let Some(name) = save {
        save_best_deck(context, &report.findings, name);
    }
    Ok(show(&report, how.csv))
}

fn share_done(progress: &Progress) -> f64 {
    progress.played() as f64 / progress.planned() as f64
}

/// Runs a test while it shows the progress, and each better deck that a build finds.
fn play_and_store(context: &Context, test: &Test, threads: Option<usize>) -> Result<TestReport> {
    let progress = Progress::default();
    let last_told = Mutex::new(Vec::new());
    let watch = || {
        if let Some(Findings::Built(Built { best, .. })) = progress.findings_so_far()
            && let Ok(mut last_told) = last_told.lock()
            && *last_told != best.entries
        {
            let cards: Vec<String> = best
                .entries
                .iter()
                .map(|entry| format!("{} {}", entry.count, entry.name))
                .collect();
            tell(
                "so far",
                format!(
                    "a deck that wins about {:.0}%: {}",
                    100.0 * best.win_rate,
                    cards.join(", ")
                ),
            );
            *last_told = best.entries;
        }
        share_done(&progress)
    };
    let report = progress::show("Playing", watch, || test.run(threads, &progress))?;
    Ok(store_if_a_study(context, test, report))
}

fn save_best_deck(context: &Context, findings: &Findings, name: String) {
    let (kind, deck) = match findings {
        Findings::Suggestion(suggestion) => ("suggested", suggestion.suggested.clone()),
        Findings::Built(built) => ("best", Some(built.best.list.clone())),
        _ => return,
    };
    let Some(mut deck) = deck else {
        return tell("note", "there is no suggested deck to save");
    };
    deck.name = name;
    match context.muster.save_deck(&deck) {
        Ok(_) => tell("note", format!("the {kind} deck is saved")),
        Err(failure) => tell("warning", format!("the {kind} deck was not saved: {failure}")),
    }
}

/// A script may run plain simulations by the thousand, so only the lab's studies are stored.
fn store_if_a_study(context: &Context, test: &Test, mut report: TestReport) -> TestReport {
    let is_plain = matches!(
        report.findings,
        Findings::Simulation(_) | Findings::Goldfish(_) | Findings::Invasion(_)
    );
    if !is_plain && let Err(failure) = context.muster.keep_result(test, &mut report) {
        tell("warning", format!("the result could not be stored: {failure}"));
    }
    report
}

fn show(report: &TestReport, csv: bool) -> Output {
    if csv {
        return Output::file(as_csv(report));
    }
    let mut shown = present(report);
    shown.notes.retain(|note| !report.heading.warnings.contains(note));
    Output::new(in_lines(shown), as_json(report))
}

pub fn in_lines(shown: Presentation) -> Vec<String> {
    const WIDEST: usize = 130;
    let mut lines = vec![format!("{}: {}", shown.title, shown.run)];
    if let Some((label, figure, verdict)) = &shown.headline {
        let interval = if figure.interval.is_empty() {
            String::new()
        } else {
            format!(" (95% interval {})", figure.interval)
        };
        lines.push(format!("\n{label}: {}{interval}. {verdict}", figure.text));
    }
    lines.extend(advice::in_lines(&shown));
    for sheet in &shown.sheets {
        let fits = sheet
            .lines(usize::MAX)
            .iter()
            .all(|line| line.chars().count() <= WIDEST);
        lines.push(format!("\n{}. {}", sheet.title, sheet.note));
        lines.extend(sheet.lines(if fits { usize::MAX } else { 1 }));
    }
    lines.extend(shown.notes.iter().map(|note| format!("\n{note}")));
    if !shown.ignored.is_empty() {
        lines.push("\nPlayed without this text:".to_owned());
    }
    lines.extend(shown.ignored.iter().map(|(text, why)| format!("  {text}\n    {why}")));
    lines.extend(shown.id.map(|id| format!("\nStored as result {id}.")));
    lines
}

fn results(context: &Context, id: Option<u32>, csv: bool, plan: bool, delete: bool) -> Result<Output> {
    let muster = &context.muster;
    Ok(match id {
        None => {
            let results = muster.results(None, 200)?;
            Output::new(
                results
                    .iter()
                    .map(|it| format!("{:>4}  {}  {}", it.id, it.made_at, it.summary))
                    .collect(),
                json!({ "results": results }),
            )
        }
        Some(id) if delete => muster
            .delete_result(id)
            .map(|()| Output::new(vec![format!("Deleted result {id}.")], json!({ "id": id })))?,
        Some(id) if plan => Output::file(muster.result_plan(id)?),
        Some(id) => show(&muster.result(id)?, csv),
    })
}
