BEGIN TRANSACTION;
CREATE TABLE results (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, variant TEXT NOT NULL,
        rules TEXT NOT NULL, seed TEXT, result TEXT NOT NULL, cards_left INTEGER NOT NULL,
        seconds REAL NOT NULL, unaided INTEGER NOT NULL, ended REAL NOT NULL, record TEXT NOT NULL
    );
INSERT INTO "results" VALUES(1,'93ec61ca3ade5ac0','monte-carlo','ce734756cec042af','42','won',0,95.0,1,1.79818429884088277822e+09,'montecarlo-record 1
variant: monte-carlo
rules: ce734756cec042af
seed: 42
deck: 5S JS KS KD AS AD 4C TS 4D 2H 7S 6C 8S QH 5H 7H JC JD QS 3C 3S 9C 5C AC
  JH 9S TD 8D KH QD TC 9H 8H 9D 2C 7D TH 2S 2D 7C 4S 6H 3H 6D 5D 6S KC 4H
  3D 8C AH QC
moves: c1-d1 d2-d3 c4-b5 d3-e4 c1-d1 e2-e3 d4-e5 d5-e5 c5-d5 b3-c3 a3-a4 c2-c3
  c4-b5 b4-b5 b4-a5 d3-e4 b3-c4 b3-c3 e2-e3 b2-b3 b2-b3 d1-c2 b1-a2 a1-a2
  c1-d1 a1-b1
end
');
INSERT INTO "results" VALUES(2,'d6b07952d28a0ee0','monte-carlo','ce734756cec042af','42','lost',6,0.0,1,1.79818429885565638547e+09,'montecarlo-record 1
variant: monte-carlo
rules: ce734756cec042af
seed: 42
deck: 5S JS KS KD AS AD 4C TS 4D 2H 7S 6C 8S QH 5H 7H JC JD QS 3C 3S 9C 5C AC
  JH 9S TD 8D KH QD TC 9H 8H 9D 2C 7D TH 2S 2D 7C 4S 6H 3H 6D 5D 6S KC 4H
  3D 8C AH QC
moves: c1-d1 c1-d1 b2-b3 d2-c3 d2-e3 d2-e2 d2-e2 c2-d3 a3-a4 d3-d4 c4-d4 b4-c4
  c4-b5 b4-b5 b4-a5 d3-e4 c2-d3 d1-e2 b1-c2 b1-c1 b1-b2 a1-b2 b1-b2
end
');
CREATE TABLE saves (
        id TEXT PRIMARY KEY, seat TEXT NOT NULL, saved REAL NOT NULL, record TEXT NOT NULL,
        played INTEGER NOT NULL, seconds REAL NOT NULL, hinted INTEGER NOT NULL,
        undone INTEGER NOT NULL, watched INTEGER NOT NULL
    );
INSERT INTO "saves" VALUES('9c194e1b08090422','',1.79818429887103223797e+09,'montecarlo-record 1
variant: classic+grid=4x5
rules: df87a1cde69b6889
seed: 42
deck: 5S JS KS KD AS AD 4C TS 4D 2H 7S 6C 8S QH 5H 7H JC JD QS 3C 3S 9C 5C AC
  JH 9S TD 8D KH QD TC 9H 8H 9D 2C 7D TH 2S 2D 7C 4S 6H 3H 6D 5D 6S KC 4H
  3D 8C AH QC
moves: c1-d1 deal
end
',1,12.0,0,1,0);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('theme','"light"');
INSERT INTO "settings" VALUES('motion','false');
CREATE INDEX results_by_rules ON results (variant, rules);
COMMIT;
PRAGMA user_version = 1;
