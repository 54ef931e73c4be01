CREATE TABLE players (
    key TEXT PRIMARY KEY,
    name TEXT UNIQUE COLLATE NOCASE,
    settings TEXT NOT NULL DEFAULT '',
    tutorial_seen INTEGER NOT NULL DEFAULT 0,
    watchable INTEGER NOT NULL DEFAULT 1
) STRICT;

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player TEXT NOT NULL,
    mode TEXT NOT NULL,
    hero TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    -- In decimal, since SQLite's integers are signed.
    seed TEXT NOT NULL,
    -- How often it has been written.
    revision INTEGER NOT NULL DEFAULT 0,
    outcome TEXT NOT NULL DEFAULT 'playing',
    floor INTEGER NOT NULL DEFAULT 1,
    place TEXT NOT NULL DEFAULT '',
    score INTEGER NOT NULL DEFAULT 0,
    ticks INTEGER NOT NULL DEFAULT 0,
    kills INTEGER NOT NULL DEFAULT 0,
    killer TEXT,
    marks TEXT NOT NULL DEFAULT '',
    -- Milliseconds since 1970.
    played INTEGER NOT NULL DEFAULT 0,
    -- Names its table of scores, once it is over and if it has one.
    board TEXT
) STRICT;

CREATE INDEX games_by_player ON games (player, played);
CREATE INDEX games_by_board ON games (board, score DESC) WHERE board NOT NULL;

CREATE TABLE saves (
    -- Highest for the newest, whatever the clock has done.
    turn INTEGER PRIMARY KEY,
    game INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    snapshot BLOB NOT NULL
) STRICT;

-- A game's pieces, in order of revision, are its replay.
CREATE TABLE pieces (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (game, revision)
) STRICT;

CREATE TABLE bestiary (
    player TEXT NOT NULL,
    enemy TEXT NOT NULL,
    kills INTEGER NOT NULL,
    deaths INTEGER NOT NULL,
    PRIMARY KEY (player, enemy)
) STRICT, WITHOUT ROWID;
