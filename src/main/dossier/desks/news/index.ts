import type { News } from '../../../../shared/dossier/news';
import { DAY_MS } from '../../../../shared/time';
import { aside, joined, say } from '../../../../shared/message';
import { GAPS } from '../../../../shared/dossier/dossier';
import { isNewsOf, largeMoves } from '../../../analysis/large-moves';
import { distinctStories } from '../../../analysis/news/stories';
import { readNewsFile } from '../../../sources/files/news-file';
import { loadHeadlines, type Headlines } from '../../../sources/news/headlines';
import type { Services } from '../../../sources/services';
import { lacksData, type DeskWork, type DeskRequest } from '../desk';
import { assessNews } from './assess';

const GIVE_A_FILE = aside(' You can give headlines with --news.', {
  inWindow: ' You can attach a headline file under Options.',
});

const HEADLINES_A_MOVE = 3;

async function headlinesFor(
  { instrument, newsFile, readNews, asOfMs }: DeskRequest,
  fromMs: number,
  services: Services,
): Promise<Headlines> {
  const span = { fromMs, asOfMs };
  if (!newsFile) return loadHeadlines(instrument, span, services);
  const read = (await readNews?.(span)) ?? readNewsFile(newsFile, { ...span, symbol: instrument.symbol });
  return { ...read, origin: 'your headline file', missing: [] };
}

export const newsDesk: DeskWork = async (request, sheet, services) => {
  const { asOfMs, rules, newsFile, daily, forRules } = request;
  const fromMs = asOfMs - rules.newsDays * DAY_MS;
  const moves = daily && !forRules ? largeMoves(daily.candles.slice(0, daily.index + 1), asOfMs) : [];
  const earliestMs = Math.min(fromMs, ...moves.map(({ before }) => before.closedAt));
  const { reports: all, origin, missing, notes } = await headlinesFor(request, earliestMs, services);
  const reports = all.filter(({ publishedMs }) => publishedMs > fromMs);
  // These are too old to count in the sentiment, and are kept to say why the price moved.
  const earlier = moves.flatMap((move) => {
    const own = all.filter(({ publishedMs }) => publishedMs <= fromMs && isNewsOf(move, publishedMs));
    return distinctStories(own, asOfMs, rules).slice(0, HEADLINES_A_MOVE);
  });
  const headlines = [
    ...distinctStories(reports, asOfMs, rules),
    ...new Map(earlier.map((one) => [one.title, one])).values(),
  ];
  const news: News = { origin, headlines, scoredBy: null };
  if (reports.length === 0) {
    const period = `the ${rules.newsDays} days up to the as-of time`;
    const reason = newsFile
      ? `The headline file has none from ${period}.`
      : say`${joined([`No headline was found from ${period}.`, ...missing.map(({ why }) => why)])}${GIVE_A_FILE}`;
    sheet.lack(GAPS.headlines, reason);
    return { ...lacksData(reason), notes, ...(earlier.length > 0 && { news }) };
  }
  for (const { what, why } of missing) sheet.lack(what, why);
  return { ...assessNews(news, sheet, asOfMs, rules), news, notes };
};
