import type { Layout } from "../store/database.ts";

export const TOKENS_TABLE = "tokens (hash TEXT PRIMARY KEY, until INTEGER NOT NULL) STRICT";

const SCHEMA = `
  CREATE TABLE plans (
    id TEXT PRIMARY KEY, company TEXT NOT NULL, books TEXT NOT NULL, person TEXT NOT NULL,
    tool TEXT NOT NULL, argsHash TEXT NOT NULL, idempotencyKey TEXT, title TEXT NOT NULL,
    today TEXT NOT NULL, state TEXT NOT NULL, revision INTEGER NOT NULL,
    plannedAt INTEGER NOT NULL, formUntil INTEGER, decidedAt INTEGER, decidedBy TEXT, via TEXT,
    finishedAt INTEGER, reportedAt INTEGER, pruned INTEGER NOT NULL DEFAULT 0, body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX plans_by_call ON plans (argsHash);
  CREATE INDEX plans_by_key ON plans (idempotencyKey);
  CREATE INDEX plans_by_age ON plans (pruned, plannedAt);
  CREATE TABLE items (
    plan TEXT NOT NULL REFERENCES plans ON DELETE CASCADE, key TEXT NOT NULL,
    position INTEGER NOT NULL, status TEXT NOT NULL, outcome TEXT, message TEXT,
    body TEXT NOT NULL, PRIMARY KEY (plan, key)
  ) STRICT;
  CREATE TABLE steps (
    plan TEXT NOT NULL REFERENCES plans ON DELETE CASCADE, item TEXT NOT NULL, name TEXT NOT NULL,
    request TEXT NOT NULL, state TEXT NOT NULL, result TEXT, at INTEGER NOT NULL,
    PRIMARY KEY (plan, item, name)
  ) STRICT;
  CREATE INDEX steps_started ON steps (plan) WHERE state = 'started';
  CREATE TABLE ${TOKENS_TABLE};
  CREATE TABLE attempts (name TEXT NOT NULL, until INTEGER NOT NULL) STRICT;`;

export const JOURNAL: Layout = { name: "journal", format: 1, schema: SCHEMA };
