import type { News } from '../../../../shared/dossier/news';
import { DAY_MS } from '../../../../shared/time';
import { aside, joined, say } from '../../../../shared/message';
import { GAPS } from '../../../../shared/dossier/dossier';
import { distinctStories } from '../../../analysis/news/stories';
import { readNewsFile } from '../../../sources/files/news-file';
import { loadHeadlines, type Headlines } from '../../../sources/news/headlines';
import type { Services } from '../../../sources/services';
import { lacksData, type DeskWork, type DeskRequest } from '../desk';
import { assessNews } from './assess';

const GIVE_A_FILE = aside(' You can give headlines with --news.', {
  inWindow: ' You can attach a headline file under Options.',
});

async function headlinesFor(
  { instrument, newsFile, readNews, asOfMs, rules }: DeskRequest,
  services: Services,
): Promise<Headlines> {
  const span = { fromMs: asOfMs - rules.newsDays * DAY_MS, asOfMs };
  if (!newsFile) return loadHeadlines(instrument, span, services);
  const read = (await readNews?.(span)) ?? readNewsFile(newsFile, { ...span, symbol: instrument.symbol });
  return { ...read, origin: 'your headline file', missing: [] };
}

export const newsDesk: DeskWork = async (request, sheet, services) => {
  const { asOfMs, rules, newsFile } = request;
  const { reports, origin, missing, notes } = await headlinesFor(request, services);
  if (reports.length === 0) {
    const period = `the ${rules.newsDays} days up to the as-of time`;
    const reason = newsFile
      ? `The headline file has none from ${period}.`
      : say`${joined([`No headline was found from ${period}.`, ...missing.map(({ why }) => why)])}${GIVE_A_FILE}`;
    sheet.lack(GAPS.headlines, reason);
    return { ...lacksData(reason), notes };
  }
  for (const { what, why } of missing) sheet.lack(what, why);
  const news: News = { origin, headlines: distinctStories(reports, asOfMs, rules), scoredBy: null };
  return { ...assessNews(news, sheet, asOfMs, rules), news, notes };
};
