-- One row a channel that has had a fight. `serial` counts its commits and never goes back; `head` is the
-- depth of the current state; `missed` is a commit whose reply never arrived.
CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    head INTEGER NOT NULL,
    missed INTEGER
);

-- The undo stack. Depths above the head are there for redo.
CREATE TABLE states (
    channel INTEGER NOT NULL,
    depth INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    system TEXT NOT NULL,
    snapshot BLOB NOT NULL,
    PRIMARY KEY (channel, depth)
);

-- `fight` is the serial of the commit that opened the fight.
CREATE TABLE log (
    channel INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    fight INTEGER NOT NULL,
    round INTEGER NOT NULL,
    user INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    report BLOB NOT NULL,
    attempt BLOB,
    PRIMARY KEY (channel, serial)
) WITHOUT ROWID;

-- Interactions already committed, so that an event replayed after a restart counts once.
CREATE TABLE handled (
    interaction INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
);

-- `scope` is a server's or a channel's id.
CREATE TABLE settings (
    scope INTEGER NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    guild INTEGER NOT NULL,
    PRIMARY KEY (scope, name)
) WITHOUT ROWID;

CREATE TABLE saved (
    id TEXT PRIMARY KEY,
    guild INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    system TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX saved_by_owner ON saved (guild, kind, owner);

-- Servers that the bot has left, and when.
CREATE TABLE departures (
    guild INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
);

CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- Every channel shares one connection, where two transactions would interleave. So each change is a single
-- INSERT into one of the views below, and its trigger does the rest atomically.

-- `items` is a JSON array of [id, owner, system, kind, name, body]. An empty body deletes.
CREATE VIEW shelve (guild, items) AS SELECT 0, '';
CREATE TRIGGER do_shelve INSTEAD OF INSERT ON shelve BEGIN
    INSERT OR REPLACE INTO saved
    SELECT json_extract(value, '$[0]'), NEW.guild, json_extract(value, '$[1]'), json_extract(value, '$[2]'),
        json_extract(value, '$[3]'), json_extract(value, '$[4]'), json_extract(value, '$[5]')
    FROM json_each(NEW.items) ORDER BY key;
    DELETE FROM saved WHERE id IN (
        SELECT json_extract(value, '$[0]') FROM json_each(NEW.items) WHERE json_extract(value, '$[5]') = ''
    );
END;

-- This writes a new state at `depth` or, if it `moves`, takes the head to the one already there. A move with a
-- snapshot also rewrites that state in place.
CREATE VIEW commits (
    channel, guild, serial, interaction, depth, oldest, moves, system, snapshot, fight, round, user, report,
    attempt, corrects, items
) AS SELECT 0, 0, 0, 0, 0, 0, 0, '', x'', 0, 0, 0, x'', x'', 0, '';
CREATE TRIGGER do_commit INSTEAD OF INSERT ON commits BEGIN
    INSERT INTO handled VALUES (NEW.interaction, CAST(strftime('%s') AS INTEGER));
    UPDATE log SET undone = NEW.depth < (SELECT head FROM channels WHERE id = NEW.channel)
    WHERE NEW.moves AND channel = NEW.channel AND serial IN (
        SELECT states.serial FROM channels JOIN states ON states.channel = channels.id
        WHERE id = NEW.channel AND depth > min(head, NEW.depth) AND depth <= max(head, NEW.depth)
    );
    INSERT INTO channels VALUES (NEW.channel, NEW.guild, NEW.serial, NEW.depth, NULL)
    ON CONFLICT (id) DO UPDATE SET serial = NEW.serial, head = NEW.depth, missed = NULL;
    UPDATE log SET undone = 1 WHERE channel = NEW.channel AND serial = NEW.corrects;
    INSERT INTO log SELECT NEW.channel, NEW.serial, NEW.fight, NEW.round, NEW.user, 0, NEW.report, NEW.attempt
    WHERE NEW.report IS NOT NULL;
    DELETE FROM states WHERE NOT NEW.moves AND channel = NEW.channel AND depth >= NEW.depth;
    DELETE FROM states WHERE channel = NEW.channel AND depth < NEW.oldest;
    INSERT INTO states SELECT NEW.channel, NEW.depth, NEW.serial, NEW.system, NEW.snapshot
    WHERE NEW.snapshot IS NOT NULL ON CONFLICT (channel, depth) DO UPDATE SET snapshot = NEW.snapshot;
    INSERT INTO shelve SELECT NEW.guild, NEW.items WHERE NEW.items IS NOT NULL;
END;

CREATE VIEW forget_channel (channel) AS SELECT 0;
CREATE TRIGGER do_forget_channel INSTEAD OF INSERT ON forget_channel BEGIN
    DELETE FROM states WHERE channel = NEW.channel;
    DELETE FROM log WHERE channel = NEW.channel;
    DELETE FROM settings WHERE scope = NEW.channel;
    DELETE FROM channels WHERE id = NEW.channel;
END;

CREATE VIEW forget_guild (guild) AS SELECT 0;
CREATE TRIGGER do_forget_guild INSTEAD OF INSERT ON forget_guild BEGIN
    INSERT INTO forget_channel SELECT id FROM channels WHERE guild = NEW.guild;
    DELETE FROM settings WHERE guild = NEW.guild;
    DELETE FROM saved WHERE guild = NEW.guild;
    DELETE FROM departures WHERE guild = NEW.guild;
END;

CREATE VIEW forget_user (guild, user) AS SELECT 0, 0;
CREATE TRIGGER do_forget_user INSTEAD OF INSERT ON forget_user BEGIN
    DELETE FROM saved WHERE guild = NEW.guild AND owner = NEW.user;
    UPDATE saved SET body = replace(body, '"owner":' || NEW.user || ',', '') WHERE guild = NEW.guild;
    UPDATE saved SET body = replace(body, ',"owner":' || NEW.user || '}', '}') WHERE guild = NEW.guild;
    UPDATE log SET user = 0, attempt = NULL
    WHERE user = NEW.user AND channel IN (SELECT id FROM channels WHERE guild = NEW.guild);
END;
