import { messageOf } from '../../../shared/errors';
import { formatPercent, formatPrice, signed } from '../../../shared/figures';
import { describeDuration, utcMinute } from '../../../shared/time';
import { describeSchedule } from '../../../shared/watch/lists';
import { problemLines } from '../../../shared/watch/problems';
import { TRIGGER_KINDS, TRIGGER_LABELS } from '../../../shared/watch/triggers';
import type { Alert, WatchEntry, WatchList } from '../../../shared/watch/views';
import { storageFailure } from '../../store/failure';
import { said, tableLines, wrapped } from '../print/layout';
import type { Terminal } from '../terminal';

const NONE = '-';

export function fromNow(time: string, nowMs: number): string {
  const waitMs = Date.parse(time) - nowMs;
  return waitMs > 0 ? `in ${describeDuration(waitMs)}` : 'due';
}

const nameOf = ({ symbol, timeframe }: WatchEntry): string =>
  timeframe === '1d' ? symbol : `${symbol} ${timeframe}`;

function lastCheckOf({ checkedAt, problem, paused }: WatchEntry): string {
  if (!checkedAt) return 'unchecked';
  return problem || paused?.by === 'failures' ? 'failed' : 'ok';
}

/** Why each symbol that should be checked is not. */
export function failureLines(entries: readonly WatchEntry[], terminal: Terminal, most = Infinity): string[] {
  const problems = entries.flatMap((entry) => {
    const message = entry.paused?.by === 'failures' ? `Paused. ${entry.paused.reason}` : entry.problem;
    return message ? { symbol: nameOf(entry), message } : [];
  });
  const lines = problemLines(problems);
  const rest = lines.length > most ? ['"rostrum watch list" gives the rest.'] : [];
  return [...lines.slice(0, most), ...rest].flatMap((line) => said(line, terminal));
}

function entryCells(entry: WatchEntry, nowMs: number): string[] {
  const { price, problem, changePercent, regime, ruleAction, lastVerdict, nextCheckAt } = entry;
  return [
    nameOf(entry),
    entry.list,
    price ? formatPrice(price.price) : NONE,
    changePercent === null || problem ? NONE : signed(formatPercent(changePercent)),
    price ? describeDuration(nowMs - Date.parse(price.at)).replace('under a minute', '<1 minute') : NONE,
    regime?.name ?? NONE,
    ruleAction ?? NONE,
    lastVerdict ? `${lastVerdict.action} ${lastVerdict.at.slice(0, 10)}` : NONE,
    lastCheckOf(entry),
    nextCheckAt ? fromNow(nextCheckAt, nowMs) : 'paused',
  ];
}

export function entryLines(entries: readonly WatchEntry[], nowMs: number, terminal: Terminal): string[] {
  const heading = [
    'symbol',
    'list',
    'price',
    'change',
    'price age',
    'regime',
    'rules say',
    'last debate',
    'check',
    'next check',
  ];
  const troubles = failureLines(entries, terminal);
  const table = tableLines([heading, ...entries.map((entry) => entryCells(entry, nowMs))], terminal, [2, 3]);
  return troubles.length > 0 ? [...table, '', ...troubles] : table;
}

/** As `--trigger` takes them. */
function settingWords(kind: string, { on, ...fields }: { on: boolean }): string {
  const values = Object.entries(fields).map(([name, value]) => `${kind}.${name}=${value ?? 'none'}`);
  return on && values.length > 0 ? values.join(' ') : `${kind}=${on ? 'on' : 'off'}`;
}

export function listLines({ name, schedule, triggers }: WatchList, terminal: Terminal): string[] {
  const rows = TRIGGER_KINDS.map((kind) => [TRIGGER_LABELS[kind].label, settingWords(kind, triggers[kind])]);
  return [
    terminal.paint(`${name}: ${describeSchedule(schedule)}`, 'bold'),
    ...tableLines([['trigger', 'setting'], ...rows], terminal),
  ];
}

export function ownSetupLines({ symbol, list, setup }: WatchEntry, terminal: Terminal): string[] {
  const own = [
    ...(setup.schedule ? [describeSchedule(setup.schedule)] : []),
    ...setup.levels.map(({ side, price }) => `${side} ${formatPrice(price)}`),
    ...Object.entries(setup.triggers).flatMap(([kind, setting]) =>
      setting ? settingWords(kind, setting) : [],
    ),
  ];
  return said(`${symbol} follows "${list}"${own.length > 0 ? `, with: ${own.join('; ')}` : ''}.`, terminal);
}

export function alertLines({ title, at, body, sessionId, read }: Alert, terminal: Terminal): string[] {
  return [
    `${terminal.paint(title, 'bold')}  ${terminal.paint(`${utcMinute(Date.parse(at))}${read ? '' : ', unread'}`, 'dim')}`,
    ...body.split('\n').flatMap((line) => wrapped('  ', terminal.paint(line), terminal)),
    ...(sessionId ? [`  ${terminal.paint(`rostrum sessions show ${sessionId}`, 'dim')}`] : []),
  ];
}

export const describeFault = (error: unknown): string =>
  `The monitor met a fault, and goes on. ${messageOf(storageFailure(error) ?? error)}`;
