import type { Fact } from '../../../shared/dossier/dossier';
import { formatNumber, formatPercent, formatValue } from '../../../shared/figures';
import { percentChange } from '../../analysis/statistics';
import { isYardstick } from './attribution';
import { isClose, isLevel } from './fact-kinds';
import type { Mention } from './mentions';
import type { FigureContext } from './parsed-sentence';
import { anywhere, closing, oneOf, opening } from './patterns';
import { bestMeanings, quantityOf, type FactQuantity } from './quantities';
import { HIGHER, LOWER, OVER, UNDER } from './vocabulary';

const RELATION = opening(
  `(?:(?:ATRs?|(?:x|×|times) ATR) )?${oneOf(HIGHER, LOWER, 'off|from|clear of|worse|better|more than|less than')}`,
);
const APART = anywhere(
  'away|apart|wide|width|overhead|separates?|gap|spread|cushion|buffer|distance|difference|by|upside|downside|room|entfernt|abstand|distancia',
);
const WIDTH = anywhere(
  'apart|wide|width|separates?|spread between|distance|difference|(?:worse|better) than',
);
const BY = (side: string): RegExp =>
  closing(`${oneOf(side)}(?:[^\\d]{1,40}${oneOf('by|um')}(?: \\p{L}+)?|(?<=于)[^\\d]{1,12}线)`);
const [OVER_BY, UNDER_BY] = [BY(`${OVER}|tops|leads`), BY(`${UNDER}|trails|lags`)];

/** Among more facts than this, some pair is any distance apart. */
const MOST_FACTS = 5;

/** How far the first is above the second, in the figure's unit. */
function distance(from: Fact, to: Fact, { figure: { written }, all }: FigureContext): FactQuantity[] {
  if (from === to || from.scale !== to.scale || isLevel(from) !== isLevel(to)) return [];
  const ready = written === 'percent' && from.id === 'price.close' && all.get(`${to.id}.gap`);
  if (ready) return [quantityOf(ready)];
  const difference = from.value - to.value;
  const quantity = (value: number, write: (size: number) => string): FactQuantity[] => {
    const truth = (): string =>
      `${from.label} is ${write(Math.abs(value))} ${value < 0 ? 'below' : 'above'} ${to.label}`;
    return Number.isFinite(value) ? [{ fact: isClose(to) ? from : to, value, sense: 'change', truth }] : [];
  };
  if (written === 'bars' || written === 'multiple') return [];
  if (written === 'atrs')
    return quantity(difference / (all.get('atr.14')?.value ?? 0), (size) => `${formatNumber(size)} ATR`);
  if (from.scale === 'percent')
    return written === 'money' ? [] : quantity(difference, (size) => `${formatNumber(size)} points`);
  if (written === 'percent') return quantity(percentChange(to.value, from.value), formatPercent);
  return quantity(difference, (value) => formatValue({ value, scale: from.scale }));
}

const factsNamed = (mentions: readonly Mention[]): Fact[] =>
  mentions.flatMap((mention) => (mention.naming === 'period' ? [] : bestMeanings(mention, () => true)));

interface Distances {
  quantities: FactQuantity[];
  /** The words name both ends, as in "5% above the EMA". */
  isNamed: boolean;
  /** They say that it is a distance, as in "the bands are 30 wide", so it is no level. */
  isWidth?: boolean;
}

const named = (quantities: FactQuantity[]): Distances => ({ quantities, isNamed: quantities.length > 0 });

/** The distances that a figure with no formula may give: among the price and the facts that the sentence names or cites. */
export function distancesFor(context: FigureContext): Distances {
  const { parsed, figure, wording, cited, own, confirmed, all } = context;
  const prices = ['price.close', 'price.live'].flatMap((id) => all.get(id) ?? []);
  const before = parsed.mentions.filter(({ end }) => end <= figure.start);
  const between = (subjects: readonly Fact[], yardsticks: readonly Fact[]): FactQuantity[] =>
    subjects.flatMap((from) => yardsticks.flatMap((to) => distance(from, to, context)));
  const names = before.filter((name) => !isYardstick(parsed, name)).slice(-2);
  // "The EMA-20 is 2% above the EMA-50" says nothing of the price.
  const inClause = factsNamed(names.filter(({ start }) => start >= figure.start - wording.lead.length));
  const isOfLevel = inClause.length > 0 && inClause.every((fact) => isLevel(fact) && !isClose(fact));
  const subjects = [...factsNamed(names), ...(isOfLevel ? [] : prices)];

  const isRelation =
    RELATION.test(wording.tail) && (wording.direction !== 0 || !/^ ?over/i.test(wording.tail));
  const next = parsed.mentions.find(
    ({ start }) => start >= figure.end && start < figure.end + Math.min(wording.tail.length, 40),
  );
  const yardsticks =
    isRelation && next && !/\d|\band\b/.test(parsed.text.slice(figure.end, next.start))
      ? factsNamed([next])
      : [];
  if (yardsticks.length > 0 && wording.direction !== 0) return named(between(subjects, yardsticks));
  // In "above the EMA by 5%" the direction stands before the name.
  const side = Number(OVER_BY.test(wording.lead)) - Number(UNDER_BY.test(wording.lead));
  if (side !== 0) {
    const gaps = between(subjects, factsNamed(before.slice(-1)));
    return { ...named(gaps), quantities: gaps.filter(({ value }) => value * side > 0) };
  }

  const isDistance =
    isRelation || APART.test(`${wording.lead} ${wording.tail}`) || !/plain|money/.test(figure.written);
  if (!isDistance) return named([]);
  const isPairable = (fact: Fact): boolean =>
    !isClose(fact) && (figure.written !== 'percent' || isLevel(fact) || isRelation);
  const given = [...own.facts, ...[...confirmed].flatMap((id) => all.get(id) ?? [])];
  const facts =
    [[...given, ...cited.facts, ...factsNamed(parsed.mentions)], [...given, ...cited.facts], given]
      .map((some) => [...new Set(some)].filter(isPairable))
      .find(({ length }) => length <= MOST_FACTS) ?? [];
  // With a direction and no yardstick, it is a level that lies so far from the price.
  const isFromPrice = wording.direction !== 0 && /^ ?\p{L}*\W*$/u.test(wording.tail) && isRelation;
  // "Price vs EMA-50 (+2%)" measures the price, and not the EMA. "Upside to resistance" is the other way round.
  const against = before.filter(
    (name) => isYardstick(parsed, name) && !/\bto (?:the )?$/i.test(parsed.text.slice(0, name.start)),
  );
  const measured = facts.filter(
    (fact) => !(figure.sign || wording.direction) || !factsNamed(against).includes(fact),
  );
  const isWidth =
    !/percent|atrs/.test(figure.written) && WIDTH.test(`${wording.lead} ${wording.tail.split(/\d/)[0]}`);
  const quantities = [
    ...between(measured, [...prices, ...facts]),
    ...(isFromPrice ? [] : between(prices, facts)),
  ];
  // Pairs are taken both ways round, so one of them would suit any sign.
  return { quantities: isWidth && figure.sign < 0 ? [] : quantities, isNamed: false, isWidth };
}
