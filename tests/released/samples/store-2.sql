BEGIN TRANSACTION;
CREATE TABLE helped (
        player TEXT NOT NULL, rules TEXT NOT NULL, deal TEXT NOT NULL,
        PRIMARY KEY (player, rules, deal)
    );
INSERT INTO "helped" VALUES('web:guest','ce734756cec042af','42');
CREATE TABLE host_seats (seat TEXT PRIMARY KEY);
INSERT INTO "host_seats" VALUES('web:own');
CREATE TABLE results (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, variant TEXT NOT NULL,
        rules TEXT NOT NULL, seed TEXT, result TEXT NOT NULL, cards_left INTEGER NOT NULL,
        seconds REAL NOT NULL, unaided INTEGER NOT NULL, ended REAL NOT NULL, record TEXT NOT NULL
    , player TEXT NOT NULL DEFAULT '', level TEXT);
INSERT INTO "results" VALUES(1,'9479921bf468b275','monte-carlo','ce734756cec042af','1000001','won',0,95.0,1,1.79820222556222772598e+09,'montecarlo-record 1
variant: monte-carlo
rules: ce734756cec042af
seed: 1000001
deck: TC 4H 8D AD 2S AS 8C 3C 9D 8H 4C 9C 3S TH AC 6S QH KS 7D 3H 7H KH 5C 9S
  2D JH 4S 7C KD KC TD 5S 2H 6D JS 9H TS 8S 4D QD 6H QS 7S 6C AH 5D 5H QC
  JC JD 3D 2C
moves: c1-b2 a2-a3 d3-c4 b1-c2 d1-d2 a1-b2 d4-e5 b4-c4 c3-c4 e2-e3 e2-d3 e1-e2
  e2-e3 e1-e2 d3-e4 c2-d2 c1-c2 c1-b2 d1-c2 a2-b2 a1-a2 c1-d2 b1-c1 a1-a2
  a1-b1 a1-b1
end
','','easy');
INSERT INTO "results" VALUES(2,'8063b8d85e0d5c02','monte-carlo','ce734756cec042af','42','abandoned',50,0.0,0,1.79820222579608368878e+09,'montecarlo-record 1
variant: monte-carlo
rules: ce734756cec042af
seed: 42
deck: 5S JS KS KD AS AD 4C TS 4D 2H 7S 6C 8S QH 5H 7H JC JD QS 3C 3S 9C 5C AC
  JH 9S TD 8D KH QD TC 9H 8H 9D 2C 7D TH 2S 2D 7C 4S 6H 3H 6D 5D 6S KC 4H
  3D 8C AH QC
moves: c1-d1
end
','web:guest',NULL);
CREATE TABLE saves (
        id TEXT PRIMARY KEY, seat TEXT NOT NULL, saved REAL NOT NULL, record TEXT NOT NULL,
        played INTEGER NOT NULL, seconds REAL NOT NULL, hinted INTEGER NOT NULL,
        undone INTEGER NOT NULL, watched INTEGER NOT NULL
    , turn INTEGER NOT NULL DEFAULT 0, paused INTEGER NOT NULL DEFAULT 0, disposable INTEGER NOT NULL DEFAULT 0, offer TEXT, level TEXT);
INSERT INTO "saves" VALUES('35679f6e27507012','',1.79820222568605327605e+09,'montecarlo-record 1
variant: pyramid
rules: fb9e09335a04e20c
seed: 1
deck: JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C
  4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC
  6S 9C 2H 6H
moves: deal c7-f7
end
',1,12.0,0,1,0,4,1,1,NULL,NULL);
INSERT INTO "saves" VALUES('45232bc633028ff2','web:guest',1.79820222583668065064e+09,'montecarlo-record 1
variant: monte-carlo
rules: ce734756cec042af
seed: 42
deck: 5S JS KS KD AS AD 4C TS 4D 2H 7S 6C 8S QH 5H 7H JC JD QS 3C 3S 9C 5C AC
  JH 9S TD 8D KH QD TC 9H 8H 9D 2C 7D TH 2S 2D 7C 4S 6H 3H 6D 5D 6S KC 4H
  3D 8C AH QC
moves: a3-a4
end
',1,0.0,1,0,0,7,0,0,'monte-carlo 42 False',NULL);
CREATE TABLE schema_version (version INTEGER NOT NULL);
INSERT INTO "schema_version" VALUES(2);
CREATE TABLE settings (
        player TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (player, name)
    );
INSERT INTO "settings" VALUES('','level','"easy"');
INSERT INTO "settings" VALUES('','variant','"pyramid"');
INSERT INTO "settings" VALUES('web:guest','theme','"light"');
CREATE INDEX results_by_player ON results (player, variant, rules);
COMMIT;
PRAGMA user_version = 2;
