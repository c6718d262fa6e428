//! The examples on the page that explains the query language.

use crate::{Muster, database_failure};
use muster_model::{
    Failure,
    search::{Example, Search},
};

const EXAMPLES: [(&str, &[(&str, &str)]); 4] = [
    (
        "Words",
        &[
            (
                "lock enemy",
                "Both words, in the name or the text. Case, accents and English endings do not matter.",
            ),
            ("\"draw 2 cards\"", "The phrase."),
            ("tank or walker", "Either word."),
            ("destroy -enemy", "A minus leaves out whatever its term finds."),
            ("type:ship (lock or destroy)", "Brackets group terms."),
            ("/gets \\+[3-9]/", "A regular expression, in any case."),
        ],
    ),
    (
        "Fields",
        &[
            ("side:traitor", "A word in one field. Every column is a field."),
            ("command:\"any unit\"", "A phrase in one field."),
            ("name=\"Hive Mob\"", "A field's whole value; != is its opposite."),
            (
                "keyword:counterattack",
                "Keywords, with Unique and Counterattack from the ability box.",
            ),
            (
                "game:iron-sky provenance:rulebook",
                "The card's game, and where it comes from.",
            ),
        ],
    ),
    (
        "Numbers",
        &[
            (
                "armor>=5 speed<2",
                "Compare with =, !=, <, <=, > or >=. An unknown number passes none of them.",
            ),
            ("firepower:4-6", "A range."),
            ("die:?", "The value is unknown."),
            ("owned>0", "Cards in your collection."),
        ],
    ),
    (
        "What a card does",
        &[
            (
                "timing:t",
                "An ability of this timing, in either box: ba, t, r, m, a, e, setup or static.",
            ),
            ("command_timing:m", "The same, of the command line alone."),
            (
                "does:destroy",
                "An effect, however it is worded; costs do not count. Also damage, lock, rally, charge, draw, discard, return, infiltrate, flags, firepower, assault, speed, armor, keyword, forbid, roll, requirement, move, turn, actions, look, shuffle, attack, block, cancel, ability and tax.",
            ),
            ("test<=3", "The number to roll in one of its tests."),
            ("is:unique", "Also is:counterattack, is:unlimited and is:versus."),
            ("is:unplayable", "The simulator does not understand some of its text."),
            ("is:incomplete", "Some value is still unknown."),
        ],
    ),
];

impl Muster {
    /// Runs the example queries on the present cards, and returns them with the names of all fields.
    pub fn syntax(&self) -> Result<(Vec<Example>, Vec<String>), Failure> {
        let all = EXAMPLES
            .iter()
            .flat_map(|(topic, examples)| examples.iter().map(move |example| (*topic, example)));
        let examples = all.map(|(topic, &(query, meaning))| {
            let found = self.search(&Search::new(query, None, 3))?;
            let [topic, query, meaning] = [topic, query, meaning].map(str::to_owned);
            Ok(Example {
                topic,
                query,
                meaning,
                total: found.total,
                names: found.cards.into_iter().map(|card| card.name).collect(),
            })
        });
        let fields = self
            .catalog()?
            .fields(None)
            .map_err(database_failure)?
            .into_iter()
            .map(str::to_owned)
            .collect();
        Ok((examples.collect::<Result<_, Failure>>()?, fields))
    }
}
