import { messageOf } from '../../../../shared/errors';
import { formatPercent, formatPrice, signed } from '../../../../shared/figures';
import { describeDuration, utcMinute } from '../../../../shared/time';
import { describeSchedule } from '../../../../shared/watch/lists';
import { describeWatchedPlan } from '../../../../shared/watch/plans';
import { problemLines } from '../../../../shared/watch/problems';
import { TRIGGER_KINDS, TRIGGER_LABELS } from '../../../../shared/watch/triggers';
import type { Alert, WatchEntry, WatchList } from '../../../../shared/watch/views';
import {
  muted,
  paragraph,
  paragraphs,
  strong,
  subheading,
  table,
  type Block,
} from '../../../features/export/report/blocks';
import { storageFailure } from '../../../store/failure';
import { labelled, unwrapped, type Output } from '../render';

const NONE = '-';
export const NO_MONITOR = 'No monitor is running. Open the app, or use "rostrum watch run".';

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
export function failuresOutput(entries: readonly WatchEntry[], most = Infinity): Block[] {
  const problems = entries.flatMap((entry) => {
    const message = entry.paused?.by === 'failures' ? `Paused. ${entry.paused.reason}` : entry.problem;
    return message ? { symbol: nameOf(entry), message } : [];
  });
  const lines = problemLines(problems);
  const rest = lines.length > most ? ['"rostrum watch list" gives the rest.'] : [];
  return paragraphs([...lines.slice(0, most), ...rest]);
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

export function entriesOutput(entries: readonly WatchEntry[], nowMs: number): Output {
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
  const failures = failuresOutput(entries);
  const rows = entries.map((entry) => entryCells(entry, nowMs));
  const plans = entries.flatMap(({ plan, ...entry }) =>
    plan ? `${entry.symbol}, ${plan.name}: ${describeWatchedPlan(plan, entry.timeframe)}` : [],
  );
  return [
    table(heading, rows, [2, 3]),
    plans.length > 0 && ['', paragraphs(plans)],
    failures.length > 0 && ['', failures],
  ];
}

/** As `--trigger` takes them. */
function settingWords(kind: string, { on, ...fields }: { on: boolean }): string {
  const values = Object.entries(fields).map(([name, value]) => `${kind}.${name}=${value ?? 'none'}`);
  return on && values.length > 0 ? values.join(' ') : `${kind}=${on ? 'on' : 'off'}`;
}

export function setupOutput({ name, schedule, triggers }: WatchList): Output {
  const rows = TRIGGER_KINDS.map((kind) => [TRIGGER_LABELS[kind].label, settingWords(kind, triggers[kind])]);
  return [subheading(`${name}: ${describeSchedule(schedule)}`), table(['trigger', 'setting'], rows)];
}

export function ownSetupOutput({ symbol, list, setup }: WatchEntry): Output {
  const own = [
    ...(setup.schedule ? [describeSchedule(setup.schedule)] : []),
    ...setup.levels.map(({ side, price }) => `${side} ${formatPrice(price)}`),
    ...Object.entries(setup.triggers).flatMap(([kind, setting]) =>
      setting ? settingWords(kind, setting) : [],
    ),
  ];
  return paragraph(`${symbol} follows "${list}"${own.length > 0 ? `, with: ${own.join('; ')}` : ''}.`);
}

export function alertOutput({ title, at, body, reasons, sessionId, read }: Alert): Output {
  const plan = reasons.find((reason) => reason.plan)?.plan;
  return [
    unwrapped(strong(title), '  ', muted(`${utcMinute(Date.parse(at))}${read ? '' : ', unread'}`)),
    body.split('\n').map((line) => labelled('  ', line)),
    plan ? unwrapped('  ', muted(`The plan: rostrum sessions show ${plan.sessionId}`)) : null,
    sessionId ? unwrapped('  ', muted(`rostrum sessions show ${sessionId}`)) : null,
  ];
}

export const describeFault = (error: unknown): string =>
  `The monitor met a fault, and goes on. ${messageOf(storageFailure(error) ?? error)}`;
