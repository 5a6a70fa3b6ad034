import type { Caution, Exhibit } from '../../../../shared/dossier/desk';
import { indexFacts, type FactIndex } from '../../../../shared/dossier/dossier';
import { formatValue } from '../../../../shared/figures';
import { say } from '../../../../shared/message';
import { DAY_MS, describeDuration, isoDate, startOfDay } from '../../../../shared/time';
import { isMemeSurge, type Mentions } from '../../../analysis/crowd';
import { percentChange } from '../../../analysis/statistics';
import type { Services } from '../../../sources/services';
import { redditMentions } from '../../../sources/social/apewisdom';
import type { Dated, Observed } from '../../../sources/social/readings';
import { stocktwitsMood } from '../../../sources/social/stocktwits';
import { tickerOf } from '../../../sources/social/ticker';
import { xMood } from '../../../sources/social/x';
import { volumeFact } from '../../bar-facts';
import { FactSheet, priceProvenance, reading } from '../../fact-sheet';
import { lacksData, type DeskWork, type DeskResult, type DeskRequest } from '../desk';
import { addMood, soundMoods, type Forum } from './moods';
import { addOnChain } from './on-chain';

const MENTIONS_SOURCE = 'ApeWisdom';

const MEME_CAUTION: Caution = {
  text: 'Mentions on Reddit and volume are both surging, as in a meme stock, so a position is half its usual size.',
  halvesSize: true,
};

/** The last day's volume against its mean, whatever the debate's timeframe. NaN when it is unknown. */
function addDailyVolume(sheet: FactSheet, { bars, daily, origin }: DeskRequest): number {
  const volume = daily && volumeFact(daily);
  if (!daily || !volume?.value) {
    sheet.lack('The meme stock check', 'It needs a month of daily volume.');
    return Number.NaN;
  }
  // A debate on daily bars has it among the price facts.
  if (bars.timeframe !== '1d')
    sheet.add(priceProvenance(origin, daily), [{ ...volume, id: 'daily.volume.ratio' }]);
  return volume.value;
}

/** Adds the mentions and their trend, and gives the meme stock's caution if it is due. */
function addAttention(sheet: FactSheet, { current }: Observed<Mentions>, request: DeskRequest): Caution[] {
  if ('missing' in current) {
    sheet.lack('Reddit mentions', current.missing);
    return [];
  }
  const { mentions, before, rank } = current.value;

  sheet.add({ source: MENTIONS_SOURCE, knownAtMs: current.knownAtMs }, [
    reading('mentions', 'Reddit mentions in 24 hours', mentions, 'count'),
    reading('mentions.before', 'Reddit mentions the day before', before, 'count'),
    {
      id: 'mentions.change',
      label: 'Change in Reddit mentions',
      value: before ? percentChange(before, mentions) : null,
      scale: 'percent',
      needs: 'ApeWisdom has no mentions from the day before to compare with.',
    },
    reading('mentions.rank', 'Rank by Reddit mentions', rank, 'count'),
  ]);
  const volumeRatio = addDailyVolume(sheet, request);
  return isMemeSurge(mentions, before ?? Number.NaN, volumeRatio, request.rules) ? [MEME_CAUTION] : [];
}

export interface Series {
  name: string;
  /** Oldest first, one a day at most. */
  readings: Dated<number>[];
}

/** A line needs two days. A day on which Rostrum did not look is a gap. */
export function trendLine(title: string, unit: string, all: readonly Series[]): Exhibit[] {
  const drawn = all.filter(({ readings }) => readings.length > 1);
  if (drawn.length === 0) return [];
  const days = drawn.flatMap(({ readings }) => readings.map(({ knownAtMs }) => startOfDay(knownAtMs)));
  const firstMs = Math.min(...days);
  const length = (Math.max(...days) - firstMs) / DAY_MS + 1;
  const labels = Array.from({ length }, (_, index) => isoDate(firstMs + index * DAY_MS));
  const series = drawn.map(({ name, readings }) => {
    const byDay = new Map(readings.map(({ knownAtMs, value }) => [isoDate(knownAtMs), value]));
    return { name, values: labels.map((day) => byDay.get(day) ?? null) };
  });
  const source = `${drawn.map(({ name }) => name).join(' and ')}, as Rostrum saw it each day`;
  return [{ kind: 'line', title, source, unit, labels, series }];
}

