//! The column headers that collection apps and card databases use. Headers are compared in the form that
//! [`compact_key`] gives.

use muster_card_data::{FieldKind, Game, text::field_key};

/// Words with spaces between them. Where they are names for one field, they are in order of preference.
#[derive(Clone, Copy)]
pub(super) struct Words(&'static str);

impl Words {
    pub fn rank(self, word: &str) -> Option<usize> {
        self.0.split(' ').position(|known| known == word)
    }

    pub fn has(self, word: &str) -> bool {
        self.rank(word).is_some()
    }

    fn occur_in(self, header: &str) -> bool {
        field_key(header).split('_').any(|word| self.has(word))
    }
}

pub(super) const NAME: Words = Words("name cardname card productname title cardtitle simplename");
pub(super) const SET: Words =
    Words("set setcode editioncode expansioncode setid setname editionname expansionname cardset expansion edition");
pub(super) const NUMBER: Words =
    Words("number collectornumber collectorsnumber cardnumber collectorno cardno cardnum setnumber cardcode no nr");
pub(super) const RARITY: Words = Words("rarity cardrarity");

const OWNED: Words = Words(
    "owned own have totalquantity totalqty totalcount count quantity qty copies quantityx cardq anzahl quantite \
     cantidad quantita quantidade incollection",
);
/// A header of these words, and of `COUNT_FILLERS`, means the player's count.
const COUNTS: Words = Words("owned own have count quantity qty copies");
const COUNT_FILLERS: Words = Words("total my i card cards number num no of in collection amount on hand stock");
const NOT_OWNED: Words = Words("trade tradelist decks deck want wanted wish wishlist");

/// Columns that describe a printing, and so never distinguish one card from another.
const PRINTING_HEADERS: Words = Words(
    "uuid muid mvid sku picurl finish finishes lang languages languange cardcondition cardedition cardid flavortext \
     flavorname releasedate releasedat regulationmark misprint signed altered alteredart artistproof textless \
     sideboarded variation variance watchlist lastmodified lastupdated comment comments note remarks annotation regqty simplename",
);
/// A header that contains one of these words also describes a printing.
const PRINTING_WORDS: Words = Words("price prices id url uri foil printing binder folder portfolio tradelist date");
/// In a collection, a header that contains one of these words describes a copy that the player owns.
const COPY_WORDS: Words = Words("purchase bought paid copy condition qty quantity tcg");
/// Columns that describe a copy when they are in a collection. Elsewhere they may matter in play.
const COPY_HEADERS: Words = Words(
    "tags tag alter proxy promo premium grade grading graded status added low mid market avg trend category \
     categories label modifier extras location box currency totrade productline title issigned ispinned \
     maybeboard board author deckscountbuilt deckscountall acquired variant",
);
const COLLECTION_MARKS: Words = Words("condition cardcondition foil finish");
/// Only a collection app writes one of these.
const APP_MARKS: Words = Words(
    "tradelistcount tradequantity manaboxid scryfallid tcgplayerid portfolioname foldername bindername purchaseprice \
     simplename isfoil sideboarded quantityx cardq mtgoid languange",
);
/// Headers that show a table to come from Scryfall or MTGJSON. Of their dozens of columns, only [`GAMEPLAY_HEADERS`]
/// describe the card and not its printing.
const DATABASE_MARKS: Words = Words("scryfalluri printssearchuri frameversion bordercolor");
const GAMEPLAY_HEADERS: Words = Words(
    "manacost cmc manavalue convertedmanacost type typeline types subtypes supertypes text oracletext power toughness \
     loyalty defense colors coloridentity keywords alsocalled",
);
const RULES: Words = Words("desc attackstext abilitiestext");
const DATES: Words = Words(
    "date datum fecha day time when since added released release published printed bought acquired purchased \
     modified updated created changed edited",
);

/// `Set code`, `set_code` and `setCode` all give `setcode`.
pub(super) fn compact_key(header: &str) -> String {
    field_key(header).replace('_', "")
}

/// Ranks a header that means the number of copies owned, with 0 for the best. Returns `None` for any other header.
pub(super) fn owned_rank(header: &str) -> Option<usize> {
    const LOOSE: usize = 100;
    OWNED.rank(&compact_key(header)).or_else(|| {
        let is_plain = field_key(header)
            .split('_')
            .all(|word| COUNTS.has(word) || COUNT_FILLERS.has(word));
        (is_plain && COUNTS.occur_in(header)).then_some(LOOSE + header.len())
    })
}

/// Recognises a header such as `Foil Qty`, whose copies the player may expect to be counted.
pub(super) fn is_other_count(header: &str) -> bool {
    COUNTS.occur_in(header) && !NOT_OWNED.occur_in(header)
}

pub(super) fn is_for_dates(header: &str) -> bool {
    DATES.occur_in(header) || compact_key(header).ends_with("date")
}

/// What kind of program wrote a table, as far as its headers tell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    CollectionApp,
    Collection,
    Database,
    Other,
}

impl Origin {
    pub fn of(headers: &[String], from_plugin: bool) -> Self {
        let headers: Vec<String> = headers.iter().map(|header| compact_key(header)).collect();
        let has = |marks: Words| headers.iter().any(|header| marks.has(header));
        // Muster's own exports have a provenance, whatever columns the game has picked up.
        let is_export = has(Words("provenance"));
        if has(DATABASE_MARKS) && has(Words("manacost typeline")) {
            Self::Database
        } else if has(APP_MARKS) && !is_export {
            Self::CollectionApp
        } else if has(APP_MARKS) || has(COLLECTION_MARKS) && !from_plugin {
            Self::Collection
        } else {
            Self::Other
        }
    }

    /// Whether a column is about a printing or a copy, and not about how the card plays.
    pub fn is_of_printing(self, header: &str) -> bool {
        let key = compact_key(header);
        let is_always = [SET, NUMBER, RARITY, PRINTING_HEADERS]
            .iter()
            .any(|words| words.has(&key))
            || PRINTING_WORDS.occur_in(header);
        match self {
            Self::Database => !GAMEPLAY_HEADERS.has(&key),
            Self::CollectionApp | Self::Collection => {
                is_always || COPY_HEADERS.has(&key) || COPY_WORDS.occur_in(header)
            }
            Self::Other => is_always,
        }
    }

    /// Declares a field for a column that has none. A value of another face is of the same kind as the front's.
    pub fn declare_field(self, game: &mut Game, header: &str) {
        let known = game.fields.len();
        let key = field_key(header);
        let front = key.strip_prefix("back_").unwrap_or(&key);
        game.learn_column(header);
        let Some(field) = game.fields.get_mut(known) else {
            return;
        };
        if front != key
            && let Ok(mut blank) = Game::new(game.id.clone())
        {
            blank.learn_column(front);
            if let Some(like) = blank.fields.first() {
                field.kind = like.kind;
                field.per_printing = like.per_printing;
            }
        }
        if self.is_of_printing(front) {
            field.kind = FieldKind::Text;
            field.per_printing = true;
        } else if RULES.has(&compact_key(front)) {
            field.kind = FieldKind::Rules;
        }
    }
}
