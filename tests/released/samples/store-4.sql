BEGIN TRANSACTION;
CREATE TABLE days (
        player TEXT NOT NULL, kind TEXT NOT NULL, day TEXT NOT NULL, late INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (player, kind, day)
    );
INSERT INTO "days" VALUES('','deal','2027-01-30',1);
CREATE TABLE helped (
        player TEXT NOT NULL, rules TEXT NOT NULL, deal TEXT NOT NULL,
        PRIMARY KEY (player, rules, deal)
    );
CREATE TABLE host_seats (seat TEXT PRIMARY KEY);
CREATE TABLE mistakes (
        player TEXT NOT NULL, rules TEXT NOT NULL, record TEXT NOT NULL, serial INTEGER NOT NULL,
        mastered INTEGER NOT NULL, PRIMARY KEY (player, record)
    );
CREATE TABLE open_puzzles (
        seat TEXT PRIMARY KEY, record TEXT NOT NULL, level TEXT, number TEXT, day TEXT,
        slipped INTEGER NOT NULL
    , rating TEXT, watched INTEGER NOT NULL DEFAULT 0, late INTEGER NOT NULL DEFAULT 0);
INSERT INTO "open_puzzles" VALUES('','montecarlo-record 2
variant: monte-carlo
rules: ce734756cec042af
cells: KC 7S 7C TS TC 8S KS 8D -- -- -- -- -- -- -- -- -- -- -- -- -- -- -- --
  --
stock:
waste:
redeals: 0
removed-since-deal: no
moves:
end
','easy','5',NULL,0,'easy',0,0);
CREATE TABLE puzzle_results (
        serial INTEGER PRIMARY KEY, player TEXT NOT NULL, rules TEXT NOT NULL, level TEXT NOT NULL,
        number TEXT NOT NULL, solved INTEGER NOT NULL, first_try INTEGER NOT NULL, rating TEXT,
        UNIQUE (player, rules, level, number)
    );
CREATE TABLE results (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, variant TEXT NOT NULL,
        rules TEXT NOT NULL, seed TEXT, result TEXT NOT NULL, cards_left INTEGER NOT NULL,
        seconds REAL NOT NULL, unaided INTEGER NOT NULL, ended REAL NOT NULL, record TEXT NOT NULL
    , player TEXT NOT NULL DEFAULT '', level TEXT, serial INTEGER, verdict TEXT);
INSERT INTO "results" VALUES(1,'489271d5a9d50f91','monte-carlo','ce734756cec042af','20270130','won',0,0.0,1,1.79862591387537908548e+09,'montecarlo-record 1
variant: monte-carlo
rules: ce734756cec042af
seed: 20270130
deck: 6C KS TS KC 4S 4H 8S 9C KH 4D TH 9S 3S 2S AC QD 8H QC 5D TC JS AH 5C 2D
  6S 9H 3C 7H JC 6D 3H 5H 5S 9D 7C AD AS 2H 3D 2C JH KD 7S 8D 4C TD QS QH
  8C 7D JD 6H
moves: c2-b3 d1-c2 e3-d4 c1-c2 d4-c5 b4-a5 d3-d4 b4-a5 d2-d3 e1-e2 b2-a3 c1-d1
  e4-e5 d4-d5 b4-c5 d2-e2 c2-d2 c2-d2 d1-d2 a2-a3 e1-e2 b1-b2 b1-a2 a1-a2
  b1-c1 a1-b1
end
','',NULL,1,NULL);
CREATE TABLE saves (
        id TEXT PRIMARY KEY, seat TEXT NOT NULL, saved REAL NOT NULL, record TEXT NOT NULL,
        played INTEGER NOT NULL, seconds REAL NOT NULL, hinted INTEGER NOT NULL,
        undone INTEGER NOT NULL, watched INTEGER NOT NULL
    , serial INTEGER NOT NULL DEFAULT 0, paused INTEGER NOT NULL DEFAULT 0, disposable INTEGER NOT NULL DEFAULT 0, offer TEXT, level TEXT, counts_as TEXT, day TEXT, late INTEGER NOT NULL DEFAULT 0, guided INTEGER NOT NULL DEFAULT 0);
INSERT INTO "saves" VALUES('0e27a01df83644fd','',1.79862591402770781523e+09,'montecarlo-record 1
variant: monte-carlo
rules: ce734756cec042af
seed: 1000004
deck: KS 8C JC AC 7H 6H TS 3S JD 3D KC 4C 7S 6C 4S 2D 6D 5H 7C 4D 9D 2H TD 9S
  9H AS 3H AD 2S 9C 8D 2C TC AH JS TH 8H 7D 8S 4H JH KH 5S 5C QC QD KD 3C
  QS 6S QH 5D
moves: e3-e4
end
',1,0.0,0,0,0,6,0,1,'','easy',NULL,NULL,0,1);
CREATE TABLE schema_version (version INTEGER NOT NULL);
INSERT INTO "schema_version" VALUES(4);
CREATE TABLE settings (
        player TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (player, name)
    );
INSERT INTO "settings" VALUES('','language','"de"');
INSERT INTO "settings" VALUES('','sound','true');
CREATE INDEX results_in_order ON results (player, serial);
CREATE INDEX results_by_time ON results (player, variant, rules, result, seconds);
COMMIT;
PRAGMA user_version = 4;
