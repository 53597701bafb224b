BEGIN TRANSACTION;
CREATE TABLE handscan_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT handscan_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "handscan_version" VALUES('1');
CREATE TABLE match_events (
	match_id VARCHAR(32) NOT NULL, 
	seq INTEGER NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	data JSON NOT NULL, 
	request_key VARCHAR(64), 
	at DATETIME NOT NULL, 
	PRIMARY KEY (match_id, seq), 
	CONSTRAINT match_events_request_key UNIQUE (match_id, request_key), 
	FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "match_events" VALUES('3wK2jIz9IHLIRJq4R7lYDZ',1,'add','{"entry": {"side": 0, "points": 2}}',NULL,'2026-12-25 02:21:29.023843');
INSERT INTO "match_events" VALUES('3wK2jIz9IHLIRJq4R7lYDZ',2,'add','{"entry": {"side": 1, "points": 3}}',NULL,'2026-12-25 02:21:29.032992');
INSERT INTO "match_events" VALUES('3wK2jIz9IHLIRJq4R7lYDZ',3,'add','{"entry": {"side": 0, "points": 4}}',NULL,'2026-12-25 02:21:29.040735');
INSERT INTO "match_events" VALUES('3wK2jIz9IHLIRJq4R7lYDZ',4,'add','{"entry": {"side": 1, "points": 1}}',NULL,'2026-12-25 02:21:29.044244');
INSERT INTO "match_events" VALUES('3wK2jIz9IHLIRJq4R7lYDZ',5,'correct','{"id": 1, "entry": {"side": 0, "points": 3}}',NULL,'2026-12-25 02:21:29.052602');
INSERT INTO "match_events" VALUES('3wK2jIz9IHLIRJq4R7lYDZ',6,'remove','{"id": 3}',NULL,'2026-12-25 02:21:29.056029');
INSERT INTO "match_events" VALUES('3wK2jIz9IHLIRJq4R7lYDZ',7,'add','{"entry": {"side": 0, "points": 9}}',NULL,'2026-12-25 02:21:29.060100');
INSERT INTO "match_events" VALUES('3wK2jIz9IHLIRJq4R7lYDZ',8,'undo','{}',NULL,'2026-12-25 02:21:29.064047');
INSERT INTO "match_events" VALUES('Max5SnCaZYxHHrtlZYJ99V',1,'add','{"entry": {"piles": [["7o", "7c", "7e", "7b"], null], "sweeps": [1, 0]}}',NULL,'2026-12-25 02:21:29.073364');
INSERT INTO "match_events" VALUES('Max5SnCaZYxHHrtlZYJ99V',2,'add','{"entry": {"totals": [2, 3]}}',NULL,'2026-12-25 02:21:29.084915');
INSERT INTO "match_events" VALUES('CVjXluEAymg4ysDeGhMVtE',1,'add','{"entry": {"side": 0, "ace": null}}',NULL,'2026-12-25 02:21:29.096426');
INSERT INTO "match_events" VALUES('CVjXluEAymg4ysDeGhMVtE',2,'add','{"entry": {"side": 0, "ace": 1}}',NULL,'2026-12-25 02:21:29.100101');
INSERT INTO "match_events" VALUES('Jb3zcvPXe2lZclbNfM1I4N',1,'add','{"entry": {"side": 0, "melded": 10}}',NULL,'2026-12-25 02:21:29.108467');
INSERT INTO "match_events" VALUES('r97G1JMM0Q9EReqH0yc6Y2',1,'add','{"entry": {"side": 1}}',NULL,'2026-12-25 02:21:29.116307');
CREATE TABLE matches (
	id VARCHAR(32) NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	settings JSON NOT NULL, 
	request_key VARCHAR(64), 
	created DATETIME NOT NULL, 
	written DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT matches_request_key UNIQUE (request_key)
);
INSERT INTO "matches" VALUES('3wK2jIz9IHLIRJq4R7lYDZ','tally','{"version": 1, "game": "truco", "rules": "flor-cap-33", "names": ["N\u00f3s", "Eles"], "target": 15, "family": "spanish", "sevens": false}',NULL,'2026-12-25 02:21:29.012054','2026-12-25 02:21:29.063778');
INSERT INTO "matches" VALUES('Max5SnCaZYxHHrtlZYJ99V','tally','{"version": 1, "game": "escova", "rules": "escoba", "names": ["A", "B"], "target": 21, "family": "spanish", "sevens": false}',NULL,'2026-12-25 02:21:29.067721','2026-12-25 02:21:29.084585');
INSERT INTO "matches" VALUES('CVjXluEAymg4ysDeGhMVtE','tally','{"version": 1, "game": "cinquillo", "rules": "oro-48", "names": ["A", "B", "C"], "target": null, "family": "spanish", "sevens": false}',NULL,'2026-12-25 02:21:29.092240','2026-12-25 02:21:29.099815');
INSERT INTO "matches" VALUES('Jb3zcvPXe2lZclbNfM1I4N','tally','{"version": 1, "game": "pife", "rules": "cacheta", "names": ["A", "B"], "target": null, "family": "french", "sevens": false}',NULL,'2026-12-25 02:21:29.103643','2026-12-25 02:21:29.108176');
INSERT INTO "matches" VALUES('r97G1JMM0Q9EReqH0yc6Y2','tally','{"version": 1, "game": "red7", "rules": "duel", "names": ["A", "B"], "target": null, "family": "red7", "sevens": false}',NULL,'2026-12-25 02:21:29.111601','2026-12-25 02:21:29.116029');
COMMIT;
