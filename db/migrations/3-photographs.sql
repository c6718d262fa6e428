-- A photograph of cards. It is remembered after its cards are added, so that sending it again counts nothing twice.
CREATE TABLE photographs (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    game    TEXT NOT NULL,
    hash    TEXT NOT NULL, -- of the file as it was sent
    name    TEXT NOT NULL,
    picture BLOB, -- a JPEG with no metadata, kept only until it has been read
    problem TEXT, -- why it gave no cards
    change  INTEGER REFERENCES changes (id) -- NULL while it is in the game's open batch
) STRICT;

CREATE INDEX photographs_by_hash ON photographs (game, hash);

-- The cards of each game's open batch.
CREATE TABLE photographed_cards (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    photograph INTEGER NOT NULL REFERENCES photographs (id),
    record     TEXT NOT NULL, -- JSON
    picture    BLOB NOT NULL
) STRICT;

-- The examples from which a layout is learnt.
CREATE TABLE taught_cards (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    game    TEXT NOT NULL,
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL,
    record  TEXT NOT NULL, -- JSON
    picture BLOB NOT NULL,
    UNIQUE (game, kind, name)
) STRICT;

CREATE TABLE layouts (
    game   TEXT NOT NULL,
    kind   TEXT NOT NULL,
    record TEXT NOT NULL, -- JSON
    PRIMARY KEY (game, kind)
) STRICT;
