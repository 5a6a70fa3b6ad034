import { badInput } from '../../../shared/errors';
import { filtersSchema, type Filters } from '../../../shared/library/query';
import type { LibraryItem } from '../../../shared/library/views';
import { labelsOf } from '../../../shared/debate/session-views';
import type { Core } from '../../app/core';
import { deliver } from '../export/deliver';
import type { Invocation } from '../invocation';
import { tableLines } from '../print/layout';
import type { Terminal } from '../terminal';
import { withCore } from '../with-core';

const VERDICT_HINT = '--verdict is buy, hold, sell or none.';
/** Fewer are indexed before anyone would wonder. */
const WORTH_TELLING = 200;

function filtersOf(flags: object, text: string | undefined): Filters {
  const verdict = (flags as { verdict?: string }).verdict?.toUpperCase().replace('NONE', 'none');
  const { data, error } = filtersSchema.safeParse({ ...flags, verdict, text });
  if (data) return data;
  const [issue] = error.issues;
  throw badInput(issue?.path[0] === 'verdict' ? VERDICT_HINT : `${issue?.message}.`);
}

function rowOf(item: LibraryItem): string[] {
  const { id, createdAt, symbol, origin, timeframe, asOf, models, status, verdict, plan } = item;
  const labels = labelsOf(item).flatMap(({ text }) => (text === 'file' ? [] : text.toLowerCase()));
  return [
    id,
    createdAt.slice(0, 16).replace('T', ' '),
    labels.length > 0 ? `${symbol} (${labels.join(', ')})` : symbol,
    timeframe ?? '',
    asOf.slice(0, 10),
    origin === 'imported' ? '' : models.join(', ') || 'rules',
    verdict?.headline ?? plan ?? `no verdict (${status})`,
    item.outcome ?? '',
    item.tags.join(', '),
  ];
}

function linesOf(items: LibraryItem[], terminal: Terminal): string[] {
  const heading = ['id', 'run (UTC)', 'symbol', 'bars', 'as of', 'agents', 'verdict'];
  heading.push(items.some(({ outcome }) => outcome) ? 'outcome' : '');
  heading.push(items.some(({ tags }) => tags.length > 0) ? 'tags' : '');
  return tableLines([heading, ...items.map(rowOf)], terminal).flatMap((line, at) => {
    const parts = items[at - 1]?.snippet?.map(({ text, match }) =>
      terminal.paint(text, match ? 'bold' : 'dim'),
    );
    return parts?.length ? [line, `    ${parts.join('')}`] : [line];
  });
}

function indexAll({ library: { index } }: Core, backtests: boolean, terminal: Terminal): void {
  const waiting = index.waiting(backtests);
  if (waiting >= WORTH_TELLING) {
    terminal.progress(
      `Indexing ${waiting.toLocaleString('en-US')} sessions for search, which is needed only once…`,
    );
  }
  while (index.step(backtests));
}

function report(invocation: Invocation, text?: string): Promise<number> {
  const { flags, terminal } = invocation;
  const filters = filtersOf(flags, text);
  return withCore(flags, async (core) => {
    if (text) indexAll(core, Boolean(filters.backtests || filters.bin), terminal);
    const {
      limit,
      csv,
      out,
      private: withPrivate,
    } = flags as { limit?: number; csv?: boolean; out?: string; private?: boolean };
    const { items } = await core.library.scoredPage({ ...filters, limit });
    if (csv || out !== undefined) return deliver(core.exports.list(items, withPrivate), invocation);
    if (flags.json) terminal.json(items);
    else if (items.length > 0) terminal.print(linesOf(items, terminal).join('\n'));
    else if (Object.values(filters).some(Boolean)) terminal.print('No session matches.');
    else terminal.print('There are no sessions yet. Try "rostrum demo".');
    return 0;
  });
}

export function list(invocation: Invocation): Promise<number> {
  return report(invocation);
}

export function search(invocation: Invocation): Promise<number> {
  const text = invocation.operands.join(' ').trim();
  if (!text) throw badInput('Give the words to search for; "rostrum sessions list" shows every session.');
  return report(invocation, text);
}
