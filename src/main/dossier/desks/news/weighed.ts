import type { Exhibit } from '../../../../shared/dossier/desk';
import type { Headline, News } from '../../../../shared/dossier/news';
import { formatNumber, signed } from '../../../../shared/figures';
import type { Rules } from '../../../../shared/settings/rules';
import { DAY_MS, isoDate } from '../../../../shared/time';
import { weightedSentiment, type Weighed } from '../../../analysis/news/sentiment';
import { ageInDays, categoryOf, weightOf } from '../../../analysis/news/weight';
import { roundTo } from '../../../analysis/statistics';

export interface WeighedHeadline extends Headline, Weighed {
  scorer: string;
}

export interface Weighing {
  /** Each with the model's score where it has one. */
  all: WeighedHeadline[];
  /** All by one scorer. The model gets the newest headlines first, so a mix would show a trend that is not there. */
  comparable: WeighedHeadline[];
}

export function weigh({ headlines, scoredBy }: News, asOfMs: number, rules: Rules): Weighing {
  const scored = (model: string | null): WeighedHeadline[] =>
    headlines.flatMap((headline) => {
      const [score, scorer] =
        model !== null && headline.modelScore !== null
          ? [headline.modelScore, model]
          : [headline.listScore, 'the word list'];
      const ageDays = ageInDays(headline, asOfMs);
      if (score === null || ageDays >= rules.newsDays) return [];
      const weight = weightOf(headline, asOfMs, rules);
      return { ...headline, score, scorer, weight, ageDays };
    });
  const all = scored(scoredBy);
  return { all, comparable: scorersOf(all).length > 1 ? scored(null) : all };
}

function scorersOf(headlines: readonly WeighedHeadline[]): string[] {
  return [...new Set(headlines.map(({ scorer }) => scorer))];
}

/** `Yahoo Finance, scored by the word list` */
export function sourceOf(origin: string, headlines: readonly WeighedHeadline[]): string {
  return `${origin}, scored by ${scorersOf(headlines).join(' and ')}`;
}

const MOST_ROWS = 25;

function trendLine(headlines: WeighedHeadline[], origin: string, asOfMs: number, rules: Rules): Exhibit {
  const days = Math.ceil(rules.newsDays);
  const ages = Array.from({ length: days }, (_, index) => days - 1 - index);
  const series = (name: string, spanDays: number): { name: string; values: (number | null)[] } => ({
    name,
    values: ages
      .map((age) => headlines.filter(({ ageDays }) => ageDays >= age && ageDays < age + spanDays))
      .map(weightedSentiment)
      .map((sentiment) => sentiment && roundTo(sentiment, 3)),
  });
  return {
    kind: 'line',
    title: 'News sentiment by day',
    source: sourceOf(origin, headlines),
    unit: 'score',
    labels: ages.map((age) => isoDate(asOfMs - age * DAY_MS)),
    series: [series('That day', 1), series(`Over ${rules.newsRecentDays} days`, rules.newsRecentDays)],
  };
}

function headlineTable(headlines: WeighedHeadline[], origin: string, rules: Rules): Exhibit {
  const shown = headlines.slice(0, MOST_ROWS);
  return {
    kind: 'table',
    title: shown.length < headlines.length ? `The ${shown.length} headlines that count most` : 'Headlines',
    source: sourceOf(origin, shown),
    columns: ['Date', 'Publisher', 'Headline', 'Subject', 'Sentiment', 'Weight'],
    rows: shown.map(({ publishedAt, publisher, title, score, weight }) => [
      publishedAt.slice(0, 10),
      publisher,
      title,
      categoryOf(title, rules).name,
      signed(formatNumber(score)),
      formatNumber(weight),
    ]),
  };
}

export function newsExhibits(
  { all, comparable }: Weighing,
  origin: string,
  asOfMs: number,
  rules: Rules,
): Exhibit[] {
  return [trendLine(comparable, origin, asOfMs, rules), headlineTable(all, origin, rules)];
}
