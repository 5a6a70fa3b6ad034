import { indexFacts } from '../../../../shared/dossier/dossier';
import { describeDuration } from '../../../../shared/time';
import { say } from '../../../../shared/message';
import type { Services } from '../../../sources/services';
import { redditMentions } from '../../../sources/social/apewisdom';
import { stocktwitsMood } from '../../../sources/social/stocktwits';
import { tickerOf } from '../../../sources/social/ticker';
import { xMood } from '../../../sources/social/x';
import type { FactSheet } from '../../fact-sheet';
import { lacksData, type DeskWork, type Findings, type Inquiry } from '../desk';
import { MENTIONS_SOURCE, addAttention } from './attention';
import { nowAndBefore, trendLine } from './exhibits';
import { addMood, soundMoods, type Forum } from './moods';

/** Mentions are not among them: attention has no direction. */
const DIRECTIONAL = ['fear_greed', 'mood.stocktwits', 'mood.x'];

async function addCrowds(inquiry: Inquiry, sheet: FactSheet, services: Services): Promise<Findings> {
  const { instrument, asOfMs, rules } = inquiry;
  const ticker = tickerOf(instrument);
  if (!ticker) {
    sheet.lack('Posts and mentions', 'Rostrum reads the forums only for US stocks and funds, and for coins.');
    return {};
  }
  const [stocktwits, x, mentions] = await Promise.all([
    stocktwitsMood(services.web, ticker, asOfMs),
    xMood(services, ticker, inquiry),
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
    cautions: addAttention(sheet, mentions, inquiry),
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

export const sentimentDesk: DeskWork = async (inquiry, sheet, services) => {
  const [crowds, context] = await Promise.all([addCrowds(inquiry, sheet, services), inquiry.contextFacts()]);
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
