BEGIN TRANSACTION;
CREATE TABLE days (
        player TEXT NOT NULL, kind TEXT NOT NULL, day TEXT NOT NULL,
        PRIMARY KEY (player, kind, day)
    );
INSERT INTO "days" VALUES('','deal','2027-01-31');
INSERT INTO "days" VALUES('','puzzle','2027-01-31');
CREATE TABLE helped (
        player TEXT NOT NULL, rules TEXT NOT NULL, deal TEXT NOT NULL,
        PRIMARY KEY (player, rules, deal)
    );
INSERT INTO "helped" VALUES('','ce734756cec042af','42');
CREATE TABLE host_seats (seat TEXT PRIMARY KEY);
CREATE TABLE mistakes (
        player TEXT NOT NULL, rules TEXT NOT NULL, record TEXT NOT NULL, turn INTEGER NOT NULL,
        mastered INTEGER NOT NULL, PRIMARY KEY (player, record)
    );
INSERT INTO "mistakes" VALUES('','ce734756cec042af','montecarlo-record 2
variant: monte-carlo
rules: ce734756cec042af
cells: 5S JS 4C 4D 2H 6C AC JH KH QD 2C 6D 5D KC AH QC -- -- -- -- -- -- -- --
  --
stock:
waste:
redeals: 0
removed-since-deal: no
moves:
end
',1,0);
CREATE TABLE open_puzzles (
        seat TEXT PRIMARY KEY, record TEXT NOT NULL, level TEXT, number TEXT, day TEXT,
        slipped INTEGER NOT NULL
    );
INSERT INTO "open_puzzles" VALUES('web:guest','montecarlo-record 2
variant: monte-carlo
rules: ce734756cec042af
cells: 6S 8S 8C 8H 8D 4S 6C 4C -- -- -- -- -- -- -- -- -- -- -- -- -- -- -- --
  --
stock:
waste:
redeals: 0
removed-since-deal: no
moves: a1-b2
end
','easy','7',NULL,1);
CREATE TABLE puzzle_results (
        turn INTEGER PRIMARY KEY, player TEXT NOT NULL, rules TEXT NOT NULL, level TEXT NOT NULL,
        number TEXT NOT NULL, solved INTEGER NOT NULL, first_try INTEGER NOT NULL,
        UNIQUE (player, rules, level, number)
    );
INSERT INTO "puzzle_results" VALUES(1,'','ce734756cec042af','medium','20270131',1,1);
INSERT INTO "puzzle_results" VALUES(2,'web:guest','ce734756cec042af','easy','7',0,0);
CREATE TABLE results (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, variant TEXT NOT NULL,
        rules TEXT NOT NULL, seed TEXT, result TEXT NOT NULL, cards_left INTEGER NOT NULL,
        seconds REAL NOT NULL, unaided INTEGER NOT NULL, ended REAL NOT NULL, record TEXT NOT NULL
    , player TEXT NOT NULL DEFAULT '', level TEXT, turn INTEGER, verdict TEXT);
INSERT INTO "results" VALUES(1,'1419076d7bb5107a','monte-carlo','ce734756cec042af','42','lost',6,0.0,1,1.79821915329590582841e+09,'montecarlo-record 1
variant: monte-carlo
rules: ce734756cec042af
seed: 42
deck: 5S JS KS KD AS AD 4C TS 4D 2H 7S 6C 8S QH 5H 7H JC JD QS 3C 3S 9C 5C AC
  JH 9S TD 8D KH QD TC 9H 8H 9D 2C 7D TH 2S 2D 7C 4S 6H 3H 6D 5D 6S KC 4H
  3D 8C AH QC
moves: c1-d1 c1-d1 b2-b3 d2-c3 d2-e3 d2-e2 d2-e2 c2-d3 a3-a4 d3-d4 c4-d4 b4-c4
  c4-b5 b4-b5 b4-a5 d3-e4 c2-d3 d1-e2 b1-c2 b1-c1 b1-b2 a1-b2 b1-b2
end
','',NULL,1,'winnable');
INSERT INTO "results" VALUES(2,'9e482d0ac06fa965','monte-carlo','ce734756cec042af','20270131','won',0,95.0,1,1.79821915513771700854e+09,'montecarlo-record 1
variant: monte-carlo
rules: ce734756cec042af
seed: 20270131
deck: 7H 2H KS 5C TD 2S 4S TS 9D KC 8D QC 8C JH 9S 9C 4C 5H 4H 9H 7D 8H JS QS
  AD TC AH 3D 8S QD KD 5D 2D 3H KH 6D 7C 6H 6S 7S TH AC 3C 5S 6C AS JD JC
  QH 3S 2C 4D
moves: b1-a2 d3-c4 b1-c2 a2-a3 d1-e2 b2-b3 b2-a3 b4-a5 b1-b2 b3-b4 c2-c3 e4-d5
  b4-b5 d4-d5 c1-d2 c1-d2 a2-b2 e1-d2 b2-c2 e1-d2 a1-a2 d1-d2 b1-b2 b1-a2
  a1-b1 a1-b1
end
','',NULL,2,NULL);
CREATE TABLE saves (
        id TEXT PRIMARY KEY, seat TEXT NOT NULL, saved REAL NOT NULL, record TEXT NOT NULL,
        played INTEGER NOT NULL, seconds REAL NOT NULL, hinted INTEGER NOT NULL,
        undone INTEGER NOT NULL, watched INTEGER NOT NULL
    , turn INTEGER NOT NULL DEFAULT 0, paused INTEGER NOT NULL DEFAULT 0, disposable INTEGER NOT NULL DEFAULT 0, offer TEXT, level TEXT, counts_as TEXT, day TEXT);
INSERT INTO "saves" VALUES('61af78ee86dadec6','',1.798219159150534153e+09,'montecarlo-record 1
variant: monte-carlo
rules: ce734756cec042af
seed: 42
deck: 5S JS KS KD AS AD 4C TS 4D 2H 7S 6C 8S QH 5H 7H JC JD QS 3C 3S 9C 5C AC
  JH 9S TD 8D KH QD TC 9H 8H 9D 2C 7D TH 2S 2D 7C 4S 6H 3H 6D 5D 6S KC 4H
  3D 8C AH QC
moves: c1-d1 c1-d1 b2-b3 d2-c3 d2-e3 d2-e2 d2-e2 c2-d3 a3-a4 d3-d4 c4-d4 b4-c4
  c4-b5 b4-b5 b4-a5 d3-e4 c2-d3 d1-e2 b1-c2 b1-c1 b1-b2 a1-b2 b1-b2
end
',18,0.0,1,0,0,2,0,0,NULL,NULL,'1419076d7bb5107a',NULL);
INSERT INTO "saves" VALUES('c5f3f6581e4daef8','web:guest',1.79821915955179429053e+09,'montecarlo-record 1
variant: relaxed-pyramid+stock=face-down+turn=3
rules: 2ceb9ea1a20b57e6
seed: 1
deck: JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C
  4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC
  6S 9C 2H 6H
moves: deal
end
',1,0.0,0,0,0,6,0,1,'relaxed-pyramid+stock=face-down+turn=3 1 False',NULL,NULL,NULL);
CREATE TABLE schema_version (version INTEGER NOT NULL);
INSERT INTO "schema_version" VALUES(3);
CREATE TABLE settings (
        player TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (player, name)
    );
INSERT INTO "settings" VALUES('','puzzle_level','"hard"');
CREATE INDEX results_by_player ON results (player, variant, rules);
CREATE INDEX results_in_order ON results (player, coalesce(turn, number));
COMMIT;
PRAGMA user_version = 3;
