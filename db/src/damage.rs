//! Finds damaged records: rows that SQLite can read, but whose JSON Muster cannot. Such a record is skipped and
//! reported, and everything else keeps working.

use crate::{Catalog, ChangeId, Error, Store};
use muster_card_data::{Card, CardId, Deck, Game, GameId};
use parking_lot::Mutex;
use rusqlite::{Connection, Row, params_from_iter, types::ValueRef};
use serde::de::{DeserializeOwned, IgnoredAny};
use std::{collections::BTreeSet, fmt};

/// A stored record that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DamagedRecord {
    /// A game's manifest.
    Game(GameId),
    Card(GameId, CardId),
    Change(ChangeId),
    /// The latest version of the deck of this name.
    Deck(String),
    /// An earlier version of the deck of this name, or any version of a deck in the bin.
    DeckVersion(String, u32),
    Result(u32),
    SavedGame(u32),
}

impl fmt::Display for DamagedRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(game) => write!(f, "the game \"{game}\""),
            Self::Card(game, card) => write!(f, "the card \"{card}\" of the game {game}"),
            Self::Change(id) => write!(f, "the record of change {id}"),
            Self::Deck(name) => write!(f, "the deck \"{name}\""),
            Self::DeckVersion(name, revision) => write!(f, "version {revision} of the deck \"{name}\""),
            Self::Result(id) => write!(f, "result {id}"),
            Self::SavedGame(id) => write!(f, "saved game {id}"),
        }
    }
}

impl DamagedRecord {
    /// What a repair does to it.
    pub(crate) fn remedy(&self) -> &'static str {
        match self {
            Self::Game(_) | Self::Card(..) | Self::Deck(_) => {
                "puts back its last readable version, or removes it if it has none"
            }
            Self::Change(_) | Self::DeckVersion(..) | Self::Result(_) | Self::SavedGame(_) => "removes it",
        }
    }
}

/// A table whose rows hold JSON.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Table {
    Games,
    Cards,
    DeckVersions,
    Changes,
    ChangedCards,
    Results,
    SavedGames,
}

impl Table {
    const ALL: [Self; 7] = [
        Self::Games,
        Self::Cards,
        Self::DeckVersions,
        Self::Changes,
        Self::ChangedCards,
        Self::Results,
        Self::SavedGames,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Games => "games",
            Self::Cards => "cards",
            Self::DeckVersions => "deck_versions",
            Self::Changes => "changes",
            Self::ChangedCards => "changed_cards",
            Self::Results => "results",
            Self::SavedGames => "sittings",
        }
    }

    /// The store does not know the types of results and saved games, so any valid JSON is accepted for those.
    fn is_readable(self, row: &Row) -> bool {
        match self {
            Self::Games => all_parse::<Game>(row, &["manifest"]),
            Self::Cards => match parse::<Card>(row, "card") {
                Some(card) => text(row, "id").is_ok_and(|id| id == card.id.as_str()),
                None => row.get_ref("card") == Ok(ValueRef::Null),
            },
            Self::DeckVersions => all_parse::<Deck>(row, &["list"]),
            Self::Changes => {
                row.get::<_, String>("description").is_ok() && all_parse::<Game>(row, &["game_before", "game_after"])
            }
            Self::ChangedCards => all_parse::<Card>(row, &["before", "after"]),
            Self::Results => all_parse::<IgnoredAny>(row, &["plan", "report"]),
            Self::SavedGames => all_parse::<IgnoredAny>(row, &["sitting"]),
        }
    }

    fn record(self, connection: &Connection, row: &Row) -> rusqlite::Result<DamagedRecord> {
        Ok(match self {
            Self::Games => DamagedRecord::Game(GameId::new(text(row, "id")?)),
            Self::Cards => DamagedRecord::Card(GameId::new(text(row, "game")?), CardId::new(text(row, "id")?)),
            Self::DeckVersions => deck_record(connection, row.get("deck")?, row.get("revision")?)?,
            Self::Changes => DamagedRecord::Change(row.get("id")?),
            Self::ChangedCards => DamagedRecord::Change(row.get("change")?),
            Self::Results => DamagedRecord::Result(row.get("id")?),
            Self::SavedGames => DamagedRecord::SavedGame(row.get("id")?),
        })
    }
}

fn deck_record(connection: &Connection, deck: u32, revision: u32) -> rusqlite::Result<DamagedRecord> {
    let sql = "SELECT name, revision = ?2 AND NOT deleted AS is_latest FROM decks WHERE id = ?1";
    connection.query_row(sql, [deck, revision], |row| {
        let name = text(row, "name")?;
        Ok(if row.get("is_latest")? {
            DamagedRecord::Deck(name)
        } else {
            DamagedRecord::DeckVersion(name, revision)
        })
    })
}

/// The JSON in a column. `None` if it is damaged or NULL.
pub(crate) fn parse<T: DeserializeOwned>(row: &Row, column: &str) -> Option<T> {
    serde_json::from_str(row.get_ref(column).ok()?.as_str().ok()?).ok()
}

