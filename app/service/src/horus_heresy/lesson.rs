//! The guided first battle. Both sides follow a script on a fixed deal, and the player makes their own side's moves.

mod script;

use crate::{
    Muster,
    tables::{
        TableMove,
        saved::{Contents, SavedGame},
    },
};
use muster_card_data::{Deck, DeckEntry, GameId, Pool, packs};
use muster_engine::{
    horus_heresy::Role,
    lab::{Plan, Settings, Study},
    table::{GameRecord, Prompt},
};
use muster_model::{Failure, FailureKind};
use script::{Cue, FAREWELL, SCRIPT};

/// What the guide says at one of the player's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coaching {
    pub topic: &'static str,
    pub text: &'static str,
    /// The one choice that the player may take. It is `None` once the lesson is over.
    pub choice: Option<usize>,
    /// How many of the player's moves have been made, and how many there are.
    pub progress: [usize; 2],
}

impl Muster {
    /// Returns the game's id. It uses the practice cards as they come with Muster, whatever the player has done to them.
    pub fn start_lesson(&self) -> Result<u32, Failure> {
        let pool = &packs::of(&GameId::horus_heresy()).ok_or_else(off_script)?.pool;
        let [deck, opponent] = script::DECKS.map(|(name, cards)| deck_of(pool, name, cards));
        let mut settings = Settings::new(1, script::SEED);
        settings.table.planet = Some(script::PLANET.to_owned());
        settings.table.role = Some(Role::Attacker);
        let plan = Plan::new(pool, Study::Sim { deck, opponent }, settings);
        let mut record = GameRecord::assisted(plan, &[true, true]).map_err(Failure::bad_input)?;
        let next = play_to_next_cue(&mut record, 0)?;
        let mut saved = SavedGame::new(
            "Your first battle".to_owned(),
            Vec::new(),
            Contents::Ruled(Box::new(record)),
        );
        saved.seating.lesson = Some(next);
        saved.seating.of_mut(0).pace = crate::tables::Pace::Slow;
        self.add_table(saved)
    }
}

fn deck_of(pool: &Pool, name: &str, cards: &[(u32, &str)]) -> Deck {
    let mut deck = Deck::new(name, GameId::horus_heresy());
    let section = pool.game().main_section();
    deck.entries.extend(
        cards
            .iter()
            .map(|&(count, card)| DeckEntry::named(card, count, section)),
    );
    pool.resolve(&mut deck);
    deck
}

fn off_script() -> Failure {
    Failure::new(
        FailureKind::Conflict,
        "this battle no longer follows its guide. Leave the guide, or start it again",
    )
}

fn place_of(label: &str, prompt: &Prompt) -> Option<usize> {
    prompt.choices.iter().position(|choice| choice.label.starts_with(label))
}

pub(crate) fn coaching(next: usize, prompt: Option<&Prompt>) -> Coaching {
    let own_moves = |cues: &[Cue]| cues.iter().filter(|cue| matches!(cue, Cue::Player { .. })).count();
    let progress = [own_moves(&SCRIPT[..next.min(SCRIPT.len())]), own_moves(SCRIPT)];
    match SCRIPT.get(next) {
        Some(&Cue::Player { topic, text, choice }) => Coaching {
            topic,
            text,
            choice: prompt.and_then(|prompt| place_of(choice, prompt)),
            progress,
        },
        _ => Coaching {
            topic: "Your first sector",
            text: FAREWELL,
            choice: None,
            progress,
        },
    }
}

/// Makes the player's move. Returns the place in the script of their next, or `None` if they have left the guide.
pub(crate) fn follow(record: &mut GameRecord, next: usize, made: &TableMove) -> Result<Option<usize>, Failure> {
    if *made == TableMove::LeaveLesson {
        *record = record
            .taken_over(record.steps(), &[true, false])
            .map_err(Failure::bad_input)?;
        return Ok(None);
    }
    let prompt = record.board(true).map_err(Failure::bad_input)?.prompt;
    match coaching(next, prompt.as_ref()).choice {
        Some(choice) if *made == TableMove::Choose(choice) => record.choose(choice).map_err(Failure::bad_input)?,
        _ => {
            return Err(Failure::bad_input(
                "the guide asks for the marked move. Leave the guide to play freely",
            ));
        }
    }
    play_to_next_cue(record, next + 1).map(Some)
}

/// Makes the enemy's moves, and passes on what the script does not mention. Returns the place of the player's next cue.
fn play_to_next_cue(record: &mut GameRecord, mut next: usize) -> Result<usize, Failure> {
    loop {
        let board = record.board(true).map_err(Failure::bad_input)?;
        let prompt = board.prompt.ok_or_else(off_script)?;
        let is_in_battle = board.fronts.iter().any(|front| front.is_battle);
        let scripted = match SCRIPT.get(next) {
            None if !is_in_battle => return Ok(next),
            Some(Cue::Player { choice, .. }) if prompt.player == 0 && place_of(choice, &prompt).is_some() => {
                return Ok(next);
            }
            Some(Cue::Enemy(choice)) if prompt.player == 1 => place_of(choice, &prompt),
            _ => None,
        };
        next += usize::from(scripted.is_some());
        let pass = prompt.choices.iter().position(|choice| choice.is_pass);
        record
            .choose(scripted.or(pass).unwrap_or(0))
            .map_err(Failure::bad_input)?;
    }
}
