import type { Dossier, Fact } from '../../../shared/dossier/dossier';
import { formatValue } from '../../../shared/figures';
import type { Candle } from '../../../shared/market';
import { isoDate, isoTime } from '../../../shared/time';
import { isNewsOf, largeMoves, type Move } from '../../analysis/large-moves';
import { inQuotes, type Noticed, type OpenedDocument } from './opened-document';
import { revenueLine } from './results';

const MOST_MOVES = 2;

/** What came out around a move. That it caused the move is not claimed. */
function newsOf(
  move: Move,
  { news }: Dossier,
  results: OpenedDocument | undefined,
): Pick<Noticed, 'text' | 'lines'> | null {
  const { bar, before } = move;
  const publishedMs = Date.parse(results?.knownAt ?? '');
  if (results && publishedMs > before.closedAt && publishedMs <= bar.closedAt) {
    const line = revenueLine(results);
    return { text: ', in the first session after its results.', lines: line ? [line] : [] };
  }
  const [headline] = (news?.headlines ?? [])
    .filter(({ publishedAt }) => isNewsOf(move, Date.parse(publishedAt)))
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
