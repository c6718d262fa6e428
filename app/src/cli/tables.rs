//! The `table` commands, which play a game on a map.

use super::{Context, Output, input, matches::Terms};
use anyhow::{Context as _, Result, bail, ensure};
use clap::{Args, Subcommand};
use muster_card_data::text::{fold, listed};
use muster_engine::log::Seat;
use muster_service::tables::{
    Access, Looking, MapMove, MapTable, NewMapSeat, NewMapTable, Scene, SeatsDeck, Sitter, TableMove, TableView,
};
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(Subcommand)]
pub enum Command {
    /// Start a game of the game that --game names
    Open {
        /// Who takes each seat: person, heuristic or random
        #[arg(long, required = true, value_delimiter = ',', value_name = "PLAYER,PLAYER")]
        seats: Vec<Sitter>,
        #[command(flatten)]
        terms: Terms,
        /// [default: a secret one]
        #[arg(long)]
        seed: Option<u64>,
        /// Only keep track of a game on a real board
        #[arg(long)]
        companion: bool,
    },
    /// Print how the game stands, and the numbered choices
    Show(At),
    /// Take one of the numbered choices
    Choose {
        #[command(flatten)]
        at: At,
        choice: usize,
    },
    /// Carry out a team's written orders or dice. With any fault, nothing changes
    Orders {
        #[command(flatten)]
        at: At,
        /// A file, or - for standard input
        file: PathBuf,
    },
    /// Make the game master's corrections
    Correct {
        #[command(flatten)]
        at: At,
        /// A file, or - for standard input
        file: PathBuf,
    },
    /// Take back the last move
    Undo(At),
}

#[derive(Args)]
pub struct At {
    /// The number of the table
    table: u32,
    /// The team for which the game master acts [default: the first that has yet to]
    #[arg(long, value_name = "NAME")]
    team: Option<String>,
}

pub fn run(context: &Context, command: Command) -> Result<Output> {
    let (at, made) = match command {
        Command::Open {
            seats,
            terms,
            seed,
            companion,
        } => {
            let table = open(context, seats, &terms, seed, companion)?;
            (At { table, team: None }, None)
        }
        Command::Show(at) => (at, None),
        Command::Choose { at, choice } => {
            let place = choice.checked_sub(1).context("the choices are numbered from 1")?;
            (at, Some(MapMove::Choose(place)))
        }
        Command::Orders { at, file } => (at, Some(MapMove::Write(text_of(&file)?))),
        Command::Correct { at, file } => (at, Some(MapMove::Correct(text_of(&file)?))),
        Command::Undo(at) => {
            let step = look(context, &at)?.step;
            context
                .muster
                .move_at_table(&Access::Owner(at.table), step, &TableMove::Undo)?;
            (at, None)
        }
    };
    if let Some(made) = made {
        let before = look(context, &at)?;
        let made = TableMove::OnMap(Some(before.seat), made);
        context
            .muster
            .move_at_table(&Access::Owner(at.table), before.step, &made)?;
    }
    show(&look(context, &at)?)
}

fn text_of(path: &Path) -> Result<String> {
    let file = input::file(path)?;
    file.text().with_context(|| file.name.clone())
}

fn open(context: &Context, sitters: Vec<Sitter>, terms: &Terms, seed: Option<u64>, is_companion: bool) -> Result<u32> {
    let game = context.game();
    ensure!(terms.decks.len() <= sitters.len(), "there are more decks than seats");
    let mut seats = Vec::new();
    for (place, sitter) in sitters.into_iter().enumerate() {
        let deck = match terms.decks.get(place) {
            Some(deck) => SeatsDeck::Chosen(Box::new(input::deck_of(context, &game, deck)?)),
            None => SeatsDeck::Dealt,
        };
        seats.push(NewMapSeat { sitter, deck });
    }
    Ok(context.muster.open_map_table(NewMapTable {
        options: Some(terms.options().applied_to(&context.muster.map_offer(&game)?)),
        game,
        seed,
        seats,
        shares_screen: true,
        is_companion,
    })?)
}

fn map_of(view: &TableView) -> Result<&MapTable> {
    match &view.scene {
        Scene::Map(table) => Ok(table),
        _ => bail!("table {} has no game on a map; open it on the Play page", view.id),
    }
}

/// The table as the named team sees it, or else the first that may act.
fn look(context: &Context, at: &At) -> Result<TableView> {
    let access = Access::Owner(at.table);
    let first = context.muster.table_view(&access, Looking::default())?;
    let table = map_of(&first)?;
    let names = &table.view.seat_names;
    let as_seat = match &at.team {
        Some(team) => {
            ensure!(
                table.is_game_master,
                "this game has no game master, so it takes no --team"
            );
            let seat = names.iter().position(|name| fold(name) == fold(team));
            Some(seat.with_context(|| format!("the teams are {}", listed(names, "and")))? as Seat)
        }
        None => table.view.waiting_for.first().copied(),
    };
    Ok(context.muster.table_view(
        &access,
        Looking {
            as_seat,
            ..Looking::default()
        },
    )?)
}

fn show(table: &TableView) -> Result<Output> {
    let on_map = map_of(table)?;
    let view = &on_map.view;
    let scene = &view.scene;
    let mut lines = vec![format!("Table {}: {}. {}", table.id, table.title, scene.stage)];
    lines.extend(on_map.warning.clone());
    lines.extend(view.log.iter().skip(view.news).map(|line| format!("  {}", line.text)));
    lines.push(String::new());
    for row in &scene.chart.rows {
        let cells = scene
            .chart
            .columns
            .iter()
            .zip(row)
            .skip(1)
            .map(|(column, cell)| format!("{column} {cell}"));
        lines.push(format!("{}: {}", row[0], cells.collect::<Vec<_>>().join(", ")));
    }
    lines.push(String::new());
    for space in scene
        .map
        .spaces
        .iter()
        .filter(|space| space.holder.is_some() || !space.forces.is_empty())
    {
        let holder = space
            .holder
            .map(|party| format!(" ({})", scene.parties[party].name))
            .unwrap_or_default();
        let forces = space
            .forces
            .iter()
            .map(|force| format!(" {} has {}.", scene.parties[force.party].name, force.words));
        lines.push(format!("{}{holder}:{}", space.name, forces.collect::<String>()));
    }
    for sheet in scene.sheets.iter().filter(|sheet| sheet.seat == table.seat) {
        lines.extend([String::new(), sheet.title.clone()]);
        for section in sheet.sections.iter().filter(|section| !section.lines.is_empty()) {
            lines.push(format!("  {}", section.title));
            lines.extend(section.lines.iter().map(|line| format!("    {line}")));
        }
    }
    if let Some(prompt) = &view.prompt {
        lines.extend([String::new(), prompt.question.clone()]);
        lines.extend(prompt.notes.iter().cloned());
        let numbered = prompt.choices.iter().zip(1..);
        lines.extend(numbered.map(|(choice, number)| format!("{number:>4}  {}. {}", choice.text, choice.detail)));
    }
    let choices = table.choices().into_iter().zip(1..);
    let json = json!({
        "id": table.id,
        "seat": table.seat,
        "over": view.is_over,
        "winners": view.winners,
        "choices": choices.map(|(choice, number)| json!({ "number": number, "text": choice.text })).collect::<Vec<_>>(),
        "view": crate::reports::map_view(on_map),
    });
    Ok(Output::new(lines, json))
}
