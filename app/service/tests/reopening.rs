//! Saved games outlive a change to the rules or the grammar. A test cannot change those, so it changes the stored
//! cards or choices instead, which parts a game from its log in the same way.

use muster_card_data::GameId;
use muster_model::{
    import::ImportOptions,
    play::PlayForm,
    table::{Move, Tabletop},
};
use muster_service::{File, Muster};
use serde_json::Value;

/// Two boxes of the Cryer are nonsense until `understand` rewords them.
const CARDS: &str = "name,type,side,flags,firepower,assault,speed,armor,die,keywords,ability,command
Cryer,unit,loyalist,1,2,2,2,3,4,Infantry,BA: Zib zab.,BA: Zob zub.
Yeoman,unit,loyalist,1,3,2,2,3,4,Infantry,,T: Any unit gets +1 firepower.
";

struct Game {
    folder: tempfile::TempDir,
    muster: Muster,
    id: u32,
}

impl Game {
    /// A person's first 30 decisions against the computer.
    fn played() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let muster = Muster::open(folder.path()).unwrap();
        let game = GameId::horus_heresy();
        muster
            .import_cards(&game, &[File::new("cards.csv", CARDS)], &ImportOptions::default())
            .unwrap();
        let (deck, _) = muster
            .read_deck(&game, &File::new("Militia", "30 Cryer\n30 Yeoman"))
            .unwrap();
        let key = muster.create_deck(&deck).unwrap().to_string();
        let form = PlayForm {
            decks: [key.clone(), key],
            seed: "3".to_owned(),
            ..PlayForm::default()
        };
        let id = muster.start_game(&form).unwrap();
        let game = Self { folder, muster, id };
        for turn in 0..30 {
            let choices = game.table().board.prompt.unwrap().choices;
            let harmless: Vec<usize> = (0..choices.len()).filter(|&place| !choices[place].is_grave).collect();
            game.make(Move::Choose(harmless[turn % harmless.len()]));
        }
        game
    }

    fn table(&self) -> Tabletop {
        self.muster.tabletop(self.id, true).unwrap()
    }

    fn make(&self, step: Move) {
        self.muster.make_move(self.id, self.table().revision, step).unwrap();
    }

    fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path().join("muster.db")).unwrap()
    }

    fn row(&self, id: u32) -> Value {
        let query = "SELECT sitting FROM sittings WHERE id = ?1";
        serde_json::from_str(
            &self
                .database()
                .query_row(query, [id], |row| row.get::<_, String>(0))
                .unwrap(),
        )
        .unwrap()
    }

    fn edit(&self, change: impl FnOnce(&mut Value)) {
        let mut row = self.row(self.id);
        change(&mut row);
        self.database()
            .execute(
                "UPDATE sittings SET sitting = ?1 WHERE id = ?2",
                (row.to_string(), self.id),
            )
            .unwrap();
    }

    fn replace(&self, from: &str, to: &str) {
        self.edit(|row| {
            let text = row["sitting"].to_string();
            assert!(text.contains(from), "{from} is not in {text}");
            row["sitting"] = serde_json::from_str(&text.replace(from, to)).unwrap();
        });
    }

    /// As if a later grammar could read the Cryer.
    fn understand(&self) {
        self.replace("Zib zab", "Draw 1 card");
        self.replace("Zob zub", "Gain 1 flag");
    }

    #[track_caller]
    fn assert_as(&self, before: &Tabletop) {
        let now = self.table();
        assert_eq!(now.board.log, before.board.log, "{:?}", now.notes);
        assert_eq!(now.board.step, before.board.step, "{:?}", now.notes);
        assert_eq!(now.board.fronts, before.board.fronts);
        assert_eq!(now.board.prompt, before.board.prompt);
    }
}

const LEFT_OUT: [&str; 2] = ["Cryer: BA: Draw 1 card.", "Cryer: BA: Gain 1 flag."];

#[test]
fn text_that_a_game_began_without_stays_out_once_it_is_understood() {
    let game = Game::played();
    let before = game.table();
    game.understand();
    game.assert_as(&before);
    assert_eq!(game.table().board.ignored, LEFT_OUT);
}

#[test]
fn what_a_game_began_without_is_stored_and_not_guessed() {
    let mut game = Game::played();
    // Before any battle, the log cannot tell.
    game.id = game.muster.take_over(game.id, 1, [true; 2]).unwrap();
    game.understand();
    assert_eq!(game.table().board.ignored, LEFT_OUT);
}

#[test]
fn the_log_shows_what_was_left_out_of_a_game_that_does_not_say() {
    let game = Game::played();
    let before = game.table();
    game.understand();
    game.edit(|row| {
        row["sitting"]
            .as_object_mut()
            .unwrap()
            .retain(|key, _| key != "reading" && key != "unplayed")
    });
    game.assert_as(&before);
    assert_eq!(game.table().board.ignored, LEFT_OUT);
    game.make(Move::Choose(0));
    assert_eq!(game.table().board.ignored, LEFT_OUT);
}

#[test]
fn a_game_survives_a_question_more_a_question_fewer_and_a_shifted_answer() {
    let game = Game::played();
    let before = game.table();
    game.edit(|row| {
        let choices = row["sitting"]["choices"].as_array_mut().unwrap();
        choices.insert(45, 1.into());
        choices.remove(30);
        choices[10] = 99.into();
    });
    game.assert_as(&before);
}

#[test]
fn a_game_that_really_changed_keeps_its_log_and_can_be_played_on_without_loss() {
    let game = Game::played();
    let before = game.table();
    game.replace(r#""firepower":3"#, r#""firepower":9"#);
    let row = game.row(game.id);

    let parted = game.table();
    assert!(
        parted.notes.iter().any(|note| note.contains("takes 9 damage")),
        "{:?}",
        parted.notes
    );
    assert_eq!(parted.board.log, before.board.log);
    assert!((10..before.board.step).contains(&parted.board.step));
    assert!(parted.board.news < parted.board.log.len());
    assert_eq!(parted.board.prompt.unwrap().player, 0);
    assert_eq!(game.row(game.id), row);

    game.make(Move::Choose(game.muster.hint(game.id).unwrap()));
    let later = game.table();
    assert!(later.board.step > parted.board.step);
    assert!(
        later.notes.iter().all(|note| !note.contains("goes differently")),
        "{:?}",
        later.notes
    );
    let copy = game
        .muster
        .saved_games()
        .unwrap()
        .into_iter()
        .find(|it| it.id != game.id)
        .unwrap()
        .id;
    assert_eq!(game.row(copy), row);

    // Playing on from the copy keeps it too.
    game.muster.make_move(copy, 1, Move::Undo).unwrap();
    let kept = game.muster.saved_games().unwrap();
    assert_eq!(kept.iter().filter(|it| game.row(it.id) == row).count(), 1);
}

#[test]
fn a_game_that_cannot_be_set_up_shows_its_log() {
    let game = Game::played();
    let before = game.table();
    game.edit(|row| row["sitting"]["plan"]["cards"] = Value::Array(Vec::new()));
    let shown = game.table();
    assert_eq!(shown.board.log, before.board.log);
    assert!(
        shown.notes.iter().any(|note| note.contains("only the log")),
        "{:?}",
        shown.notes
    );
}
