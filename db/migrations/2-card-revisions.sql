-- One row each time that cards or games change. The token tells a revision from one of the same number that was
-- rolled back.
CREATE TABLE revisions (
    number INTEGER PRIMARY KEY,
    token  TEXT NOT NULL
) STRICT;

-- The revision in which each card, or its owned count, last changed. An empty card stands for the game's manifest.
CREATE TABLE card_revisions (
    game     TEXT NOT NULL,
    card     TEXT NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (game, card)
) STRICT, WITHOUT ROWID;

CREATE INDEX cards_by_revision ON card_revisions (revision);
