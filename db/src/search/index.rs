//! The tantivy index of one catalog. It is written once, under the catalog's stamp, and never changed: so any
//! process can read it or build it without waiting for another.

use super::fields;
use crate::{Catalog, Error};
use muster_card_data::{Value, text::fold};
use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io,
    path::Path,
};
use tantivy::{
    Directory, Index, ReloadPolicy, Searcher, TantivyDocument, TantivyError, Term,
    directory::{MmapDirectory, RamDirectory},
    query::{EnableScoring, PhraseQuery, Query, TermQuery},
    schema::{IndexRecordOption, Schema, TextFieldIndexing, TextOptions},
    tokenizer::{Language, SimpleTokenizer, Stemmer, TextAnalyzer, TokenizerManager},
};

/// Raise this when the same cards would be indexed differently. That includes a change to the ability language that
/// finds other keywords in a text box.
const LAYOUT: u32 = 4;
const CHECKSUM: &str = "checksum";
const ANALYZER: &str = "cards";

pub(crate) struct TextIndex {
    searcher: Searcher,
}

fn analyzer() -> TextAnalyzer {
    TextAnalyzer::builder(SimpleTokenizer::default()).filter(Stemmer::new(Language::English)).build()
}

/// The words of `text` as the index knows them.
pub fn stems(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    analyzer().token_stream(&prepared(text)).process(&mut |token| words.push(token.text.clone()));
    words
}

pub fn prepared(text: &str) -> String {
    fold(text).replace('\'', "").replace("armour", "armor")
}

impl TextIndex {
    /// Opens the catalog's index, building it first if it is missing or damaged. If the folder cannot be written,
    /// the index lives in memory.
    pub fn open(catalog: &Catalog, fields: &[BTreeSet<String>], folder: &Path) -> Result<Self, Error> {
        let path = folder.join(format!("{LAYOUT}-{}", catalog.stamp));
        let count = catalog.cards().count();
        let on_disk = || {
            let index = load(&path).filter(|index| index.schema() == schema(fields))?;
            searcher(&index).ok().filter(|searcher| searcher.num_docs() == count as u64)
        };
        let searcher = match on_disk().or_else(|| publish(catalog, fields, &path).ok().and_then(|()| on_disk())) {
            Some(searcher) => searcher,
            None => searcher(&build(RamDirectory::create(), catalog, fields)?)?,
        };
        Ok(Self { searcher })
    }

    /// Calls `hit` with each card in which `words` stand in that order, and a score. A card may come more than once.
    pub fn find(&self, field: Option<&str>, words: &[String], hit: &mut dyn FnMut(u32, f32)) -> Result<(), Error> {
        for key in field.map_or(fields::PLAIN.to_vec(), |field| vec![field]) {
            let indexed = self.searcher.schema().get_field(key)?;
            let mut terms: Vec<Term> = words.iter().map(|word| Term::from_field_text(indexed, word)).collect();
            let query: Box<dyn Query> = if terms.len() == 1 {
                Box::new(TermQuery::new(terms.remove(0), IndexRecordOption::WithFreqs))
            } else {
                Box::new(PhraseQuery::new(terms))
            };
            let boost = boost(key);
            let weight = query.weight(EnableScoring::enabled_from_searcher(&self.searcher))?;
            // There is one segment, so a document's number is its card's place in the catalog.
            for segment in self.searcher.segment_readers() {
                weight.for_each(segment, &mut |card, score| hit(card, boost * score))?;
            }
        }
        Ok(())
    }
}

/// Other fields filter, and leave the order alone.
fn boost(key: &str) -> f32 {
    match key {
        "name" => 4.0,
        "text" => 1.0,
        _ => 0.0,
    }
}

/// The files are read whole rather than mapped, so that nothing done to them later can harm a running server.
fn load(path: &Path) -> Option<Index> {
    let (memory, files) = (RamDirectory::create(), files_in(path).ok()?);
    if fs::read_to_string(path.join(CHECKSUM)).ok()? != checksum(&files) {
        return None;
    }
    files.into_iter().try_for_each(|(name, bytes)| memory.atomic_write(Path::new(&name), &bytes)).ok()?;
    Index::open(memory).ok()
}

fn files_in(path: &Path) -> io::Result<BTreeMap<OsString, Vec<u8>>> {
    let entries = fs::read_dir(path)?.flatten().filter(|entry| entry.file_name() != CHECKSUM);
    entries.map(|entry| Ok((entry.file_name(), fs::read(entry.path())?))).collect()
}

/// tantivy's own checksums leave out the files that describe the rest.
fn checksum(files: &BTreeMap<OsString, Vec<u8>>) -> String {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(files).to_string()
}

fn searcher(index: &Index) -> tantivy::Result<Searcher> {
    Ok(index.reader_builder().reload_policy(ReloadPolicy::Manual).try_into()?.searcher())
}

fn schema(fields: &[BTreeSet<String>]) -> Schema {
    let indexing =
        TextFieldIndexing::default().set_tokenizer(ANALYZER).set_index_option(IndexRecordOption::WithFreqsAndPositions);
    let mut schema = Schema::builder();
    for key in fields.iter().flatten().collect::<BTreeSet<_>>() {
        // A field's lengths take a byte for every card of every game, and serve only for scores.
        let indexing = indexing.clone().set_fieldnorms(boost(key) > 0.0);
        schema.add_text_field(key, TextOptions::default().set_indexing_options(indexing));
    }
    schema.build()
}

fn build(directory: impl Directory, catalog: &Catalog, fields: &[BTreeSet<String>]) -> tantivy::Result<Index> {
    let (schema, tokenizers) = (schema(fields), TokenizerManager::new());
    tokenizers.register(ANALYZER, analyzer());
    let builder = Index::builder().schema(schema.clone()).tokenizers(tokenizers);
    let mut writer = builder.single_segment_index_writer(directory, 15_000_000)?;
    for (pool, keys) in catalog.pools().iter().zip(fields) {
        for card in pool.cards() {
            let mut document = TantivyDocument::new();
            for key in keys {
                for value in fields::values(pool.game(), card, key).iter().filter(|value| **value != Value::Unknown) {
                    document.add_text(schema.get_field(key)?, prepared(&value.to_string()));
                }
            }
            writer.add_document(document)?;
        }
    }
    writer.finalize()
}

/// Builds the index aside, moves it into place, and clears out the older ones.
fn publish(catalog: &Catalog, fields: &[BTreeSet<String>], path: &Path) -> Result<(), Error> {
    let folder = path.parent().unwrap_or(path);
    if folder.is_file() {
        fs::remove_file(folder)?;
    }
    fs::create_dir_all(folder)?;
    let draft = tempfile::tempdir_in(folder)?;
    build(MmapDirectory::open(draft.path()).map_err(TantivyError::from)?, catalog, fields)?;
    fs::write(draft.path().join(CHECKSUM), checksum(&files_in(draft.path())?))?;
    // Another process whose draft vanishes only builds its index in memory instead.
    for entry in fs::read_dir(folder)?.flatten().filter(|entry| entry.path() != draft.path()) {
        let _ = fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path()));
    }
    Ok(fs::rename(draft.path(), path)?)
}