/// Whether each of the columns holds a `T` or NULL.
fn all_parse<T: DeserializeOwned>(row: &Row, columns: &[&str]) -> bool {
    columns
        .iter()
        .all(|&column| row.get_ref(column) == Ok(ValueRef::Null) || parse::<T>(row, column).is_some())
}

/// The text in a column, with a replacement character for any bytes that are not UTF-8.
pub(crate) fn text(row: &Row, column: &str) -> rusqlite::Result<String> {
    Ok(String::from_utf8_lossy(row.get_ref(column)?.as_bytes()?).into_owned())
}

/// The row that a record is in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RowAddress {
    pub table: Table,
    pub rowid: i64,
}

impl RowAddress {
    /// Names the damaged record in this row. Returns `None` if the row is readable or no longer exists.
    pub fn damaged_record(self, connection: &Connection) -> Result<Option<DamagedRecord>, Error> {
        let mut statement =
            connection.prepare_cached(&format!("SELECT * FROM {} WHERE rowid = ?1", self.table.name()))?;
        match statement.query([self.rowid])?.next()? {
            Some(row) if !self.table.is_readable(row) => Ok(Some(self.table.record(connection, row)?)),
            _ => Ok(None),
        }
    }
}

/// Reads every record, and returns the rows of those that are damaged.
pub(crate) fn find_all(connection: &Connection) -> Result<Vec<RowAddress>, Error> {
    let mut places = Vec::new();
    for table in Table::ALL {
        let mut statement = connection.prepare(&format!("SELECT rowid, * FROM {}", table.name()))?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            if !table.is_readable(row) {
                places.push(RowAddress {
                    table,
                    rowid: row.get(0)?,
                });
            }
        }
    }
    Ok(places)
}

/// The rows in which this process has seen damage. Some may have been repaired since.
#[derive(Default)]
pub(crate) struct KnownDamage {
    places: Mutex<BTreeSet<RowAddress>>,
    /// How many changes by other processes the file monitor had counted when all records were last read.
    scanned_at: Mutex<Option<u64>>,
}

impl KnownDamage {
    pub fn add(&self, places: impl IntoIterator<Item = RowAddress>) {
        self.places.lock().extend(places);
    }

    /// Makes the next call of [`Store::damage`] read every record.
    pub fn require_full_scan(&self) {
        *self.scanned_at.lock() = None;
    }
}

impl Store {
    /// Lists every damaged record. The first call reads all records, and so does the first call after another process
    /// has changed the database's file. Other calls are as cheap as [`Self::damage_met`].
    pub fn damage(&self) -> Result<Vec<DamagedRecord>, Error> {
        let mut scanned_at = self.known_damage.scanned_at.lock();
        let now = Some(self.monitor.outside_changes());
        if *scanned_at != now {
            self.known_damage.add(self.read_on_own_connection(find_all)?);
            *scanned_at = now;
        }
        drop(scanned_at);
        self.damage_met()
    }

    /// The damaged records that this process has met in reading or backing up, and that are still damaged.
    pub fn damage_met(&self) -> Result<Vec<DamagedRecord>, Error> {
        let places = self.known_damage.places.lock().clone();
        if places.is_empty() {
            return Ok(Vec::new());
        }
        self.read(|transaction| {
            let mut records = Vec::new();
            for place in places {
                match place.damaged_record(transaction)? {
                    Some(record) => records.push(record),
                    None => drop(self.known_damage.places.lock().remove(&place)),
                }
            }
            // One change may have many damaged rows.
            records.dedup();
            Ok(records)
        })
    }

    /// Notes the damaged games and cards that a catalog has left out.
    pub(crate) fn note_damage_in(&self, connection: &Connection, catalog: &Catalog) -> Result<(), Error> {
        for record in catalog.damaged() {
            let (table, sql, key) = match record {
                DamagedRecord::Game(game) => (
                    Table::Games,
                    "SELECT rowid FROM games WHERE id = ?1",
                    vec![game.as_str()],
                ),
                DamagedRecord::Card(game, card) => (
                    Table::Cards,
                    "SELECT rowid FROM cards WHERE game = ?1 AND id = ?2",
                    vec![game.as_str(), card.as_str()],
                ),
                _ => continue,
            };
            for rowid in connection
                .prepare_cached(sql)?
                .query_map(params_from_iter(key), |row| row.get(0))?
            {
                self.known_damage.add([RowAddress { table, rowid: rowid? }]);
            }
        }
        Ok(())
    }

    /// The JSON in a column, or an error that names the record. The row must start with its rowid, and have the
    /// columns of its table's key.
    pub(crate) fn parsed<T: DeserializeOwned>(
        &self,
        connection: &Connection,
        table: Table,
        row: &Row,
        column: &str,
    ) -> Result<T, Error> {
        if let Some(value) = parse(row, column) {
            return Ok(value);
        }
        self.known_damage.add([RowAddress {
            table,
            rowid: row.get(0)?,
        }]);
        Err(Error::DamagedRecord(table.record(connection, row)?))
    }
}
