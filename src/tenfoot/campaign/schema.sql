CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;

-- The present state: one JSON document for each character, group, fight, hex and so on.
CREATE TABLE things (
    shelf TEXT NOT NULL,
    id TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (shelf, id)
);

-- Actions up to meta's "head" are done. Later ones have been undone, and can be redone.
CREATE TABLE actions (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL
);

CREATE TABLE changes (
    action INTEGER NOT NULL REFERENCES actions ON DELETE CASCADE,
    shelf TEXT NOT NULL,
    id TEXT NOT NULL,
    before TEXT,
    after TEXT,
    PRIMARY KEY (action, shelf, id)
);

CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    action INTEGER NOT NULL REFERENCES actions ON DELETE CASCADE,
    secret INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX entries_by_action ON entries (action);

-- Paused actions. They are outside the game's state, and outside undo.
CREATE TABLE waiting (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    body TEXT NOT NULL
);
