BEGIN TRANSACTION;
CREATE TABLE events (
        id INTEGER PRIMARY KEY, game INTEGER NOT NULL, step INTEGER NOT NULL,
        line TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0);
INSERT INTO "events" VALUES(1,1,0,'{"type": "throw", "number": 1}',1);
INSERT INTO "events" VALUES(2,1,0,'{"type": "card", "card": "give"}',1);
INSERT INTO "events" VALUES(3,1,0,'{"type": "rename", "seat": 2, "name": "Jo"}',0);
INSERT INTO "events" VALUES(4,1,1,'{"type": "throw", "number": 2}',0);
INSERT INTO "events" VALUES(5,1,1,'{"type": "card", "card": "take"}',0);
INSERT INTO "events" VALUES(6,1,2,'{"type": "throw", "number": 2}',0);
INSERT INTO "events" VALUES(7,1,2,'{"type": "card", "card": "give"}',0);
INSERT INTO "events" VALUES(8,2,0,'{"type": "throw", "number": 6}',0);
INSERT INTO "events" VALUES(9,2,1,'{"type": "throw", "number": 1}',0);
INSERT INTO "events" VALUES(10,2,2,'{"type": "throw", "number": 2}',0);
INSERT INTO "events" VALUES(11,2,3,'{"type": "throw", "number": 4, "colour": "red"}',0);
INSERT INTO "events" VALUES(12,2,4,'{"type": "throw", "number": 5, "colour": "blue"}',0);
INSERT INTO "events" VALUES(13,2,5,'{"type": "rest", "seat": 2}',0);
INSERT INTO "events" VALUES(14,2,6,'{"type": "rejoin", "seat": 2}',0);
INSERT INTO "events" VALUES(15,2,7,'{"type": "recount", "heaps": [{"seat": 0, "colour": "red", "count": 3}, {"seat": 2, "colour": "green", "count": 1}]}',0);
INSERT INTO "events" VALUES(16,2,8,'{"type": "throw", "number": 2, "colour": "blue"}',0);
INSERT INTO "events" VALUES(17,2,8,'{"type": "take", "from": [{"seat": 1, "colour": "blue", "count": 2}]}',0);
INSERT INTO "events" VALUES(18,2,9,'{"type": "finish"}',0);
INSERT INTO "events" VALUES(19,3,0,'{"type": "shower", "chains": [["red", "red", "purple"]]}',0);
CREATE TABLE games (
        id INTEGER PRIMARY KEY, table_number INTEGER NOT NULL, sitting TEXT NOT NULL,
        header TEXT NOT NULL, setup TEXT NOT NULL, winners TEXT, day TEXT NOT NULL);
INSERT INTO "games" VALUES(1,1,'afternoon','{"format": 1, "game": "give-and-take", "players": ["Zoë", "Moon", "Sun"], "options": {"counters": 2, "first": 0}}','{"pack": "written", "counters": 2, "seed": 577090037}','["Zo\u00eb"]','2026-12-25');
INSERT INTO "games" VALUES(2,1,'match 2','{"format": 1, "game": "gather", "players": ["Zoë", "Moon", "Sun"], "options": {"markers": 7}}','{"markers": 7, "match": 3, "colour": "spinner", "seed": 2444712010}','["Zo\u00eb"]','2026-12-25');
INSERT INTO "games" VALUES(3,1,'','{"format": 1, "game": "shower", "players": ["Zoë", "Moon"], "options": {"colours": ["red", "blue"], "neutral": "purple"}}','{"seed": 3639700191}',NULL,'2026-12-25');
CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "memory" VALUES('names','["Jo"]');
INSERT INTO "memory" VALUES('players at table 1','["Zo\u00eb", "Moon"]');
INSERT INTO "memory" VALUES('game at table 1','3');
INSERT INTO "memory" VALUES('device playing area','[0.5, 0.5, 0.46]');
INSERT INTO "memory" VALUES('device marbles','{"diameter": 30.0, "shades": {"red": [40, 35, 200]}}');
CREATE INDEX games_by_table ON games (table_number, id);
CREATE INDEX games_by_sitting ON games (sitting);
CREATE INDEX games_unfinished ON games (table_number, id) WHERE winners IS NULL;
CREATE INDEX events_by_game ON events (game);
COMMIT;
PRAGMA user_version = 1;
