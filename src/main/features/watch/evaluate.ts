import type { Candle, Quote } from '../../../shared/market';
import { utcMinute } from '../../../shared/time';
import type { TriggerKind, Triggers } from '../../../shared/watch/triggers';
import type { Reason } from '../../../shared/watch/views';
import { valueAt } from '../../analysis/indicators';
import { countLeading } from '../../analysis/search';
import type { StudyAt } from '../../analysis/study';
import type { Entry, Seen } from './entry';
import { isAfterClose } from './schedule';
import { BAR_TRIGGERS, whenOf } from './triggers/bar-triggers';
import { CHECK_TRIGGERS } from './triggers/check-triggers';
import { readChosenPlan } from './triggers/chosen-plan';
import { PRICE_TRIGGERS } from './triggers/price-triggers';
import type { CheckInput, LastClose, PriceInput, Prices, Trigger, WatchedPlan } from './triggers/trigger';

const SPARKLINE_BARS = 30;
/** After a long absence, an alert gives only the newest few reasons of each trigger. */
const MOST_REASONS_OF_A_KIND = 3;

export interface CheckData extends Omit<CheckInput, 'newBars'> {
  atMs: number;
  bars: StudyAt;
  quote: Quote | null;
  plans: WatchedPlan[];
}

/** Runs triggers over one bar or price after another, and collects the reasons for an alert. */
class TriggerRun {
  readonly reasons: Reason[] = [];
  readonly memory: Seen['memory'];

  constructor(
    private readonly settings: Triggers,
    memory: Seen['memory'],
  ) {
    this.memory = { ...memory };
  }

  read<Input, Kind extends TriggerKind>(
    triggers: { [One in Kind]: Trigger<One, Input> },
    input: Input,
  ): void {
    for (const kind of Object.keys(triggers) as Kind[]) {
      const setting = this.settings[kind];
      // A trigger that is off still updates its memory, so that turning it on does not report old events.
      const { memory, news } = triggers[kind](input, setting, this.memory[kind] ?? {});
      this.memory[kind] = memory;
      if (setting.on) this.reasons.push(...news.map((text) => ({ trigger: kind, text })));
    }
  }
}

export function closeOf({ last, index, atr14 }: StudyAt): LastClose {
  return { price: last.close, closedAt: last.closedAt, atr: valueAt(atr14, index) };
}

/** The user's levels and the debates' stops and targets, which every price is compared with. */
function levelsAndPlans(
  { file, setup, levelsSetAt, plan: chosen }: Entry,
  plans: WatchedPlan[],
): Pick<PriceInput, 'plans' | 'levels' | 'levelsSetAt'> {
  return {
    // The chosen plan has alerts of its own.
    plans: plans.filter(({ sessionId }) => sessionId !== chosen?.sessionId),
    levels: setup.levels,
    // A file's dates say nothing of when its rows were written.
    levelsSetAt: file ? -Infinity : levelsSetAt,
  };
}

function barPrices(bars: StudyAt): Prices {
  const { time, closedAt, high, low, close } = bars.last;
  return { openedAt: time, at: closedAt, high, low, last: close, isLive: false, when: whenOf(bars) };
}

function livePrices({ price, at }: Quote): Prices {
  const atMs = Date.parse(at);
  return {
    openedAt: atMs,
    at: atMs,
    high: price,
    low: price,
    last: price,
    isLive: true,
    when: `at ${utcMinute(atMs)}`,
  };
}

const barAt = (bars: StudyAt, index: number): StudyAt => ({
  ...bars,
  index,
  last: bars.candles[index] ?? bars.last,
});

/** Every bar since the plan was made is read, so that one chosen late tells of what it has been through. */
function* barsOfPlan({ plan }: Entry, bars: StudyAt): Generator<Prices> {
  if (!plan) return;
  const first = countLeading(bars.candles, ({ closedAt }) => closedAt <= plan.fromMs);
  const end = countLeading(bars.candles, ({ time }) => time <= plan.untilMs);
  for (let index = first; index < Math.min(end, bars.index + 1); index++) yield barPrices(barAt(bars, index));
}

function readPlanOf(
  { plan, instrument: { symbol }, timeframe }: Entry,
  prices: Iterable<Prices>,
): { plan: Entry['plan']; reasons: Reason[] } {
  return plan ? readChosenPlan(plan, prices, { symbol, timeframe }) : { plan, reasons: [] };
}

interface Resumption {
  /** What the check goes on from. Null when it sets a baseline. */
  before: Seen | null;
  longer: Seen['longer'];
}

/** The bar that was the last at that check, as it is now. */
const barOf = ({ last }: Seen, { candles }: StudyAt): Candle | undefined =>
  candles.findLast(({ closedAt }) => closedAt === last.closedAt);

