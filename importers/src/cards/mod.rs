//! Reads and writes card tables in every format, with the plugin files that come with them.

mod cockatrice;
mod columns;
mod damaged_cells;
mod faces;
mod headers;
mod json;
mod json_lists;
mod json_rows;
mod lackey;
mod octgn;
mod open_document;
mod output_table;
mod pictures;
mod playable;
mod sheet;
mod table;
mod workbook;
mod write;

pub use columns::Mapping;
pub(crate) use octgn::game_guid;
pub use playable::{Playable, Program, lackey_plugin};
pub use table::CardTable;
pub use write::{CardFiles, CardFormat, write_cards};

use crate::{File, ReadError, archive, check_scan, delimited, limits::Usage, picture_type, xml};
use muster_card_data::{
    Game,
    text::{fold, listed},
};
use std::collections::HashMap;

const NO_CARDS: &str = "the file holds no cards";

/// The card tables, pictures and game settings that were read from the files of one import.
#[derive(Debug)]
#[non_exhaustive]
pub struct CardSource {
    /// The game, with the columns, sections and manifest that the files bring if it is the player's own.
    pub game: Game,
    pub tables: Vec<CardTable>,
    /// Files that could not be read, by name.
    pub unreadable: Vec<(String, ReadError)>,
    pub notices: Vec<String>,
    /// Whether one of the unreadable files is a database, as a backup is.
    pub has_backup: bool,
    pictures: HashMap<(String, String), Vec<u8>>,
    generated_pictures: HashMap<pictures::Identity, pictures::Place>,
    /// Whether the files may change the game.
    adaptable: bool,
    /// Whether the game came with sections or rules, which no file replaces.
    is_set_up: bool,
    /// Whether the game came with a name other than the one that its id gives.
    is_named: bool,
    mapping: Mapping,
    /// The files in folders that were of no use.
    unused: Vec<String>,
    usage: Usage,
}

/// Guesses from its name whether an unreadable file was meant to be a card table. Other files share some extensions, so
/// those count only if the error has a line or the file is too large.
fn may_be_table(file: &File, error: &ReadError) -> bool {
    match file.name.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
        "csv" | "tsv" | "xlsx" | "xls" | "ods" => true,
        "txt" | "json" | "jsonl" | "xml" => error.line.is_some() || file.check_size().is_err(),
        _ => false,
    }
}

impl CardSource {
    /// Reads `files` for `game`. `mapping` overrules what the headers seem to mean. An `adaptable` game takes on the
    /// columns that the files bring, and also their name, sections and rules if it has none of its own.
    pub fn read(game: &Game, adaptable: bool, files: &[File], mapping: &Mapping) -> Self {
        let blank = Game::new(game.id.clone()).unwrap_or_else(|_| game.clone());
        let mut source = Self {
            game: game.clone(),
            tables: Vec::new(),
            unreadable: Vec::new(),
            notices: Vec::new(),
            has_backup: false,
            pictures: HashMap::new(),
            generated_pictures: HashMap::new(),
            adaptable,
            is_set_up: game.sections != blank.sections || !game.rules.is_empty(),
            is_named: game.name != blank.name,
            mapping: mapping.clone(),
            unused: Vec::new(),
            usage: Usage::default(),
        };
        for file in files {
            source.take(file, true);
        }
        // A plugin's folder holds decks and notes too, and some of those look like tables.
        if source.tables.iter().any(|table| table.from_plugin && table.in_folder) {
            let others = source
                .tables
                .extract_if(.., |table| !table.from_plugin && table.in_folder);
            // Only those are worth naming. The rest are the plugin's own lists and scripts.
            source.unused = others.map(|table| table.name).collect();
        }
        if !source.unused.is_empty() {
            let names = table::abridged_list(source.unused.drain(..));
            source.notices.push(format!("no cards were taken from {names}"));
        }
        if source.game == *game && source.tables.iter().all(|table| table.row_count() == 0) {
            for table in source
                .tables
                .extract_if(.., |table| table.has_names(game, mapping) && !table.may_be_export(game))
            {
                source
                    .unreadable
                    .push((table.name, ReadError::at(table.grid.header.line, NO_CARDS)));
            }
        }
        let generated_names = source.restore_picture_names();
        for table in &mut source.tables {
            table.match_columns(&mut source.game, adaptable, mapping);
        }
        source.link_pictures(generated_names);
        let headers: Vec<String> = source
            .tables
            .iter()
            .flat_map(|table| &table.grid.header.cells)
            .map(|header| fold(header))
            .collect();
        let unused = mapping.keys().filter(|header| !headers.contains(&fold(header)));
        source
            .notices
            .extend(unused.map(|header| format!("no column is called \"{header}\", so its mapping does nothing")));
        let found_nothing = source.tables.is_empty() && source.unreadable.is_empty() && source.game == *game;
        if found_nothing && let Some(first) = files.first() {
            source
                .unreadable
                .push((first.name.clone(), ReadError::whole("there is no card table in it")));
        }
        source
    }

