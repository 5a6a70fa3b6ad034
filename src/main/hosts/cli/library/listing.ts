import { ODDS_HEADINGS, oddsCells } from '../../../../shared/debate/odds-cells';
import { labelsOf } from '../../../../shared/debate/session-views';
import { badInput } from '../../../../shared/errors';
import { filtersSchema, type Filters } from '../../../../shared/library/query';
import type { LibraryItem } from '../../../../shared/library/views';
import type { Core } from '../../../app/core';
import { minuteOf, muted, strong, type Table } from '../../../features/export/report/blocks';
import { withCore } from '../answer';
import type { Invocation } from '../invocation';
import type { Terminal } from '../terminal';
import { deliver } from '../write-file';

const VERDICT_HINT = '--verdict is buy, hold, sell or none.';
/** Fewer sessions than this are indexed too quickly to need a notice. */
const SLOW_TO_INDEX = 200;

interface ListFlags {
  verdict?: string;
  limit?: number;
  csv?: boolean;
  out?: string;
  private?: boolean;
}

function filtersOf(flags: ListFlags, text: string | undefined): Filters {
  const verdict = flags.verdict?.toUpperCase().replace('NONE', 'none');
  const { data, error } = filtersSchema.safeParse({ ...flags, verdict, text });
  if (data) return data;
  const [issue] = error.issues;
  throw badInput(issue?.path[0] === 'verdict' ? VERDICT_HINT : `${issue?.message}.`);
}

function rowOf(item: LibraryItem, hasOdds: boolean): string[] {
  const { id, createdAt, symbol, origin, timeframe, asOf, models, status, verdict, plan } = item;
  const labels = labelsOf(item).flatMap(({ text }) => (text === 'file' ? [] : text.toLowerCase()));
  return [
    id,
    minuteOf(createdAt),
    labels.length > 0 ? `${symbol} (${labels.join(', ')})` : symbol,
    timeframe ?? '',
    asOf.slice(0, 10),
    origin === 'imported' ? '' : models.join(', ') || 'rules',
    verdict?.headline ?? plan ?? `no verdict (${status})`,
    hasOdds ? oddsCells(verdict).right : '',
    item.outcome ?? '',
    item.tags.join(', '),
  ];
}

function tableOf(items: LibraryItem[]): Table {
  const heading = ['id', 'run (UTC)', 'symbol', 'bars', 'as of', 'agents', 'verdict'];
  const hasOdds = items.some(({ verdict }) => typeof verdict?.odds?.right === 'number');
  heading.push(hasOdds ? ODDS_HEADINGS.right.toLowerCase() : '');
  heading.push(items.some(({ outcome }) => outcome) ? 'outcome' : '');
  heading.push(items.some(({ tags }) => tags.length > 0) ? 'tags' : '');
  const rows = items.map((item) => ({
    cells: rowOf(item, hasOdds),
    excerpt: item.snippet?.map(({ text, match }) => (match ? strong(text) : muted(text))),
  }));
  return { kind: 'table', columns: heading, rows, numeric: [] };
}

function indexAll({ library: { index } }: Core, backtests: boolean, terminal: Terminal): void {
  const waiting = index.waiting(backtests);
  if (waiting >= SLOW_TO_INDEX) {
    terminal.progress(
      `Indexing ${waiting.toLocaleString('en-US')} sessions for search, which is needed only once…`,
    );
  }
  while (index.step(backtests));
}

export function list(invocation: Invocation<ListFlags>, text?: string): Promise<number> {
  const { flags, terminal } = invocation;
  const filters = filtersOf(flags, text);
  return withCore(invocation, async (core) => {
    if (text) indexAll(core, Boolean(filters.backtests || filters.bin), terminal);
    const { limit, csv, out, private: withPrivate } = flags;
    const { items } = await core.library.scoredPage({ ...filters, limit });
    if (csv || out !== undefined) return deliver(core.exports.list(items, withPrivate), invocation);
    const none = Object.values(filters).some(Boolean)
      ? 'No session matches.'
      : 'There are no sessions yet. Try "rostrum demo".';
    return { json: items, output: !flags.json && (items.length > 0 ? tableOf(items) : none) };
  });
}

export function search(invocation: Invocation): Promise<number> {
  const text = invocation.operands.join(' ').trim();
  if (!text) throw badInput('Give the words to search for; "rostrum sessions list" shows every session.');
  return list(invocation, text);
}
