//! Imports, edits and merges, what they do to decks, and undoing them.

mod collections;
mod editing;
mod games;
mod practice;
mod sequences;
mod undoing;

use muster_card_data::{Card, CardId, Deck, DeckEntry, GameId};
use muster_model::{
    Failure,
    decks::DeckKey,
    entry::CardEdit,
    import::{ImportOptions, ImportReport},
};
use muster_service::{File, Muster};
use tempfile::TempDir;

/// A data folder, and the game that a test is about.
struct Player {
    muster: Muster,
    game: GameId,
    _folder: TempDir,
}

impl Player {
    fn new() -> Self {
        Self::of("horus-heresy")
    }

    fn of(game: &str) -> Self {
        Self::in_folder(tempfile::tempdir().unwrap(), game)
    }

    fn in_folder(folder: TempDir, game: &str) -> Self {
        Self {
            muster: Muster::open(folder.path()).unwrap(),
            game: GameId::new(game),
            _folder: folder,
        }
    }

    fn import(&self, table: &str) -> ImportReport {
        self.import_with(table, &ImportOptions::default())
    }

    fn import_with(&self, table: &str, options: &ImportOptions) -> ImportReport {
        self.muster
            .import_cards(&self.game, &[File::new("cards", table)], options)
            .unwrap()
    }

    /// The card with just this id.
    fn find(&self, id: &str) -> Option<Card> {
        // A card's page would work out rewordings too, which is slow.
        let mut line = DeckEntry::named(id, 1, "");
        line.card = Some(CardId::new(id));
        let mut deck = Deck::new("", self.game.clone());
        deck.add(line);
        self.muster
            .pool_for(&deck)
            .ok()?
            .cards()
            .iter()
            .find(|card| card.id.as_str() == id)
            .cloned()
    }

    #[track_caller]
    fn card(&self, id: &str) -> Card {
        self.find(id).unwrap()
    }

    fn owned<const N: usize>(&self, ids: [&str; N]) -> [Option<u32>; N] {
        ids.map(|id| self.find(id).map(|card| card.owned()))
    }

    /// Saves the Edit page with some of its cells changed. `name` and `owned` may be among them.
    fn edit(&self, id: &str, changes: &[(&str, &str)]) {
        let before = self.card(id);
        let given = |key: &str| {
            changes
                .iter()
                .find(|(own, _)| *own == key)
                .map(|(_, value)| value.to_string())
        };
        let values = changes.iter().filter(|(key, _)| !["name", "owned"].contains(key));
        let printings = before.printings.iter().map(|printing| {
            let mut cells: Vec<_> = printing
                .values
                .iter()
                .map(|(key, it)| (key.clone(), it.to_string()))
                .collect();
            cells.push(("owned".to_owned(), given("owned").unwrap_or(printing.owned.to_string())));
            (Some(printing.id.clone()), cells)
        });
        let edit = CardEdit {
            name: given("name").unwrap_or(before.name.clone()),
            values: values
                .map(|(key, value)| (key.to_string(), value.to_string()))
                .collect(),
            printings: printings.collect(),
            before,
        };
        self.muster.edit_card(&edit).unwrap();
    }

    fn merge(&self, id: &str, into: &str) -> Result<(), Failure> {
        self.muster
            .merge_card_into(&self.game, &CardId::new(id), &CardId::new(into))
    }

    fn latest_change(&self) -> Option<u32> {
        self.muster.changes(1).unwrap().first().map(|change| change.id)
    }

    fn save(&self, list: &str) -> DeckKey {
        let (deck, _) = self.muster.read_deck(&self.game, &File::new("Mine", list)).unwrap();
        self.muster.save_deck(&deck).unwrap()
    }

    /// Adds copies as the builder does.
    fn add(&self, key: &DeckKey, count: u32, id: &str) {
        let open = self.muster.open_deck(key).unwrap();
        let mut deck = open.deck.clone();
        deck.add(DeckEntry::of(&self.card(id), count, open.game.main_section()));
        self.muster.update_deck(key, &open.deck, &deck).unwrap();
    }

    /// Each line as `2 id`, with `?` after an unknown card and `@Section` outside Horus Heresy's main one, sorted.
    fn lines(&self, key: &DeckKey) -> Vec<String> {
        let deck = self.muster.open_deck(key).unwrap().deck;
        let pool = self.muster.pool_for(&deck).unwrap();
        let line = |entry: &DeckEntry| {
            let id = entry.card.as_ref().map_or(entry.name.as_str(), CardId::as_str);
            let mark = if pool.card_of(entry).is_some() { "" } else { "?" };
            format!("{} {id}{mark} @{}", entry.count, entry.section).replace(" @main", "")
        };
        let mut lines: Vec<String> = deck.entries.iter().map(line).collect();
        lines.sort();
        lines
    }
}

/// The database in `tests/formats/release-1/cards.zip`, whose README says what it holds.
fn database_of_format_1() -> Vec<u8> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/formats/release-1/cards.zip");
    let mut archive = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let mut bytes = Vec::new();
    std::io::copy(&mut archive.by_name("muster.db").unwrap(), &mut bytes).unwrap();
    bytes
}

/// The player of that database, and their one deck.
fn player_of_format_1() -> (Player, DeckKey) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("muster.db"), database_of_format_1()).unwrap();
    (Player::in_folder(folder, "horus-heresy"), DeckKey::Saved(1))
}