    fn take(&mut self, file: &File, outermost: bool) {
        if file.is_system_file() || self.unreadable.last().is_some_and(|(_, error)| error.is_past_limit) {
            return;
        }
        match self.try_take(file, outermost) {
            // Whatever else lies in a folder is passed over, but what may be a broken table is named.
            Err(error)
                if !file.in_folder || error.is_past_limit || error.line.is_some() && octgn::is_set_file(file) =>
            {
                self.unreadable.push((file.name.clone(), error))
            }
            Err(error) if may_be_table(file, &error) => {
                self.notices.push(format!("{} was passed over: {error}", file.name))
            }
            Err(_) => self.unused.push(file.name.clone()),
            Ok(()) => {}
        }
    }

    fn try_take(&mut self, file: &File, outermost: bool) -> Result<(), ReadError> {
        file.check_size()?;
        if file.in_folder && picture_type(&file.bytes).is_some() {
            let mut path = file.name.rsplit(['/', '\\']);
            let stem = lackey::picture_stem(path.next().unwrap_or_default());
            let folder = path.next().unwrap_or_default().to_lowercase();
            match check_scan(&file.bytes) {
                Ok(()) => drop(self.pictures.insert((folder, stem), file.bytes.clone())),
                Err(fault) => self.notices.push(format!("{} was passed over: {fault}", file.name)),
            }
            return Ok(());
        }
        if archive::is_zip(file) {
            let inside = archive::unpack(file, &mut self.usage)?;
            let score = |cells: &[String]| columns::header_score(&self.game, &self.mapping, cells);
            match workbook::read(file, &inside, &score, &mut self.usage)? {
                Some((tables, notices)) => {
                    self.tables.extend(tables);
                    self.notices.extend(notices);
                }
                None if outermost => {
                    for file in &inside {
                        self.take(file, false);
                    }
                }
                None => self
                    .notices
                    .push(format!("{} was passed over: it is a zip inside a zip", file.name)),
            }
            return Ok(());
        }
        if file.bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(ReadError::whole(
                "this is an old Excel workbook, or one with a password; save it as .xlsx or CSV",
            ));
        }
        if file.bytes.starts_with(b"SQLite format") {
            self.has_backup |= !file.in_folder;
            return Err(ReadError::whole(
                "this is a database, not a card table. A backup is restored, not imported",
            ));
        }
        let decoded = file.decode()?;
        let Some(table) = self.table_in(file, &decoded.text)? else {
            return Ok(());
        };
        if let Some(notice) = decoded.notice {
            self.notices.push(format!("{}: {notice}", file.name));
        }
        self.tables.push(table);
        Ok(())
    }

    fn table_in(&mut self, file: &File, text: &str) -> Result<Option<CardTable>, ReadError> {
        if text.trim().is_empty() {
            return Err(ReadError::whole("the file is empty"));
        }
        if let Some(zones) = lackey::zones(text) {
            self.offer_sections(zones);
            return Ok(None);
        }
        if xml::is_xml(text) {
            let xml = xml::Xml::parse(text)?;
            if cockatrice::is_database(&xml) {
                return cockatrice::read(file, &xml, &mut self.usage).map(Some);
            }
            return octgn::read(self, file, &xml);
        }
        if let Some(text) = crate::json::extract(text) {
            let is_name = |key: &str| columns::is_name(&self.mapping, key);
            let (table, manifest) = json::read(file, &text, &is_name, &mut self.usage)?;
            // A friend's file gives a new game its rules, but does not change the rules of one that has cards.
            if let Some(manifest) = manifest
                && self.game.fields.is_empty()
            {
                self.offer_manifest(manifest);
            }
            return Ok(Some(table));
        }
        let score = |cells: &[String]| columns::header_score(&self.game, &self.mapping, cells);
        let mut grid = delimited::read(text, &score, &mut self.usage)?;
        // With no header that we know, the widest row is offered for the player to map.
        if grid.is_none() && !file.in_folder {
            grid = delimited::read(text, &columns::width, &mut self.usage)?;
        }
        let mut table = CardTable::new(file, grid.ok_or_else(|| ReadError::whole("there is no table in it"))?);
        if delimited::is_lackey(text) {
            lackey::restore(&mut table);
        }
        Ok(Some(table))
    }

    fn offer_manifest(&mut self, manifest: Game) {
        if self.is_set_up {
            self.offer_sections(manifest.sections);
            self.adapt(|game| game.fields = manifest.fields);
        } else {
            self.adapt(|game| *game = manifest);
        }
    }

    fn offer_sections(&mut self, sections: Vec<String>) {
        if !self.is_set_up {
            self.adapt(|game| game.sections = sections);
        } else if self.adaptable && !sections.is_empty() && sections != self.game.sections {
            self.notices.push(format!(
                "the game keeps its deck sections ({}), though the file has others ({})",
                listed(&self.game.sections, "and"),
                listed(&sections, "and")
            ));
        }
    }

    fn adapt(&mut self, change: impl FnOnce(&mut Game)) {
        let mut game = self.game.clone();
        change(&mut game);
        game.id = self.game.id.clone();
        if self.is_named {
            game.name.clone_from(&self.game.name);
        }
        if self.adaptable
            && let Ok(game) = game.checked()
        {
            self.game = game;
        }
    }
}
