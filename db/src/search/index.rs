//! The words of one segment's cards, in a tantivy index that lives in memory and never changes.

use super::{
    fields::{self, Headers},
    words,
};
use crate::Error;
use muster_card_data::{Card, Game, Value};
use std::{collections::BTreeMap, path::PathBuf};
use tantivy::{
    Directory, DocSet, Index, IndexSettings, ReloadPolicy, Searcher, TantivyDocument, Term,
    directory::RamDirectory,
    fieldnorm::FieldNormReader,
    query::{Bm25StatisticsProvider, EnableScoring, PhraseQuery, Query, TermQuery},
    schema::{Field, IndexRecordOption, Schema, TextFieldIndexing, TextOptions},
    tokenizer::TokenizerManager,
};

const ANALYZER: &str = "cards";

/// The word index of one segment. It has one tantivy segment, so a document's number is its card's number.
#[derive(Clone)]
pub(super) struct TextIndex {
    searcher: Searcher,
    /// The number of words on each card, for each of [`fields::DEFAULT_FIELDS`].
    lengths: [FieldNormReader; 2],
}

/// What the score for some words in a field depends on, over all the cards that are searched.
pub(super) struct Statistics<'a> {
    pub words: &'a [String],
    /// How many cards have each of `words` in the field.
    pub holders: Vec<u64>,
    pub card_count: u64,
    pub word_count: u64,
}

impl Bm25StatisticsProvider for Statistics<'_> {
    fn total_num_tokens(&self, _: Field) -> tantivy::Result<u64> {
        Ok(self.word_count)
    }

    fn total_num_docs(&self) -> tantivy::Result<u64> {
        Ok(self.card_count)
    }

    fn doc_freq(&self, term: &Term) -> tantivy::Result<u64> {
        let place = self
            .words
            .iter()
            .position(|word| word.as_bytes() == term.serialized_value_bytes());
        Ok(place.map_or(0, |place| self.holders[place]))
    }
}

impl TextIndex {
    /// Indexes `cards`, of which there must be at least one.
    pub fn build(game: &Game, cards: &[&Card]) -> Result<Self, Error> {
        let headers = Headers::of(cards.iter().copied());
        let mut keys = fields::declared(game);
        keys.extend(headers.keys().map(str::to_owned));
        keys.remove(fields::OWNED);
        let indexing = TextFieldIndexing::default()
            .set_tokenizer(ANALYZER)
            .set_index_option(IndexRecordOption::WithFreqsAndPositions);
        let mut schema = Schema::builder();
        let mut indexed = Vec::new();
        for key in &keys {
            // A field's lengths take a byte for every card, and serve only for scores.
            let indexing = indexing
                .clone()
                .set_fieldnorms(fields::DEFAULT_FIELDS.contains(&key.as_str()));
            indexed.push(schema.add_text_field(key, TextOptions::default().set_indexing_options(indexing)));
        }

        let tokenizers = TokenizerManager::new();
        tokenizers.register(ANALYZER, words::analyzer());
        let settings = IndexSettings {
            docstore_compress_dedicated_thread: false,
            ..IndexSettings::default()
        };
        let builder = Index::builder()
            .schema(schema.build())
            .tokenizers(tokenizers)
            .settings(settings);
        // The budget only sets how large tantivy's table of words is at first.
        let budget = (1_000 * cards.len()).clamp(100_000, 15_000_000);
        let mut writer = builder.single_segment_index_writer(RamDirectory::create(), budget)?;
        for card in cards {
            let mut document = TantivyDocument::new();
            for (key, &field) in keys.iter().zip(&indexed) {
                for value in fields::values(game, &headers, card, key)
                    .iter()
                    .filter(|value| **value != Value::Unknown)
                {
                    let text = words::normalized(&value.to_string());
                    match words::with_signs_too(&text) {
                        Some(words) => document.add_pre_tokenized_text(field, words),
                        None => document.add_text(field, text),
                    }
                }
            }
            writer.add_document(document)?;
        }
        Ok(Self::open(&writer.finalize()?)?)
    }

    pub fn from_files(files: BTreeMap<PathBuf, Vec<u8>>) -> tantivy::Result<Self> {
        let memory = RamDirectory::create();
        for (name, bytes) in files {
            memory.atomic_write(&name, &bytes)?;
        }
        Self::open(&Index::open(memory)?)
    }

    fn open(index: &Index) -> tantivy::Result<Self> {
        let searcher = index
            .reader_builder()
            .reload_policy(ReloadPolicy::Manual)
            .try_into()?
            .searcher();
        let lengths = |key| {
            searcher
                .segment_reader(0)
                .get_fieldnorms_reader(searcher.schema().get_field(key)?)
        };
        Ok(Self {
            lengths: [lengths(fields::DEFAULT_FIELDS[0])?, lengths(fields::DEFAULT_FIELDS[1])?],
            searcher,
        })
    }

    /// Returns the index as files, which [`Self::from_files`] reads back.
    pub fn files(&self) -> tantivy::Result<BTreeMap<PathBuf, Vec<u8>>> {
        let directory = self.searcher.index().directory();
        let mut files = BTreeMap::new();
        for name in directory.list_managed_files() {
            let bytes = directory.atomic_read(&name)?;
            files.insert(name, bytes);
        }
        Ok(files)
    }

    /// The length of a card's name or text, by its place in [`fields::DEFAULT_FIELDS`]. tantivy rounds long ones.
    pub fn word_count(&self, field: usize, card: u32) -> u64 {
        self.lengths[field].fieldnorm(card).into()
    }

    /// How many cards have `word` in a field, other than the `deleted` ones, which must be in order.
    pub fn holders(&self, key: &str, word: &str, deleted: &[u32]) -> tantivy::Result<u64> {
        let term = Term::from_field_text(self.searcher.schema().get_field(key)?, word);
        let mut count = self.searcher.doc_freq(&term)?;
        if count == 0 || deleted.is_empty() {
            return Ok(count);
        }
        let words = self.searcher.segment_reader(0).inverted_index(term.field())?;
        if let Some(mut cards) = words.read_postings(&term, IndexRecordOption::Basic)? {
            for &card in deleted {
                if cards.doc() <= card && cards.seek(card) == card {
                    count -= 1;
                }
            }
        }
        Ok(count)
    }

    /// Calls `hit` with each card in which `words` stand in that order. It has a score only if there are `statistics`.
    pub fn find(
        &self,
        key: &str,
        words: &[String],
        statistics: Option<&Statistics>,
        hit: &mut dyn FnMut(u32, f32),
    ) -> tantivy::Result<()> {
        let Ok(field) = self.searcher.schema().get_field(key) else {
            return Ok(());
        };
        let mut terms: Vec<Term> = words.iter().map(|word| Term::from_field_text(field, word)).collect();
        let query: Box<dyn Query> = if terms.len() == 1 {
            Box::new(TermQuery::new(terms.remove(0), IndexRecordOption::WithFreqs))
        } else {
            Box::new(PhraseQuery::new(terms))
        };
        let segment = self.searcher.segment_reader(0);
        match statistics {
            Some(statistics) => {
                let scoring = EnableScoring::enabled_from_statistics_provider(statistics, &self.searcher);
                query.weight(scoring)?.for_each(segment, hit)
            }
            None => {
                let weight = query.weight(EnableScoring::disabled_from_searcher(&self.searcher))?;
                weight.for_each_no_score(segment, &mut |cards| {
                    for &card in cards {
                        hit(card, 0.0);
                    }
                })
            }
        }
    }
}
