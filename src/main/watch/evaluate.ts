import type { Quote } from '../../shared/market';
import type { TriggerKind, Triggers } from '../../shared/watch/triggers';
import type { Reason } from '../../shared/watch/views';
import type { StudyAt } from '../analysis/study';
import type { Entry, Seen } from './entry';
import { barPrices, closeOf, isNewer, livePrices } from './looks';
import { isRewritten, resume } from './resuming';
import { BAR_TRIGGERS, CHECK_TRIGGERS, PRICE_TRIGGERS } from './triggers';
import type { CheckLook, PriceLook, Trigger, WatchedPlan } from './triggers/trigger';

const SPARKLINE_BARS = 30;
/** After a long absence, the newest few of each kind tell the story. */
const MOST_REASONS_OF_A_KIND = 3;

export interface Findings extends Omit<CheckLook, 'newBars'> {
  atMs: number;
  bars: StudyAt;
  quote: Quote | null;
  plans: WatchedPlan[];
}

/** Runs triggers over one look after another, and collects what they say. */
class Reader {
  readonly reasons: Reason[] = [];
  readonly memory: Seen['memory'];
  private readonly settings: Triggers;

  constructor(settings: Triggers, memory: Seen['memory']) {
    this.settings = settings;
    this.memory = { ...memory };
  }

  read<Look, Kind extends TriggerKind>(triggers: { [One in Kind]: Trigger<One, Look> }, look: Look): void {
    for (const kind of Object.keys(triggers) as Kind[]) {
      const setting = this.settings[kind];
      // One that is off still follows along, so that turning it on does not announce old news.
      const { memory, news } = triggers[kind](look, setting, this.memory[kind] ?? {});
      this.memory[kind] = memory;
      if (setting.on) this.reasons.push(...news.map((text) => ({ trigger: kind, text })));
    }
  }
}

function standing(
  entry: Entry,
  plans: WatchedPlan[],
): Omit<PriceLook, 'before' | keyof ReturnType<typeof barPrices>> {
  const { file, setup, levelsSetAt } = entry;
  return {
    plans,
    levels: setup.levels,
    // A file's dates say nothing of when its rows were written.
    levelsSetAt: file ? -Infinity : levelsSetAt,
  };
}

/** Whether a live price is worth a full check. It needs no request. */
export function wouldTrigger(entry: Entry, settings: Triggers, quote: Quote, plans: WatchedPlan[]): boolean {
  const { seen } = entry;
  if (!seen || !isNewer(quote, seen.last, entry)) return false;
  const reader = new Reader(settings, seen.memory);
  reader.read(PRICE_TRIGGERS, { ...standing(entry, plans), ...livePrices(quote), before: seen.last });
  return reader.reasons.length > 0;
}

/** Reads every bar since the last check, then the present. The first check only sets the baseline. */
export function evaluate(
  entry: Entry,
  settings: Triggers,
  findings: Findings,
): { seen: Seen; reasons: Reason[] } {
  const { atMs, bars, quote, plans, dossier, debate } = findings;
  const { before, longer } = resume(entry.seen, bars);
  const reader = new Reader(settings, before?.memory ?? {});
  const fixed = { ...standing(entry, plans), ...(!before && { levels: [] }) };
  const barAt = (index: number): StudyAt => ({ ...bars, index, last: bars.candles[index] ?? bars.last });

  const firstNew = before
    ? bars.candles.findLastIndex(({ closedAt }) => closedAt <= before.last.closedAt) + 1
    : bars.index;
  const readBar = (index: number, terms = fixed): void => {
    reader.read(PRICE_TRIGGERS, { ...terms, ...barPrices(barAt(index)), before: closeOf(barAt(index - 1)) });
    reader.read(BAR_TRIGGERS, barAt(index));
  };
  // A level that the bar's wick touched may have been told and cleared, so this time only the close counts for it.
  if (entry.file && before && isRewritten(before, bars))
    readBar(firstNew - 1, { ...fixed, levelsSetAt: before.last.closedAt });
  for (let index = Math.max(1, firstNew); index <= bars.index; index++) readBar(index);
  const last = closeOf(bars);
  const fromBars = reader.reasons.length;
  if (quote && isNewer(quote, last, entry))
    reader.read(PRICE_TRIGGERS, { ...fixed, ...livePrices(quote), before: last });
  const isOutrun = before !== null && reader.reasons.length > fromBars;
  reader.read(CHECK_TRIGGERS, { ...findings, newBars: bars.index + 1 - firstNew });

  const ofKind = (kind: string): Reason[] => reader.reasons.filter(({ trigger }) => trigger === kind);
  const kinds = before ? Object.keys({ ...PRICE_TRIGGERS, ...BAR_TRIGGERS, ...CHECK_TRIGGERS }) : [];
  return {
    reasons: kinds.flatMap((kind) => ofKind(kind).slice(-MOST_REASONS_OF_A_KIND)),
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
      memory: reader.memory,
    },
  };
}