/**
 * A file that now ends earlier gets a new baseline. But it may only have been read while half-written, so the last
 * check is kept as `longer`. If the missing rows come back unchanged, checks go on from it and repeat no alert.
 */
function resume(seen: Seen | null, bars: StudyAt): Resumption {
  if (!seen) return { before: null, longer: undefined };
  const { longer, ...latest } = seen;
  const reaches = ({ last }: Seen): boolean => last.closedAt <= bars.last.closedAt;
  if (!reaches(latest)) return { before: null, longer: longer ?? latest };
  if (!longer || !reaches(longer)) return { before: latest, longer };
  return { before: barOf(longer, bars)?.close === longer.last.price ? longer : latest, longer: undefined };
}

/** Whether the bar that was the last at that check has other figures now. */
function isRewritten(seen: Seen, bars: StudyAt): boolean {
  const [then, now] = [seen.lastBar, barOf(seen, bars)];
  if (!then || !now) return false;
  return (
    now.close !== seen.last.price ||
    now.high !== then.high ||
    now.low !== then.low ||
    now.volume !== then.volume
  );
}

/** Whether a live price is worth a full check. It needs no request. */
export function wouldTrigger(entry: Entry, settings: Triggers, quote: Quote, plans: WatchedPlan[]): boolean {
  const { seen } = entry;
  if (!seen || !isAfterClose(quote, seen.last, entry)) return false;
  const run = new TriggerRun(settings, seen.memory);
  run.read(PRICE_TRIGGERS, { ...levelsAndPlans(entry, plans), ...livePrices(quote), before: seen.last });
  return run.reasons.length + readPlanOf(entry, [livePrices(quote)]).reasons.length > 0;
}

/** Reads every bar since the last check, then the present. The first check only sets the baseline, but for a chosen plan. */
export function evaluate(
  entry: Entry,
  settings: Triggers,
  data: CheckData,
): { seen: Seen; plan: Entry['plan']; reasons: Reason[] } {
  const { atMs, bars, quote, plans, dossier, debate } = data;
  const { before, longer } = resume(entry.seen, bars);
  const run = new TriggerRun(settings, before?.memory ?? {});
  const fixed = { ...levelsAndPlans(entry, plans), ...(!before && { levels: [] }) };

  const firstNew = before
    ? bars.candles.findLastIndex(({ closedAt }) => closedAt <= before.last.closedAt) + 1
    : bars.index;
  const readBar = (index: number, terms = fixed): void => {
    run.read(PRICE_TRIGGERS, {
      ...terms,
      ...barPrices(barAt(bars, index)),
      before: closeOf(barAt(bars, index - 1)),
    });
    run.read(BAR_TRIGGERS, barAt(bars, index));
  };
  // The bar's high or low may have raised an alert already, so on this second reading only its close can reach a level.
  if (entry.file && before && isRewritten(before, bars))
    readBar(firstNew - 1, { ...fixed, levelsSetAt: before.last.closedAt });
  for (let index = Math.max(1, firstNew); index <= bars.index; index++) readBar(index);
  const last = closeOf(bars);
  const fromBars = run.reasons.length;
  const live = quote && isAfterClose(quote, last, entry) ? livePrices(quote) : null;
  if (live) run.read(PRICE_TRIGGERS, { ...fixed, ...live, before: last });
  const onBars = readPlanOf(entry, barsOfPlan(entry, bars));
  const onLive = readPlanOf({ ...entry, plan: onBars.plan }, live ? [live] : []);
  const isOutrun = (before !== null && run.reasons.length > fromBars) || onLive.reasons.length > 0;
  run.read(CHECK_TRIGGERS, { ...data, newBars: bars.index + 1 - firstNew });

  const ofKind = (kind: string): Reason[] => run.reasons.filter(({ trigger }) => trigger === kind);
  const kinds = before ? Object.keys({ ...PRICE_TRIGGERS, ...BAR_TRIGGERS, ...CHECK_TRIGGERS }) : [];
  return {
    reasons: [
      ...onBars.reasons,
      ...onLive.reasons,
      ...kinds.flatMap((kind) => ofKind(kind).slice(-MOST_REASONS_OF_A_KIND)),
    ],
    plan: onLive.plan,
    seen: {
      atMs,
      last,
      lastBar: { high: bars.last.high, low: bars.last.low, volume: bars.last.volume },
      longer,
      plans,
      closes: bars.candles
        .slice(0, bars.index + 1)
        .slice(-SPARKLINE_BARS)
        .map(({ close }) => close),
      source: dossier.origin.label,
      regime: dossier.regime,
      ruleAction: debate?.verdict?.action ?? null,
      outrunClose: isOutrun ? last.closedAt : (before?.outrunClose ?? null),
      memory: run.memory,
    },
  };
}