const COMPARISONS = [
  { now: 'fear_greed', before: 'fear_greed.week', against: 'a week earlier' },
  { now: 'mentions', before: 'mentions.before', against: 'the day before' },
  { now: 'mood.stocktwits', before: 'mood.stocktwits.usual', against: 'usual' },
  { now: 'mood.x', before: 'mood.x.usual', against: 'usual' },
];

/** What can be shown with no history of our own. */
function nowAndBefore(facts: FactIndex): Exhibit[] {
  const compared = COMPARISONS.flatMap(({ now, before, against }) => {
    const fact = facts.get(now);
    return fact ? { fact, other: facts.get(before), against } : [];
  });
  if (compared.length === 0) return [];
  return [
    {
      kind: 'table',
      title: 'Sentiment now and before',
      source: compared.map(({ fact }) => fact.source).join('; '),
      columns: ['Reading', 'Now', 'Against'],
      rows: compared.map(({ fact, other, against }) => [
        fact.label,
        formatValue(fact),
        other ? `${formatValue(other)} ${against}${other.assumed ? ' (assumed)' : ''}` : null,
      ]),
    },
  ];
}

/** Mentions are not among them: attention has no direction. */
const DIRECTIONAL = ['fear_greed', 'mood.stocktwits', 'mood.x'];

async function addCrowds(request: DeskRequest, sheet: FactSheet, services: Services): Promise<DeskResult> {
  const { instrument, asOfMs, rules } = request;
  const ticker = tickerOf(instrument);
  if (!ticker) {
    sheet.lack('Posts and mentions', 'Rostrum reads the forums only for US stocks and funds, and for coins.');
    return {};
  }
  const [stocktwits, x, mentions] = await Promise.all([
    stocktwitsMood(services.web, ticker, asOfMs),
    xMood(services, ticker, request),
    redditMentions(services.web, ticker, asOfMs),
  ]);
  const forums: Forum[] = [
    { id: 'stocktwits', name: 'StockTwits', observed: stocktwits, assumedUsual: rules.usualStocktwitsMood },
    { id: 'x', name: 'X', observed: x, assumedUsual: rules.usualXMood },
  ];
  for (const forum of forums) addMood(sheet, forum, rules);
  const moods = forums.map(({ name, observed }) => ({ name, readings: soundMoods(observed.history, rules) }));
  const counts = mentions.history.map(({ value, knownAtMs }) => ({ value: value.mentions, knownAtMs }));
  return {
    cautions: addAttention(sheet, mentions, request),
    exhibits: [
      ...trendLine('Sentiment trend', 'mood, -1 to 1', moods),
      ...trendLine('Reddit mentions', 'a day', [{ name: MENTIONS_SOURCE, readings: counts }]),
    ],
    notes: [stocktwits, x, mentions].flatMap(({ current }) =>
      'stale' in current && current.stale
        ? [say`${current.stale} Its reading is ${describeDuration(asOfMs - current.knownAtMs)} old.`]
        : [],
    ),
  };
}

export const sentimentDesk: DeskWork = async (request, sheet, services) => {
  const hasChain = request.instrument.assetClass === 'crypto' && !request.forRules;
  const onChain = new FactSheet(null, request.asOfMs);
  const [crowds, context] = await Promise.all([
    addCrowds(request, sheet, services),
    request.contextFacts(),
    hasChain && addOnChain(onChain, request, services.web),
  ]);
  // The order of the facts must not depend on which source answers first.
  sheet.facts.push(...onChain.facts);
  sheet.missing.push(...onChain.missing);
  const facts = indexFacts([...context.values(), ...sheet.facts]);
  const hasDirection = DIRECTIONAL.some((id) => facts.has(id));
  const reason = say`It has no Fear & Greed and no mood of posts. ${sheet.missing[0]?.why ?? ''}`;
  return {
    ...crowds,
    ...(!hasDirection && lacksData(reason)),
    borrows: ['fear_greed', 'fear_greed.week', ...(facts.has('mentions') ? ['volume.ratio'] : [])],
    speaksOnBorrowed: true,
    exhibits: [...(crowds.exhibits ?? []), ...nowAndBefore(facts)],
  };
};
