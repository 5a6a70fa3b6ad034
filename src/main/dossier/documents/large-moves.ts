import type { Dossier, Fact } from '../../../shared/dossier/dossier';
import { formatValue } from '../../../shared/figures';
import type { Candle } from '../../../shared/market';
import { DAY_MS, HOUR_MS, isoDate, isoTime } from '../../../shared/time';
import { inQuotes, type Noticed, type OpenedDocument } from './opened-document';
import { revenueLine } from './results';

const RECENT_MS = 30 * DAY_MS;
const USUAL_DAYS = 120;
/** A move is large at this many times the median day's, which is about 2.4 standard deviations. */
const TIMES_USUAL = 3.5;
const MOST_MOVES = 2;
/** Headlines that explain a day keep coming after its close. */
const EVENING_MS = 6 * HOUR_MS;

interface Move {
  bar: Candle;
  before: Candle;
  percent: number;
}

/** Newest first. */
function largeMoves(daily: readonly Candle[], asOfMs: number): Move[] {
  const bars = daily.slice(-USUAL_DAYS);
  const moves = bars.slice(1).map((bar, index) => {
    const before = bars[index] ?? bar;
    return { bar, before, percent: (bar.close / before.close - 1) * 100 };
  });
  const usual = moves.map(({ percent }) => Math.abs(percent)).sort((a, b) => a - b)[moves.length >> 1];
  if (!usual) return [];
  return moves
    .filter(
      ({ bar, percent }) => asOfMs - bar.closedAt <= RECENT_MS && Math.abs(percent) >= usual * TIMES_USUAL,
    )
    .reverse();
}

/** What came out around a move. That it caused the move is not claimed. */
function newsOf(
  { bar, before }: Move,
  { news }: Dossier,
  results: OpenedDocument | undefined,
): Pick<Noticed, 'text' | 'lines'> | null {
  const publishedMs = Date.parse(results?.knownAt ?? '');
  if (results && publishedMs > before.closedAt && publishedMs <= bar.closedAt) {
    const line = revenueLine(results);
    return { text: ', in the first session after its results.', lines: line ? [line] : [] };
  }
  const [headline] = (news?.headlines ?? [])
    .filter(
      ({ publishedAt }) =>
        Date.parse(publishedAt) > before.closedAt && Date.parse(publishedAt) <= bar.closedAt + EVENING_MS,
    )
    // One that agrees with the move is likelier to be about it.
    .sort((a, b) => ((b.listScore ?? 0) - (a.listScore ?? 0)) * Math.sign(bar.close - before.close));
  return headline
    ? { text: `. That day, from ${headline.publisher}: ${inQuotes(headline.title)}`, lines: [] }
    : null;
}

/** The last month's large moves on whose day something is known to have come out, with a fact for each. */
export function movesOf(
  dossier: Dossier,
  daily: readonly Candle[],
  results: OpenedDocument | undefined,
): { noticed: Noticed[]; facts: Fact[] } {
  const explained = largeMoves(daily, Date.parse(dossier.asOf))
    .flatMap((move) => {
      const news = newsOf(move, dossier, results);
      return news ? [{ ...move, news }] : [];
    })
    .slice(0, MOST_MOVES);
  const found = explained.map(({ bar, percent, news }, index) => {
    const day = isoDate(bar.time);
    const fact: Fact = {
      id: `move.${index + 1}`,
      label: `Change on ${day}`,
      value: percent,
      unit: '%',
      scale: 'percent',
      kind: 'event',
      source: 'daily closes',
      knownAt: isoTime(bar.closedAt),
      barTime: bar.time,
    };
    const size = formatValue({ ...fact, value: Math.abs(percent) });
    const text = `The price ${percent < 0 ? 'fell' : 'rose'} ${size} [${fact.id}] on ${day}${news.text}`;
    return {
      fact,
      noticed: { topic: 'move', text, lines: news.lines, facts: [fact.id], lean: 0 } satisfies Noticed,
    };
  });
  return { noticed: found.map(({ noticed }) => noticed), facts: found.map(({ fact }) => fact) };
}
