import { badInput } from '../../../../shared/errors';
import { SERIES_NAMES, type SeriesName } from '../../../../shared/series';
import { plainText, quoteCell } from '../table/cells';

export const NAME_LIST = SERIES_NAMES.join(', ');

/** Lower-case words between single spaces. */
export const wordsOf = (text: string): string =>
  plainText(text)
    .toLowerCase()
    .replaceAll(/[^\p{L}\d]+/gu, ' ')
    .trim();

const OTHER_SPELLINGS: Partial<Record<SeriesName, RegExp>> = {
  DCOILWTICO: /\bwti\b/,
  DXY: /\bdx y nyb\b/,
  VIXCLS: /\bvix\b/,
  PMI: /\b(ism|napm)\b/,
  'cnn-fear-greed': /^(?=.*\b(cnn|stocks?)\b)(?=.*(greed|\bfng\b))/,
  'crypto-fear-greed': /^(?=.*\b(crypto|bitcoin|btc|alternative me)\b)(?=.*(greed|\bfng\b))/,
};
/** Such a PMI is not of manufacturing. */
const OTHER_PMI = /\b(services?|non manufacturing|composite)\b/;

/** The one series that a file's name or a column's title speaks of. */
export function seriesIn(text: string): SeriesName | null {
  const words = wordsOf(text);
  const [name = null, another] = SERIES_NAMES.filter(
    (known) => ` ${words} `.includes(` ${wordsOf(known)} `) || OTHER_SPELLINGS[known]?.test(words),
  );
  return another || (name === 'PMI' && OTHER_PMI.test(words)) ? null : name;
}

export function seriesNamed(typed: string): SeriesName {
  const name = seriesIn(typed);
  if (name) return name;
  throw badInput(`There is no series called ${quoteCell(typed)}; the names are ${NAME_LIST}.`);
}
