import { indexFacts, type Dossier } from '../../shared/dossier';
import type { Instrument, MarketContext, Origin } from '../../shared/market';
import type { Rules } from '../../shared/rules';
import { isoTime } from '../../shared/time';
import { barLabel } from '../../shared/timeframe';
import type { StudyAt } from '../analysis/study';
import { writeAnalystNote } from './analyst-note';
import { barFacts } from './bar-facts';
import { addContextFacts } from './context-facts';
import { dailyFacts, dailyTrendFacts } from './daily-facts';
import { FactSheet, type Provenance } from './fact-sheet';
import { findRegime } from './regime';

export interface DossierInputs {
  instrument: Instrument;
  origin: Origin;
  notes: string[];
  asOfMs: number;
  /** The chosen timeframe. */
  bars: StudyAt;
  /** The daily bars, or why there are none. */
  daily: StudyAt | { missing: string };
  context: MarketContext;
  horizonDays: number;
  /** What the user already holds, as a percentage of capital; null when they have not said. */
  heldShare: number | null;
}

function provenance({ kind, label }: Origin, { timeframe, last }: StudyAt): Provenance {
  // A file's name stands once, in the origin: it is the user's text and has no place in a prompt.
  const name = kind === 'file' ? 'price file' : kind === 'sample' ? 'sample prices' : label;
  return { source: `${name}, ${timeframe} bars`, knownAtMs: last.closedAt };
}

export function buildDossier(inputs: DossierInputs, rules: Rules): Dossier {
  const { instrument, origin, bars, daily, context, asOfMs } = inputs;
  const { timeframe } = bars;
  const sheet = new FactSheet(instrument.currency);

  sheet.add(provenance(origin, bars), barFacts(bars));
  if ('missing' in daily) {
    sheet.lack('Changes in days, volatility and VaR', daily.missing);
  } else {
    sheet.add(provenance(origin, daily), dailyFacts(daily, instrument.assetClass));
    if (timeframe !== '1d') sheet.add(provenance(origin, daily), dailyTrendFacts(daily));
  }
  addContextFacts(sheet, { context, instrument, asOfMs, daily: 'missing' in daily ? null : daily });
  sheet.lack('Headlines', 'Rostrum has no source for them.');
  sheet.add({ source: 'your settings', knownAtMs: asOfMs }, [
    {
      id: 'horizon',
      label: 'Horizon in days',
      value: inputs.horizonDays,
      scale: 'count',
      unit: 'days',
      kind: 'reading',
    },
    {
      id: 'held',
      label: 'Already held, share of capital',
      value: inputs.heldShare,
      scale: 'percent',
      kind: 'reading',
    },
  ]);

  const facts = indexFacts(sheet.facts);
  const regime = findRegime(facts, rules);
  if (!regime) sheet.lack('Regime', 'It needs 50 daily bars and the 7-day and 30-day changes.');

  return {
    symbol: instrument.symbol,
    asOf: isoTime(asOfMs),
    instrument,
    timeframe,
    origin,
    bars: {
      count: bars.index + 1,
      first: barLabel((bars.candles[0] ?? bars.last).time, timeframe),
      last: barLabel(bars.last.time, timeframe),
      lastClosedAt: isoTime(bars.last.closedAt),
    },
    facts: sheet.facts,
    missing: sheet.missing,
    regime,
    analystNote: writeAnalystNote(instrument.symbol, timeframe, facts),
    notes: inputs.notes,
  };
}
