-- The name as it is written, so that a deck can be found and named without reading its list.
ALTER TABLE decks ADD name TEXT NOT NULL DEFAULT '';

UPDATE decks SET name = coalesce(
    (SELECT CAST(list ->> 'name' AS TEXT) FROM deck_versions
        WHERE deck = decks.id AND revision = decks.revision AND json_valid(list)),
    name_key
);

CREATE INDEX decks_by_name ON decks (name_key);

-- The cards in each deck's latest version, so that the decks that hold a card are found without reading the others.
CREATE TABLE deck_cards (
    deck INTEGER NOT NULL REFERENCES decks (id),
    card TEXT NOT NULL, -- its id when the deck was saved; '' for any name that was not known then
    game TEXT NOT NULL,
    PRIMARY KEY (deck, card)
) STRICT, WITHOUT ROWID;

CREATE INDEX decks_by_card ON deck_cards (game, card);

INSERT OR IGNORE INTO deck_cards
SELECT decks.id, coalesce(CAST(entry.value ->> 'card' AS TEXT), ''), game
FROM decks
JOIN deck_versions ON deck = decks.id AND deck_versions.revision = decks.revision
JOIN json_each(iif(json_valid(list), list, '{}'), '$.entries') AS entry ON entry.type = 'object';
