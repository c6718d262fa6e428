CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- Games and cards have two layers. An upgrade replaces the bundled one; the player's lies over it, untouched.
CREATE TABLE games (
    id       TEXT NOT NULL,
    layer    TEXT NOT NULL CHECK (layer IN ('bundled', 'player')),
    manifest TEXT NOT NULL, -- JSON
    PRIMARY KEY (id, layer)
) STRICT;

CREATE TABLE cards (
    game  TEXT NOT NULL,
    id    TEXT NOT NULL,
    layer TEXT NOT NULL CHECK (layer IN ('bundled', 'player')),
    card  TEXT, -- JSON; NULL where the player has deleted a bundled card
    PRIMARY KEY (game, id, layer)
) STRICT;

-- Apart from the cards, so that owning a bundled card does not hide its upgrades.
CREATE TABLE owned (
    game     TEXT NOT NULL,
    card     TEXT NOT NULL,
    printing TEXT NOT NULL,
    copies   INTEGER NOT NULL,
    PRIMARY KEY (game, card, printing)
) STRICT;

CREATE TABLE scans (
    id      TEXT PRIMARY KEY,
    picture BLOB NOT NULL
) STRICT;

-- Every import and edit, with what it takes to undo it. A NULL game or card did not exist.
CREATE TABLE changes (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    game        TEXT NOT NULL,
    description TEXT NOT NULL,
    made_at     INTEGER NOT NULL DEFAULT (unixepoch()),
    undone      INTEGER NOT NULL DEFAULT 0,
    game_before TEXT,
    game_after  TEXT NOT NULL
) STRICT;

CREATE TABLE changed_cards (
    change INTEGER NOT NULL REFERENCES changes (id),
    card   TEXT NOT NULL,
    before TEXT,
    after  TEXT,
    PRIMARY KEY (change, card)
) STRICT;

CREATE TABLE decks (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    game     TEXT NOT NULL,
    name_key TEXT NOT NULL, -- the name, folded
    revision INTEGER NOT NULL,
    deleted  INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE UNIQUE INDEX deck_names ON decks (game, name_key) WHERE NOT deleted;

-- Saving adds a row and never changes one.
CREATE TABLE deck_versions (
    deck     INTEGER NOT NULL REFERENCES decks (id),
    revision INTEGER NOT NULL,
    saved_at INTEGER NOT NULL DEFAULT (unixepoch()),
    list     TEXT NOT NULL, -- JSON
    PRIMARY KEY (deck, revision)
) STRICT;

-- Tells this data folder from any other that a browser may have met at the same address.
INSERT INTO settings VALUES ('folder_id', lower(hex(randomblob(8))));

-- A test's plan holds its decks and cards as they then were, so a result outlives any change to them.
CREATE TABLE results (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    made_at INTEGER NOT NULL DEFAULT (unixepoch()),
    deck    TEXT, -- a saved deck's id, or a sample's name as a slug
    summary TEXT NOT NULL,
    plan    TEXT NOT NULL, -- JSON
    report  TEXT NOT NULL -- JSON
) STRICT;

-- Games at the table. Each holds its own decks and cards.
CREATE TABLE sittings (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    saved_at INTEGER NOT NULL DEFAULT (unixepoch()),
    revision INTEGER NOT NULL DEFAULT 1,
    summary  TEXT NOT NULL,
    sitting  TEXT NOT NULL -- JSON
) STRICT;
