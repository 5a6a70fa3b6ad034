import type { Desk, Profile } from '../../shared/dossier/desk';
import { idsOf, indexFacts, type Dossier, type Fact, type FactIndex } from '../../shared/dossier/dossier';
import { FORECAST_GAP } from '../../shared/dossier/forecast';
import type { MarketContext } from '../../shared/market';
import type { Rules } from '../../shared/settings/rules';
import { isoTime } from '../../shared/time';
import { barLabel } from '../../shared/timeframe';
import { joined, textOf, withAsides } from '../../shared/message';
import { haltedBars } from '../analysis/price-gate/halt';
import { writeAnalystNote } from './analyst-note';
import { barFacts } from './bar-facts';
import { addContextFacts } from './context-facts';
import { dailyFacts, dailyTrendFacts } from './daily-facts';
import type { ConsultedDesk } from './desks/consult';
import { FactSheet, missingOf, priceProvenance, reading, type Gap } from './fact-sheet';
import type { HorizonFacts } from './horizon-facts';
import { addLivePrice } from './live-price';
import { findRegime } from './regime';
import { lacksData } from './desks/desk';
import { forecastOf, NO_FORECAST } from './forecast';
import type { Subject } from './subject';

export interface Gathered {
  prices: FactSheet;
  context: FactSheet;
  horizon?: HorizonFacts | null;
  desks: ConsultedDesk[];
  profile: Profile | null;
}

export function priceSheet({
  instrument,
  origin,
  asOfMs,
  bars,
  daily,
  live,
  horizonDays,
  heldShare,
  heldSource = 'your settings',
  blind,
}: Subject): FactSheet {
  const sheet = new FactSheet(instrument.currency, asOfMs);
  sheet.add(priceProvenance(origin, bars), barFacts(bars, { dated: !blind }));
  if ('missing' in daily) {
    sheet.lack('Changes in days, volatility and VaR', daily.missing);
  } else {
    sheet.add(priceProvenance(origin, daily), dailyFacts(daily, instrument.assetClass, { dated: !blind }));
    if (bars.timeframe !== '1d') sheet.add(priceProvenance(origin, daily), dailyTrendFacts(daily));
  }
  if (live) addLivePrice(sheet, live);
  sheet.add({ source: 'your settings', knownAtMs: asOfMs }, [
    reading('horizon', 'Horizon in days', horizonDays, 'count', { unit: 'days' }),
  ]);
  sheet.add({ source: heldSource, knownAtMs: asOfMs }, [
    reading('held', 'Already held, share of capital', heldShare, 'percent'),
  ]);
  return sheet;
}

export function contextSheet({ instrument, asOfMs, daily }: Subject, context: MarketContext): FactSheet {
  const sheet = new FactSheet(instrument.currency, asOfMs);
  addContextFacts(sheet, { context, instrument, asOfMs, daily: 'missing' in daily ? null : daily });
  return sheet;
}

const ownFacts = ({ sheet, borrows = [] }: ConsultedDesk, all: FactIndex): string[] => [
  ...idsOf(sheet.facts),
  ...borrows.filter((id) => all.has(id)),
];

/** A desk with no fact to speak on abstains, for the reasons on its sheet. */
function withAbstention(desk: ConsultedDesk, all: FactIndex): ConsultedDesk {
  const { sheet, abstains, speaksOnBorrowed } = desk;
  if (abstains || (speaksOnBorrowed ? ownFacts(desk, all) : sheet.facts).length > 0) return desk;
  const reasons = sheet.missing.map(({ why }) => why);
  return { ...desk, ...lacksData(reasons.length > 0 ? joined(reasons) : 'It has no data.') };
}

function deskOf(desk: ConsultedDesk, all: FactIndex): Desk {
  const { abstains, exhibits = [], cautions = [] } = desk;
  return {
    facts: ownFacts(desk, all),
    abstains: abstains ? { ...abstains, reason: textOf(abstains.reason) } : null,
    exhibits,
    cautions,
  };
}

export function buildDossier(
  subject: Subject,
  { prices, context, horizon, desks, profile }: Gathered,
  rules: Rules,
): Dossier {
  const { instrument, origin, bars, live, asOfMs } = subject;
  const { timeframe } = bars;
  const sheets = [prices, context, ...(horizon ? [horizon.sheet] : []), ...desks.map(({ sheet }) => sheet)];
  const facts = ([] as Fact[]).concat(...sheets.map((sheet) => sheet.facts));
  const missing = ([] as Gap[]).concat(...sheets.map((sheet) => sheet.missing));
  const index = indexFacts(facts);
  const halted = haltedBars(bars.candles, bars.index);
  const regime = findRegime(index, rules);
  if (!regime)
    missing.push({ what: 'Regime', why: 'It needs 50 daily bars and the 7-day and 30-day changes.' });
  const forecast = forecastOf(subject, index);
  if (!forecast) missing.push({ what: FORECAST_GAP, why: NO_FORECAST });
  const seated = desks.map((desk) => withAbstention(desk, index));
  const notes = [...subject.notes, ...desks.flatMap((desk) => desk.notes ?? [])];
  const cautions = [
    ...(live && 'missing' in live && live.caution ? [live.caution] : []),
    ...(horizon?.cautions ?? []),
  ];
  const reasons = [...missing.map(({ why }) => why), ...seated.map(({ abstains }) => abstains?.reason ?? '')];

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
      ...(halted > 0 && { halted }),
    },
    facts,
    missing: missing.map(missingOf),
    regime,
    ...(forecast && { forecast }),
    analystNote: subject.factsOnly ? [] : writeAnalystNote(instrument.symbol, timeframe, index),
    notes: [...new Set(notes.map(textOf))],
    ...(cautions.length > 0 && { cautions }),
    messages: withAsides([...notes, ...reasons]),
    desks: Object.fromEntries(seated.map((desk) => [desk.name, deskOf(desk, index)])),
    profile,
  };
}
