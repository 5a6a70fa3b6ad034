import { isClose } from './fact-kinds';
import type { Figure } from './find-figures';
import { linkFrom, linkTo, type Link } from './links';
import { factsOf, type Mention } from './mentions';
import { closing, oneOf, opening } from './patterns';
import { excerpt } from './sentences';
import { gapBetween, listUpTo, type ParsedSentence } from './parsed-sentence';
import { OVER, UNDER } from './vocabulary';

/** The names that a figure belongs to, going by the words alone. */
export interface Attribution {
  mentions: Mention[];
  link: NonNullable<Link>;
  /** The words from the name to the figure; empty when the name comes second. */
  gap: string;
}

const COMPARED_TO = closing(
  `${oneOf(OVER, UNDER, 'than|from|off|to|vs\\.?|versus|against')}(?: ${oneOf('the|its|both|nearest|key|rising|falling|dem|der|la|el')}){0,2}`,
);
/** Korean, Japanese and Hindi mark it afterwards. */
export const COMPARED_AFTER = opening('보다|대비|より|を|से');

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

function mentionsBefore(parsed: ParsedSentence, figure: Figure): Mention[] {
  const from = parsed.figures[parsed.figures.indexOf(figure) - 1]?.end ?? 0;
  return parsed.mentions.filter(({ start, end }) => start >= from && end <= figure.start);
}

function tieAfter(
  parsed: ParsedSentence,
  figure: Figure,
  fits: (mention: Mention) => boolean,
): Attribution | null {
  const next = parsed.mentions.find(({ start }) => start >= figure.end);
  const gap = next && gapBetween(parsed, figure, next);
  if (!next || gap === undefined || /\d/.test(gap) || !fits(next)) return null;
  // "At 65, the RSI ..."
  if (/^\W*at \W?$/i.test(parsed.text.slice(0, figure.start)) && /^, (?:the |its? )?$/.test(gap)) {
    return { mentions: [next], link: 'tight', gap: '' };
  }
  if (next.qualifier && gap === ' ') return { mentions: [next], link: 'plain', gap: '' };
  // In "20% of sales" the name is the whole, and the figure is a part of it.
  const isPart = figure.written === 'percent' && /^ of (?:the |its )?$/.test(gap);
  if (isPart && !factsOf([next]).some(({ label }) => label.includes(' of '))) return null;
  // "50,000 BTC" and "2 million shares" are amounts, not the price.
  const link = next.naming === 'hint' && factsOf([next]).some(isClose) ? null : linkFrom(gap);
  return link && !leadsToFigure(parsed, next) ? { mentions: [next], link, gap: '' } : null;
}

function tieBefore(parsed: ParsedSentence, figure: Figure, mentions: Mention[]): Attribution | null {
  const [last, earlier] = mentions.toReversed();
  const gap = last && gapBetween(parsed, last, figure);
  const isAside = gap === ', ' && parsed.text[figure.end] === ',';
  const link = isAside ? 'tight' : gap === undefined ? null : linkTo(gap);
  if (!last || !link || gap === undefined) return null;
  // "Support is 5% below the price at 100" may give the support's value.
  if (!earlier && gap === ' at ' && factsOf([last]).some(isClose) && isYardstick(parsed, last)) {
    const subject = parsed.mentions.findLast(({ end, naming }) => end <= last.start && naming === 'name');
    if (subject) return { mentions: [subject, last], link, gap };
  }
  if (!earlier || linkTo(gapBetween(parsed, earlier, last)) === null) return { mentions: [last], link, gap };
  // In "the RSI of the stock is 65" the name counts, and "price closed above the band at 100" may give either's value.
  const narrows = factsOf([last]).every((fact) => factsOf([earlier]).includes(fact));
  if (last.naming === 'hint' && earlier.naming === 'name' && !narrows)
    return { mentions: [earlier, last], link, gap };
  const isShared = /\bat\b/i.test(gap) && isYardstick(parsed, last);
  return { mentions: isShared ? [last, earlier] : [last], link, gap };
}

