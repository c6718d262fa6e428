//! Card tables, in every format, and the plugin files that come with them.

mod columns;
mod json;
mod lackey;
mod octgn;
mod open_document;
mod table;
mod workbook;
mod write;

pub use columns::Mapping;
pub use lackey::plugin as lackey_plugin;
pub(crate) use octgn::game_guid;
pub use table::CardTable;
pub use write::{CardFiles, CardFormat, write_cards};

use crate::{File, ReadError, archive, check_scan, delimited, limits::Used, picture_type, xml};
use muster_card_data::{Game, Printing, text::fold};
use std::collections::HashMap;

/// All that some files hold.
#[derive(Debug)]
#[non_exhaustive]
pub struct CardSource {
    /// The game, with the columns, sections and manifest that the files bring if it is the player's own.
    pub game: Game,
    pub tables: Vec<CardTable>,
    /// Files that could not be read, by name.
    pub unreadable: Vec<(String, ReadError)>,
    pub notices: Vec<String>,
    pictures: HashMap<(String, String), Vec<u8>>,
    /// Whether the files may change the game.
    adaptable: bool,
    used: Used,
}

/// By its name. Text of other kinds shares some extensions, and counts only if it was more than not a table.
fn may_be_table(file: &File, error: &ReadError) -> bool {
    match file.name.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
        "csv" | "tsv" | "xlsx" | "xls" | "ods" => true,
        "txt" | "json" | "jsonl" | "xml" => error.line.is_some() || file.check_size().is_err(),
        _ => false,
    }
}

impl CardSource {
    /// `mapping` overrules what the headers seem to mean. An `adaptable` game takes on what the files bring.
    pub fn read(game: &Game, adaptable: bool, files: &[File], mapping: &Mapping) -> Self {
        let (tables, unreadable, notices, pictures, used) = Default::default();
        let mut source = Self { game: game.clone(), tables, unreadable, notices, pictures, adaptable, used };
        files.iter().for_each(|file| source.take(file, true));
        // A plugin's folder holds decks and notes too, and some of those look like tables.
        if source.tables.iter().any(|table| table.from_plugin && table.in_folder) {
            source.tables.retain(|table| table.from_plugin || !table.in_folder);
        }
        for table in &mut source.tables {
            table.match_columns(&mut source.game, adaptable, mapping);
        }
        let headers: Vec<String> =
            source.tables.iter().flat_map(|table| &table.grid.header.cells).map(|it| fold(it)).collect();
        let unused = mapping.keys().filter(|header| !headers.contains(&fold(header)));
        source
            .notices
            .extend(unused.map(|header| format!("no column is called \"{header}\", so its mapping does nothing")));
        if let ([first, ..], true) =
            (files, source.tables.is_empty() && source.unreadable.is_empty() && source.game == *game)
        {
            source.unreadable.push((first.name.clone(), ReadError::whole("there is no card table in it")));
        }
        source
    }

    /// The picture that a Lackey plugin has for a printing.
    pub fn picture_of(&self, printing: &Printing) -> Option<&[u8]> {
        let stem = lackey::picture_stem(printing.text("imagefile")?.split(',').next()?);
        let folders = [printing.text("set").unwrap_or_default().to_lowercase(), "general".to_owned()];
        folders.into_iter().find_map(|folder| self.pictures.get(&(folder, stem.clone()))).map(Vec::as_slice)
    }

    fn take(&mut self, file: &File, outermost: bool) {
        if self.unreadable.last().is_some_and(|(_, error)| error.is_past_limit) {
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
            _ => {}
        }
    }

    fn try_take(&mut self, file: &File, outermost: bool) -> Result<(), ReadError> {
        file.check_size()?;
        if file.in_folder && picture_type(&file.bytes).is_some() {
            let mut path = file.name.rsplit(['/', '\\']);
            let (stem, folder) =
                (lackey::picture_stem(path.next().unwrap_or_default()), path.next().unwrap_or_default().to_lowercase());
            match check_scan(&file.bytes) {
                Ok(()) => drop(self.pictures.insert((folder, stem), file.bytes.clone())),
                Err(fault) => self.notices.push(format!("{} was passed over: {fault}", file.name)),
            }
            return Ok(());
        }
        if archive::is_zip(file) {
            let inside = archive::unpack(file, &mut self.used)?;
            match workbook::read(file, &inside, &self.game, &mut self.used)? {
                Some((tables, notices)) => {
                    self.tables.extend(tables);
                    self.notices.extend(notices);
                }
                None => inside.iter().filter(|_| outermost).for_each(|file| self.take(file, false)),
            }
            return Ok(());
        }
        if file.bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(ReadError::whole(
                "this is an old Excel workbook, or one with a password; save it as .xlsx or CSV",
            ));
        }
        if file.bytes.starts_with(b"SQLite format") {
            return Err(ReadError::whole("this is a database. A backup goes in through Backups, or `muster restore`"));
        }
        let decoded = file.decode()?;
        let table = self.table_in(file, &decoded.text)?;
        self.notices
            .extend(decoded.notice.filter(|_| table.is_some()).map(|notice| format!("{}: {notice}", file.name)));
        self.tables.extend(table);
        Ok(())
    }

    fn table_in(&mut self, file: &File, text: &str) -> Result<Option<CardTable>, ReadError> {
        if text.trim().is_empty() {
            return Err(ReadError::whole("the file is empty"));
        }
        if let Some(zones) = lackey::zones(text) {
            self.adapt(|game| game.sections = zones);
            return Ok(None);
        }
        if xml::is_xml(text) {
            return octgn::read(self, file, &xml::Xml::parse(text)?);
        }
        if let Some(text) = crate::json::within(text) {
            let (grid, manifest) = json::read(&text, &mut self.used)?;
            // A friend's file gives a new game its rules, but does not change the rules of one that has cards.
            if let Some(manifest) = manifest.filter(|_| self.game.fields.is_empty()) {
                self.adapt(|game| *game = manifest);
            }
            return Ok(Some(CardTable::new(file, grid)));
        }
        let mut grid = delimited::read(text, &|cells| columns::header_score(&self.game, cells), &mut self.used)?;
        // With no header that we know, the widest row is offered for the player to map.
        if grid.is_none() && !file.in_folder {
            grid = delimited::read(text, &columns::width, &mut self.used)?;
        }
        let mut table = CardTable::new(file, grid.ok_or_else(|| ReadError::whole("there is no table in it"))?);
        if delimited::is_lackey(text) {
            lackey::restore(&mut table);
        }
        Ok(Some(table))
    }

    fn adapt(&mut self, change: impl FnOnce(&mut Game)) {
        let mut game = self.game.clone();
        change(&mut game);
        game.id = self.game.id.clone();
        if let (Ok(game), true) = (game.checked(), self.adaptable) {
            self.game = game;
        }
    }
}
