import { GAPS, idsOf, indexFacts, type Dossier, type Rescored } from '../../../../shared/dossier/dossier';
import type { News } from '../../../../shared/dossier/news';
import { textOf } from '../../../../shared/message';
import type { Rules } from '../../../../shared/settings/rules';
import {
  FEWEST_FOR_TREND,
  describeTrend,
  reliabilityOf,
  sentimentInterval,
  sentimentTrend,
  weightedSentiment,
} from '../../../analysis/news/sentiment';
import { FactSheet, missingOf, reading, type FactDraft, type Provenance } from '../../fact-sheet';
import { findRegime } from '../../regime';
import { lacksData, type DeskResult } from '../desk';
import { newsExhibits, sourceOf, weigh, type WeighedHeadline } from './weighed';

const QUOTED_HEADLINES = 4;

/** What `assessNews` may list as missing, and a second scoring may supply. */
const SCORED_GAPS: readonly string[] = [GAPS.newsSentiment, GAPS.newsTrend];

function scoreFact(id: string, label: string, exact: number): FactDraft {
  // Scores have two decimals, so a mean that is written 0.00 is no lean at all.
  const value = Math.abs(exact) < 0.005 ? 0 : exact;
  return reading(`news.${id}`, label, value, 'number', { unit: 'score' });
}

function sentimentFacts(all: readonly WeighedHeadline[], sentiment: number, rules: Rules): FactDraft[] {
  const [low, high] = sentimentInterval(sentiment, all.length, rules);
  const leaning = (sign: number): WeighedHeadline[] => all.filter(({ score }) => score * sign > 0);
  return [
    scoreFact('sentiment', GAPS.newsSentiment, sentiment),
    scoreFact('sentiment.low', 'Low end of the news sentiment interval', low),
    scoreFact('sentiment.high', 'High end of the news sentiment interval', high),
    { ...scoreFact('reliability', 'News reliability', reliabilityOf(all.length, rules)), unit: 'ratio' },
    reading('news.count', `Headlines in ${rules.newsDays} days`, all.length, 'count'),
    reading('news.positive', 'Positive headlines', leaning(1).length, 'count'),
    reading('news.negative', 'Negative headlines', leaning(-1).length, 'count'),
  ];
}

function trendFacts({ recent, earlier }: { recent: number; earlier: number }, rules: Rules): FactDraft[] {
  const { tone, risk } = describeTrend(recent - earlier, rules);
  return [
    scoreFact('sentiment.recent', `Recent news sentiment, last ${rules.newsRecentDays} days`, recent),
    scoreFact('sentiment.earlier', 'Earlier news sentiment', earlier),
    scoreFact('trend', `${GAPS.newsTrend} (${tone}, risk ${risk})`, recent - earlier),
  ];
}

function provenanceOf(origin: string, headlines: readonly WeighedHeadline[]): Provenance {
  const knownAtMs = headlines.reduce((latest, { knownAt }) => Math.max(latest, Date.parse(knownAt)), 0);
  return { source: sourceOf(origin, headlines), knownAtMs };
}

/** The first few, with room made for the best of the good news and of the bad. */
function quotable(byPull: readonly WeighedHeadline[]): WeighedHeadline[] {
  const leaders = [1, -1].flatMap((sign) => byPull.find(({ score }) => score * sign > 0) ?? []);
  const chosen = [...new Set([...leaders, ...byPull])].slice(0, QUOTED_HEADLINES);
  return byPull.filter((headline) => chosen.includes(headline));
}

/** Writes the facts that follow from the scored headlines. It runs again when a model has scored them. */
export function assessNews(news: News, sheet: FactSheet, asOfMs: number, rules: Rules): DeskResult {
  const { all, comparable } = weigh(news, asOfMs, rules);
  const sentiment = weightedSentiment(all);
  // The word list's 0 only says that it knew no word, as in another language.
  if (sentiment === null || all.every(({ listScore, modelScore }) => modelScore === null && !listScore)) {
    const reason =
      'The word list, which reads English, finds no good or bad news in the headlines. A model in the News seat can score them.';
    sheet.lack(GAPS.newsSentiment, reason);
    return lacksData(reason);
  }
  sheet.add(provenanceOf(news.origin, all), sentimentFacts(all, sentiment, rules));

  const trend = sentimentTrend(comparable, rules);
  const needs = `It needs ${FEWEST_FOR_TREND} headlines from the last ${rules.newsRecentDays} days, and as many from before.`;
  if (trend) sheet.add(provenanceOf(news.origin, comparable), trendFacts(trend, rules));
  else sheet.lack(GAPS.newsTrend, needs);

  const pull = ({ score, weight }: WeighedHeadline): number => Math.abs(score) * weight;
  const byPull = all.toSorted((a, b) => pull(b) - pull(a));
  for (const [index, headline] of quotable(byPull).entries()) {
    sheet.add(provenanceOf(`${headline.publisher}, ${headline.publishedAt.slice(0, 10)}`, [headline]), [
      { ...scoreFact(`headline.${index + 1}`, headline.title, headline.score), kind: 'event', quoted: true },
    ]);
  }
  return { exhibits: newsExhibits({ all: byPull, comparable }, news.origin, asOfMs, rules) };
}

/** The parts of a dossier that change when its headlines get new scores. */
export function rescore(dossier: Dossier, news: News, rules: Rules): Rescored {
  const asOfMs = Date.parse(dossier.asOf);
  const sheet = new FactSheet(dossier.instrument.currency, asOfMs);
  const { abstains, exhibits = [] } = assessNews(news, sheet, asOfMs, rules);
  const old = new Set(dossier.desks.news?.facts);
  const facts = [...dossier.facts.filter(({ id }) => !old.has(id)), ...sheet.facts];
  return {
    news,
    facts,
    missing: [
      ...dossier.missing.filter(({ what }) => !SCORED_GAPS.includes(what)),
      ...sheet.missing.map(missingOf),
    ],
    regime: findRegime(indexFacts(facts), rules),
    desk: {
      facts: idsOf(sheet.facts),
      abstains: abstains ? { ...abstains, reason: textOf(abstains.reason) } : null,
      exhibits,
      cautions: [],
    },
  };
}