/** "Revenue grew 20% to $5B": one name, and a second figure in another unit. */
function tieCarried(parsed: ParsedSentence, figure: Figure, taken: ReadonlySet<Mention>): Attribution | null {
  const previous = parsed.figures[parsed.figures.indexOf(figure) - 1];
  const name = parsed.mentions
    .filter(({ end, naming }) => end <= figure.start && naming !== 'period')
    .findLast((mention) => mention.naming === 'name' || taken.has(mention));
  if (!previous || !name || !taken.has(name) || name.meanings.length < 2) return null;
  const gap = gapBetween(parsed, previous, figure);
  const otherUnit = (previous.written === 'percent') !== (figure.written === 'percent');
  return otherUnit && linkTo(gap.replace(/^,/, '')) ? { mentions: [name], link: 'near', gap } : null;
}

/** "The EMA-20 and EMA-50 are 1 and 2" pairs them in order; "supports at 1, 2 and 3" shares one name. */
function tieInList(parsed: ParsedSentence, figure: Figure): Attribution | null {
  const { figures } = parsed;
  const following = figures.slice(figures.indexOf(figure), figures.indexOf(figure) + 4);
  const list = following
    .map((last) => listUpTo(parsed, figures, last))
    .findLast((run) => run.includes(figure));
  const [first, second] = list ?? [];
  if (
    !list ||
    !first ||
    !second ||
    list.some(({ written }) => (written === 'percent') !== (first.written === 'percent'))
  )
    return null;
  const before = mentionsBefore(parsed, first);
  const tie = tieBefore(parsed, first, before);
  const last = before.at(-1);
  if (!tie || !last) return null;
  const names = listUpTo(parsed, before, last);
  const own = names.length === list.length ? names[list.indexOf(figure)] : undefined;
  if (own) return { ...tie, mentions: [own] };
  const isRange = /^ ?(?:to|-|–) ?$/.test(gapBetween(parsed, first, second));
  return figure !== first && (last.meanings.length > 1 || isRange) ? tie : null;
}

/** `fits` tells whether the figure's unit suits a name. `taken` are the names of the figures before it. */
export function findTie(
  parsed: ParsedSentence,
  figure: Figure,
  fits: (mention: Mention) => boolean,
  taken: ReadonlySet<Mention>,
): Attribution | null {
  const free = mentionsBefore(parsed, figure).filter((mention) => !taken.has(mention));
  const usable = (tie: Attribution | null): Attribution | null =>
    tie && (tie.mentions.some(fits) || tie.link === 'plain') ? tie : null;
  const named = usable(
    tieBefore(
      parsed,
      figure,
      free.filter(({ naming }) => naming !== 'period'),
    ),
  );
  const dated = tieBefore(
    parsed,
    figure,
    free.filter((mention) => mention.naming === 'period' && fits(mention)),
  );
  const listed = tieInList(parsed, figure);
  const carried = tieCarried(parsed, figure, taken);
  const after = tieAfter(parsed, figure, fits);

  const fitting = (tie: Attribution | null): boolean => tie?.mentions.some(fits) ?? false;
  const naming = (tie: Attribution | null): string | undefined => tie?.mentions[0]?.naming;
  const isDirect = named?.link === 'plain' && !listed && !/\ban?\b/.test(named.gap);
  // The closer the grammar, the higher; a period counts only where nothing else is named.
  const ranked = [
    after?.mentions[0]?.qualifier && after.link === 'plain' && after,
    naming(named) === 'name' && isDirect && fitting(named) && named,
    naming(after) === 'name' && after?.link === 'plain' && after,
    fitting(listed) && listed,
    named?.link !== 'near' && fitting(named) && named,
    naming(after) !== 'period' && after,
    naming(named) === 'name' && fitting(named) && named,
    fitting(carried) && carried,
    dated?.link === 'plain' && dated,
    after,
    dated,
    named,
  ];
  return ranked.find((tie) => tie) || null;
}
