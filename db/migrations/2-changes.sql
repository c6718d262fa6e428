-- Greater for a change that was undone later. Redo takes the greatest.
ALTER TABLE changes ADD undo_order INTEGER NOT NULL DEFAULT 0;

CREATE INDEX changes_of_each_card ON changed_cards (card, change);

-- The import `change` listed a card just as the change `earlier` had left it. What `earlier` did to that card stays
-- for as long as either of them stands.
CREATE TABLE restated_cards (
    change  INTEGER NOT NULL REFERENCES changes (id),
    earlier INTEGER NOT NULL REFERENCES changes (id),
    card    TEXT NOT NULL,
    PRIMARY KEY (change, earlier, card)
) STRICT, WITHOUT ROWID;

CREATE INDEX restatements_of_each_card ON restated_cards (earlier, card);

CREATE TABLE renamed_sections (
    change INTEGER NOT NULL REFERENCES changes (id),
    old    TEXT NOT NULL,
    new    TEXT NOT NULL,
    PRIMARY KEY (change, old)
) STRICT;

-- The version that a deck was at when two of its cards were merged, or one of its sections was renamed. The deck may
-- since have been deleted for good.
CREATE TABLE decks_before (
    change   INTEGER NOT NULL REFERENCES changes (id),
    deck     INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (change, deck)
) STRICT;

-- Format 1 has only the times to go by. Within the second of a merge, a version that holds the merged card came first.
INSERT INTO decks_before
SELECT changes.id, decks.id, max(version.revision)
FROM changes
JOIN changed_cards AS merged ON merged.change = changes.id AND merged.after IS NULL
JOIN decks ON decks.game = changes.game
JOIN deck_versions AS version ON version.deck = decks.id AND version.saved_at <= changes.made_at
WHERE changes.description LIKE 'Merged %'
    AND (version.saved_at < changes.made_at OR instr(version.list, '"card":' || json_quote(merged.card)))
GROUP BY changes.id, decks.id;
