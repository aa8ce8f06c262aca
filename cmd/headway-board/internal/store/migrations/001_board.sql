-- Times are epoch milliseconds, with 0 for never. Durations are milliseconds.

CREATE TABLE tasks (
	id           INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused
	uid          TEXT NOT NULL UNIQUE,              -- knows the task again in an import
	board        TEXT NOT NULL,
	project      TEXT NOT NULL,
	parent       INTEGER REFERENCES tasks ON DELETE SET NULL,
	title        TEXT NOT NULL,
	notes        TEXT NOT NULL,
	tags         TEXT NOT NULL,                     -- a JSON array
	priority     TEXT NOT NULL CHECK (priority IN ('low', 'medium', 'high')),
	owner        TEXT NOT NULL,
	origin       TEXT NOT NULL CHECK (origin IN ('person', 'tool', 'transcript', 'inferred')),
	edited       INTEGER NOT NULL,                  -- the fields that were set on purpose
	state        TEXT NOT NULL CHECK (state IN ('open', 'in_progress', 'blocked', 'done')),
	waits        INTEGER NOT NULL DEFAULT 0,        -- unfinished blockers, kept by triggers
	status       TEXT GENERATED ALWAYS AS (iif(waits > 0 AND state != 'done', 'blocked', state)) STORED,
	created_at   INTEGER NOT NULL,
	updated_at   INTEGER NOT NULL,
	completed_at INTEGER NOT NULL
) STRICT;

-- A listing walks one of these in its order and stops when the page is full.
-- They hold the filters' columns, so that a row that fails costs no look-up.
CREATE INDEX tasks_recent ON tasks (status, updated_at, id, priority, board, parent);
CREATE INDEX tasks_oldest ON tasks (status, id, priority, board, parent);
CREATE INDEX tasks_project ON tasks (project, status, updated_at, id, priority, board, parent);
CREATE INDEX tasks_board ON tasks (board, status);
CREATE INDEX tasks_parent ON tasks (parent, status) WHERE parent IS NOT NULL;

CREATE TABLE task_tags (
	tag  TEXT NOT NULL,
	task INTEGER NOT NULL,
	PRIMARY KEY (tag, task)
) STRICT, WITHOUT ROWID;

