import { idsOf, indexFacts, type Dossier } from '../../../shared/dossier/dossier';
import type { MarketContext } from '../../../shared/market';
import type { SeriesName } from '../../../shared/series';
import type { Rules } from '../../../shared/settings/rules';
import { SPECIALISTS, type SpecialistName } from '../../../shared/debate/war-room';
import type { Points } from '../../analysis/dated-series';
import { studyAt, type StudyAt } from '../../analysis/study';
import { addAssetFacts } from '../../dossier/desks/macro';
import { addSeriesFacts } from '../../dossier/desks/macro/series-facts';
import { riskDesk } from '../../dossier/desks/risk';
import { traderDesk } from '../../dossier/desks/trader';
import { contextSheet, priceSheet } from '../../dossier/dossier';
import type { Subject } from '../../dossier/subject';
import { FactSheet } from '../../dossier/fact-sheet';
import { MACRO_NAMES, type Economy } from '../../sources/macro/economy';
import { MOOD_INDEXES } from '../../sources/markets/fear-greed';
import { UNKNOWN_PROFILE } from '../../sources/profile';
import { seriesAt, type SeriesAt } from '../../sources/series/imported-series';
import { riskJurorReadings } from '../bull-bear/rule-jurors';
import { signalsIn } from '../bull-bear/signals';
import { readingsOf } from '../war-room/rule-specialist';
import { signOf, type RuleReading } from './attach';

/** Whose rules are run: a specialist's, the signals of the bull and the bear, or the risk juror's. */
export type RuleSet = SpecialistName | 'signal' | 'juror';
export const RULE_SETS: readonly RuleSet[] = [...SPECIALISTS, 'signal', 'juror'];

export function leaningReadings(set: RuleSet, dossier: Dossier, rules: Rules): RuleReading[] {
  if (set === 'juror') return riskJurorReadings(dossier, rules);
  const readings = set === 'signal' ? signalsIn(dossier, rules) : readingsOf(set, dossier, rules);
  return readings.filter((reading) => signOf(reading) !== 0);
}

/** One asset as of a time, with all that the facts of its earlier bars can be rebuilt from. */
export interface History extends Pick<Dossier, 'instrument' | 'origin' | 'profile'> {
  asOfMs: number;
  horizonDays: number;
  bars: StudyAt;
  daily: StudyAt | null;
  rules: Rules;
  benchmark?: MarketContext['benchmark'];
  /** An imported series, which is empty if there is none. The services give too short a history. */
  series(name: SeriesName): Points;
}

const NONE = { missing: 'It has no history.' };

function seriesSheets(subject: Subject, history: History, sets: readonly RuleSet[]): FactSheet[] {
  const { instrument, asOfMs } = subject;
  const { rules, profile, benchmark = NONE } = history;
  const at = (name: SeriesName): SeriesAt | null => seriesAt(name, history.series(name), name, asOfMs);
  const mood = at(MOOD_INDEXES[instrument.assetClass].name);
  const fearGreed = mood ? { value: { ...mood.latest, weekBefore: null }, source: mood.source } : NONE;
  const sheets = [contextSheet(subject, { fearGreed, benchmark, funding: NONE, openInterest: NONE })];
  if (sets.includes('macro')) {
    const sheet = new FactSheet(instrument.currency, asOfMs);
    addSeriesFacts(sheet, Object.fromEntries(MACRO_NAMES.map((name) => [name, at(name) ?? NONE])) as Economy);
    addAssetFacts(sheet, { asOfMs, rules }, profile ?? UNKNOWN_PROFILE);
    sheets.push(sheet);
  }
  return sheets;
}

export interface PastDossier {
  dossier: Dossier;
  /** The ids of its facts that come from a series or the benchmark, which may cover only a part of the prices. */
  seriesFacts: string[];
}

/**
 * What these rules would have been given at an earlier time, from the code that writes a debate's facts.
 * Null if the debate has daily bars and there were none by then.
 */
export function dossierAt(asOfMs: number, history: History, sets: readonly RuleSet[]): PastDossier | null {
  const { instrument, origin, profile, horizonDays, rules } = history;
  const bars = studyAt(history.bars, asOfMs);
  const daily = history.daily === history.bars ? bars : history.daily && studyAt(history.daily, asOfMs);
  if (!bars || (history.daily && !daily)) return null;
  const subject: Subject = {
    instrument,
    origin,
    notes: [],
    asOfMs,
    bars,
    daily: daily ?? NONE,
    horizonDays,
    heldShare: null,
    // Dates in labels would only cost time.
    blind: true,
    factsOnly: true,
  };
  const sheet = priceSheet(subject);
  const request = { ...subject, daily, rules, priceFacts: indexFacts(sheet.facts) };
  if (sets.includes('risk')) riskDesk(request, sheet);
  if (sets.includes('trader')) traderDesk(request, sheet);
  const fromSeries = seriesSheets(subject, history, sets).flatMap(({ facts }) => facts);
  const dossier: Dossier = {
    symbol: instrument.symbol,
    asOf: '',
    instrument,
    timeframe: bars.timeframe,
    origin,
    bars: { count: bars.index + 1, first: '', last: '', lastClosedAt: '' },
    facts: [...sheet.facts, ...fromSeries],
    missing: [],
    regime: null,
    analystNote: [],
    notes: [],
    desks: {},
    profile,
  };
  return { dossier, seriesFacts: idsOf(fromSeries) };
}
