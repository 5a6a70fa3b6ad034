import { plainTag } from '../../../shared/library/journal';
import { RULES_ONLY, type Filters, type ListedResult } from '../../../shared/library/query';
import type { Facets, LibraryItem, LibraryPage } from '../../../shared/library/views';
import { isoTime } from '../../../shared/time';
import { KEPT, LISTED } from '../../debate/sessions/queries';
import type { Database } from '../../store/database';
import { snippetOf } from './search/snippet';
import { matchQuery, patternOf, termsOf } from './search/terms';

const OUTCOME = "(SELECT coalesce(result, 'pending') FROM calls WHERE session_id = sessions.id)";

const AS_OF_DAY = "substr(summary_json ->> 'asOf', 1, 10)";

/** Each reads the parameter of its own name. */
const CONDITIONS = {
  // BTC takes in its pairs, and 005930 its listings.
  symbol: `(symbol = @symbol COLLATE NOCASE
    OR upper(substr(symbol, 1, length(@symbol) + 1)) IN (@symbol || '/', @symbol || '.'))`,
  format: "summary_json ->> 'format' = @format",
  verdict: `coalesce(summary_json ->> '$.verdict.action', summary_json ->> 'plan', 'none') = @verdict`,
  model: `(EXISTS (SELECT 1 FROM json_each(summary_json, '$.models') WHERE value = @model COLLATE NOCASE)
    OR @model = '${RULES_ONLY}' AND summary_json ->> 'models' = '[]' AND summary_json ->> 'origin' != 'imported')`,
  outcome: `${OUTCOME} = @outcome`,
  tag: 'sessions.id IN (SELECT session_id FROM session_tags WHERE tag = @tag)',
  from: `${AS_OF_DAY} >= @from`,
  to: `${AS_OF_DAY} <= @to`,
};

/** All of the filters but the text, as a condition on `sessions` and its parameters. */
function whereOf(filters: Filters): { where: string; values: Record<string, unknown> } {
  const { bin, backtests, symbol, tag } = filters;
  const names = (Object.keys(CONDITIONS) as (keyof typeof CONDITIONS)[]).filter((name) => filters[name]);
  const scope = bin ? 'deleted_at IS NOT NULL' : backtests ? KEPT : LISTED;
  return {
    where: [scope, ...names.map((name) => CONDITIONS[name])].join(' AND '),
    values: { ...filters, symbol: symbol?.toUpperCase(), tag: tag && plainTag(tag) },
  };
}

/** Without a limit, all that match. */
export type SessionQuery = Filters & { before?: number; limit?: number };

interface Row {
  number: number;
  json: string;
  tags: string;
  outcome: ListedResult | null;
  deletedAt: number | null;
  text?: string;
}

const COLUMNS = `number, summary_json AS json, deleted_at AS deletedAt, ${OUTCOME} AS outcome,
  (SELECT json_group_array(tag) FROM session_tags WHERE session_id = sessions.id) AS tags`;

/** Newest first. A page goes on from a number and counts nothing, so it costs the same however many there are. */
export function findSessions(database: Database, query: SessionQuery): Omit<LibraryPage, 'unindexed'> {
  const { text = '', before = Number.MAX_SAFE_INTEGER, limit = Infinity } = query;
  const terms = termsOf(text);
  if (text.trim() && terms.length === 0) return { items: [], next: null };

  const { where, values } = whereOf(query);
  const sql =
    terms.length === 0
      ? `SELECT ${COLUMNS} FROM sessions WHERE ${where} AND number < @before ORDER BY number DESC`
      : `SELECT ${COLUMNS}, text FROM session_search CROSS JOIN sessions ON number = session_search.rowid
         WHERE session_search MATCH @match AND session_search.rowid < @before AND ${where}
         ORDER BY session_search.rowid DESC`;
  const rows = database.prepare<object, Row>(sql).iterate({ ...values, before, match: matchQuery(terms) });

  const [patterns, items] = [terms.map(patternOf), [] as LibraryItem[]];
  let last = before;
  for (const row of rows) {
    if (items.length === limit) return { items, next: last };
    last = row.number;
    items.push({
      ...JSON.parse(row.json),
      tags: JSON.parse(row.tags),
      outcome: row.outcome,
      ...(row.text !== undefined && { snippet: snippetOf(row.text, patterns) }),
      ...(row.deletedAt !== null && { deletedAt: isoTime(row.deletedAt) }),
    });
  }
  return { items, next: null };
}

export function facetsOf(database: Database): Facets {
  const column = <Value>(sql: string): Value[] => database.prepare<[], Value>(sql).pluck().all();
  const panels = column<string>(`SELECT DISTINCT summary_json ->> 'models' FROM sessions WHERE ${KEPT}`);
  return {
    models: [...new Set(panels.flatMap((json): string[] => JSON.parse(json)))].sort(),
    tags: column(
      `SELECT DISTINCT tag FROM session_tags CROSS JOIN sessions ON id = session_id WHERE ${KEPT} ORDER BY tag`,
    ),
    inBin: column<number>('SELECT count(*) FROM sessions WHERE deleted_at IS NOT NULL')[0] ?? 0,
  };
}