-- How many tasks there are of each kind, so that counting reads no task.
-- Every task counts under the tag '' and under each of its own.
CREATE TABLE tallies (
	tag      TEXT NOT NULL,
	project  TEXT NOT NULL,
	board    TEXT NOT NULL,
	status   TEXT NOT NULL,
	priority TEXT NOT NULL,
	nested   INTEGER NOT NULL,
	tasks    INTEGER NOT NULL,
	PRIMARY KEY (tag, project, board, status, priority, nested)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER tally_empty AFTER UPDATE ON tallies WHEN new.tasks = 0 BEGIN
	DELETE FROM tallies WHERE (tag, project, board, status, priority, nested) =
		(new.tag, new.project, new.board, new.status, new.priority, new.nested);
END;

-- Inserting into this view counts a task in (sign 1) or out (sign -1).
CREATE VIEW tally (sign, id, tags, project, board, status, priority, parent) AS SELECT 0, 0, 0, 0, 0, 0, 0, 0;
CREATE TRIGGER tally_task INSTEAD OF INSERT ON tally BEGIN
	INSERT INTO tallies
		SELECT value, new.project, new.board, new.status, new.priority, new.parent IS NOT NULL, new.sign
		FROM json_each(json_insert(new.tags, '$[#]', '')) WHERE true
		ON CONFLICT DO UPDATE SET tasks = tasks + excluded.tasks;
	INSERT INTO task_tags SELECT value, new.id FROM json_each(new.tags) WHERE new.sign > 0;
	DELETE FROM task_tags WHERE new.sign < 0 AND task = new.id AND tag IN (SELECT value FROM json_each(new.tags));
END;

-- Rows share their task's id. The text is prepared in search.go.
CREATE VIRTUAL TABLE search USING fts5 (
	text, content = '', contentless_delete = 1, prefix = '1 2',
	tokenize = "unicode61 remove_diacritics 2 categories 'L* N* M* Co So'"
);

CREATE TRIGGER task_added AFTER INSERT ON tasks BEGIN
	INSERT INTO tally VALUES (1, new.id, new.tags, new.project, new.board, new.status, new.priority, new.parent);
END;
CREATE TRIGGER task_changed AFTER UPDATE ON tasks
WHEN (old.tags, old.project, old.board, old.status, old.priority, old.parent)
	IS NOT (new.tags, new.project, new.board, new.status, new.priority, new.parent) BEGIN
	INSERT INTO tally VALUES
		(-1, old.id, old.tags, old.project, old.board, old.status, old.priority, old.parent),
		(1, new.id, new.tags, new.project, new.board, new.status, new.priority, new.parent);
END;
CREATE TRIGGER task_deleted AFTER DELETE ON tasks BEGIN
	INSERT INTO tally VALUES (-1, old.id, old.tags, old.project, old.board, old.status, old.priority, old.parent);
	DELETE FROM search WHERE rowid = old.id;
END;

CREATE TABLE dependencies (
	task    INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
	blocker INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
	PRIMARY KEY (task, blocker)
) STRICT, WITHOUT ROWID;
CREATE INDEX dependencies_blocker ON dependencies (blocker);

-- Inserting into this view counts a task's unfinished blockers afresh.
CREATE VIEW recount (task) AS SELECT 0;
CREATE TRIGGER recount_task INSTEAD OF INSERT ON recount BEGIN
	UPDATE tasks SET waits = (
		SELECT count(*) FROM dependencies d JOIN tasks b ON b.id = d.blocker
		WHERE d.task = new.task AND b.state != 'done'
	) WHERE id = new.task;
END;
CREATE TRIGGER dependency_added AFTER INSERT ON dependencies BEGIN
	INSERT INTO recount VALUES (new.task);
END;
CREATE TRIGGER dependency_deleted AFTER DELETE ON dependencies BEGIN
	INSERT INTO recount VALUES (old.task);
END;
CREATE TRIGGER blocker_changed AFTER UPDATE OF state ON tasks WHEN (old.state = 'done') != (new.state = 'done') BEGIN
	INSERT INTO recount SELECT task FROM dependencies WHERE blocker = new.id;
END;

CREATE TABLE comments (
	id      INTEGER PRIMARY KEY,
	task    INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
	at      INTEGER NOT NULL,
	author  TEXT NOT NULL,
	origin  TEXT NOT NULL,
	session TEXT NOT NULL,
	text    TEXT NOT NULL
) STRICT;
CREATE INDEX comments_task ON comments (task);

-- A session may be linked before its transcript is indexed, so it is no foreign key.
CREATE TABLE links (
	task    INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
	session TEXT NOT NULL,
	role    TEXT NOT NULL CHECK (role IN ('created', 'advanced', 'finished')),
	at      INTEGER NOT NULL,
	PRIMARY KEY (task, session, role)
) STRICT, WITHOUT ROWID;
CREATE INDEX links_session ON links (session);
CREATE INDEX links_at ON links (at);

CREATE TABLE activity (
	id      INTEGER PRIMARY KEY,
	at      INTEGER NOT NULL,
	task    INTEGER REFERENCES tasks ON DELETE CASCADE, -- NULL in the entry that reports a deletion
	title   TEXT NOT NULL,
	project TEXT NOT NULL,
	action  TEXT NOT NULL,
	detail  TEXT NOT NULL,
	origin  TEXT NOT NULL,
	actor   TEXT NOT NULL,
	session TEXT NOT NULL
) STRICT;
CREATE INDEX activity_at ON activity (at);
CREATE INDEX activity_project ON activity (project, at);
CREATE INDEX activity_task ON activity (task, at);

CREATE TABLE sessions (
	id            TEXT PRIMARY KEY,
	project       TEXT NOT NULL,
	path          TEXT NOT NULL,
	title         TEXT NOT NULL,
	started_at    INTEGER NOT NULL,
	active_at     INTEGER NOT NULL,
	turn_ended_at INTEGER NOT NULL,
	host          TEXT NOT NULL DEFAULT '', -- what Claude Code's process last said of itself
	host_at       INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX sessions_active ON sessions (active_at);

-- How far each transcript has been read. It can be rebuilt from the transcript.
CREATE TABLE cursors (
	session  TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
	revision INTEGER NOT NULL,
	stamp    TEXT NOT NULL,
	tracker  BLOB NOT NULL,
	reader   BLOB NOT NULL
) STRICT;

CREATE TABLE plans (
	id          INTEGER PRIMARY KEY AUTOINCREMENT,
	session     TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
	seq         INTEGER NOT NULL,
	project     TEXT NOT NULL,
	task        INTEGER REFERENCES tasks ON DELETE SET NULL, -- NULL once deleted: it is not made again
	title       TEXT NOT NULL,
	source      TEXT NOT NULL,
	running     INTEGER NOT NULL,
	started_at  INTEGER NOT NULL,
	updated_at  INTEGER NOT NULL,
	finished_at INTEGER NOT NULL,
	elapsed     INTEGER NOT NULL,
	estimate    INTEGER NOT NULL,
	step_times  TEXT NOT NULL, -- a JSON array
	forecasts   TEXT NOT NULL, -- a JSON array
	UNIQUE (session, seq, started_at)
) STRICT;
CREATE INDEX plans_project ON plans (project, started_at);
CREATE INDEX plans_task ON plans (task);
CREATE INDEX plans_running ON plans (session) WHERE running;

-- A step is what the transcript says; its task is what the person may edit.
CREATE TABLE steps (
	plan        INTEGER NOT NULL REFERENCES plans ON DELETE CASCADE,
	key         INTEGER NOT NULL,
	position    INTEGER NOT NULL,
	task        INTEGER REFERENCES tasks ON DELETE SET NULL, -- NULL once deleted: it is not made again
	title       TEXT NOT NULL,
	depth       INTEGER NOT NULL,
	stage       TEXT NOT NULL,
	state       TEXT NOT NULL,
	owner       TEXT NOT NULL,
	blocked_by  TEXT NOT NULL, -- a JSON array of keys
	added_at    INTEGER NOT NULL,
	started_at  INTEGER NOT NULL,
	finished_at INTEGER NOT NULL,
	changed_at  INTEGER NOT NULL,
	time        INTEGER NOT NULL,
	PRIMARY KEY (plan, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX steps_task ON steps (task);

-- How far inference has read each transcript.
CREATE TABLE analyses (
	session  TEXT PRIMARY KEY,
	offset   INTEGER NOT NULL,
	failures INTEGER NOT NULL,
	retry_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Hashes of the projects and sessions that are never to be indexed again.
CREATE TABLE forgotten (hash TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
