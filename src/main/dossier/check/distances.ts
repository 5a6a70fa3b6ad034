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
const BY = (side: string): RegExp => closing(`${oneOf(side)}[^\\d]{1,40}${oneOf('by|um')}(?: \\p{L}+)?`);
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
}

const named = (quantities: FactQuantity[]): Distances => ({ quantities, isNamed: quantities.length > 0 });

/** The distances that a figure with no formula may give: among the price and the facts that the sentence names or cites. */
export function distancesFor(context: FigureContext): Distances {
  const { parsed, figure, wording, cited, own, confirmed, all } = context;
  const prices = ['price.close', 'price.live'].flatMap((id) => all.get(id) ?? []);
  const before = parsed.mentions.filter(({ end }) => end <= figure.start);
  const between = (subjects: readonly Fact[], yardsticks: readonly Fact[]): FactQuantity[] =>
    subjects.flatMap((from) => yardsticks.flatMap((to) => distance(from, to, context)));
  const subjects = [...factsNamed(before.filter((name) => !isYardstick(parsed, name)).slice(-2)), ...prices];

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
  return {
    quantities: [...between(facts, [...prices, ...facts]), ...(isFromPrice ? [] : between(prices, facts))],
    isNamed: false,
  };
}
