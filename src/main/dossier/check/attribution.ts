import { isClose } from './fact-kinds';
import type { Figure } from './find-figures';
import { joinsList, linkFrom, linkTo, type Link } from './links';
import { factsOf, type Mention } from './mentions';
import { gapBetween, type ParsedSentence } from './parsed-sentence';
import { closing, oneOf, opening } from './patterns';
import { excerpt } from './sentences';
import { OVER, UNDER } from './vocabulary';

/** The name that a figure belongs to, going by the words alone. */
export interface Attribution {
  name: Mention;
  link: NonNullable<Link>;
  /** The words from the name to the figure; empty when the name comes second. */
  gap: string;
}

const COMPARED_TO = closing(
  `${oneOf(OVER, UNDER, 'than|from|off|to|vs\\.?|versus|against')}(?: ${oneOf('the|its|both|nearest|key|rising|falling|dem|der|la|el')}){0,2}`,
);
/** Korean, Japanese and Hindi mark it afterwards. */
const COMPARED_AFTER = opening('보다|대비|より|を|से');

/** "The EMA" in "price is above the EMA": what something else is measured against. */
export function isYardstick({ text }: ParsedSentence, { start, end }: Mention): boolean {
  return COMPARED_TO.test(excerpt(text, start - 40, start)) || COMPARED_AFTER.test(text.slice(end, end + 4));
}

/** Whether the name leads straight to a figure, which then is its own. */
export function leadsToFigure(parsed: ParsedSentence, mention: Mention): boolean {
  const figure = parsed.figures.find(({ start }) => start >= mention.end);
  const gap = figure && gapBetween(parsed, mention, figure);
  const between = figure && parsed.mentions.some(({ start }) => start >= mention.end && start < figure.start);
  return gap !== undefined && !between && !/^ ?\)/.test(gap) && /plain|tight/.test(linkTo(gap) ?? '');
}

function tieAfter(parsed: ParsedSentence, figure: Figure): Attribution | null {
  const name = parsed.mentions.find(({ start }) => start >= figure.end);
  const gap = name ? gapBetween(parsed, figure, name) : '';
  if (name?.qualifier && gap === ' ') return { name, link: 'plain', gap: '' };
  // "50,000 BTC" is an amount and not the price.
  if (!name || /\d/.test(gap) || (name.naming === 'hint' && factsOf([name]).some(isClose))) return null;
  const link = linkFrom(gap);
  return link && !leadsToFigure(parsed, name) ? { name, link, gap: '' } : null;
}

function tieBefore(parsed: ParsedSentence, figure: Figure, names: Mention[]): Attribution | null {
  const [last, earlier] = names.toReversed();
  const gap = last ? gapBetween(parsed, last, figure) : '';
  const link = linkTo(gap);
  if (!last || !link) return null;
  const between = earlier ? gapBetween(parsed, earlier, last) : '';
  // "The EMA-20 and the EMA-50 are 1 and 2" leaves open which is which, and "the RSI of the stock is 65" gives the RSI.
  if (earlier && joinsList(between.replace(/\bthe\b/i, ''))) return null;
  return {
    name: earlier && last.naming === 'hint' && /^ (?:of|for) (?:the )?$/.test(between) ? earlier : last,
    link,
    gap,
  };
}

/** The name beside the figure, among those that no earlier figure has taken. `fits` tells whether one suits its unit. */
export function findTie(
  parsed: ParsedSentence,
  figure: Figure,
  fits: (mention: Mention) => boolean,
  taken: ReadonlySet<Mention>,
): Attribution | null {
  const from = parsed.figures[parsed.figures.indexOf(figure) - 1]?.end ?? 0;
  const free = parsed.mentions.filter(
    (name) => name.start >= from && name.end <= figure.start && !taken.has(name),
  );
  const { named = [], dated = [] } = Object.groupBy(free, ({ naming }) =>
    naming === 'period' ? 'dated' : 'named',
  );
  const before = tieBefore(parsed, figure, named);
  // The closer the grammar, the higher; a period counts only where nothing else is named.
  const rank = ({ name, link, gap }: Attribution): number =>
    (name.qualifier ? -9 : { name: 0, hint: 2, period: 5 }[name.naming]) +
    { plain: 0, tight: 1, near: 2.5 }[link] +
    Number(/\ban?\b/.test(gap)) / 2;
  const ties = [before, tieAfter(parsed, figure), tieBefore(parsed, figure, dated)].filter(
    (tie) => tie !== null,
  );
  return (
    ties.filter(({ name }) => fits(name)).sort((a, b) => rank(a) - rank(b))[0] ??
    (before?.link === 'plain' ? before : null)
  );
}
