import type { Mark } from '../../../shared/debate/statement';
import type { Quote } from '../../../shared/documents/document';
import type { Fact, FactIndex } from '../../../shared/dossier/dossier';
import type { Scale } from '../../../shared/dossier/scale';
import { formatPercent, formatValue } from '../../../shared/figures';
import type { Figure, Written } from './find-figures';
import type { Mention } from './mentions';

/** Something that a figure could be stating: a fact, the distance between two, or a number in a document. */
export interface Quantity {
  value: number;
  /** `change`: "up" and "down" give its sign. `level`: they only say how it got there. `size`: it has no sign. */
  sense: 'change' | 'level' | 'size';
  fact?: Fact;
  quote?: Quote;
  /** In words. Most quantities are only compared, so these are not written until asked for. */
  truth?(): string;
}

export type FactQuantity = Quantity & { fact: Fact };

const SCALES: Record<Written, Scale[]> = {
  plain: ['price', 'number', 'multiple', 'amount', 'count'],
  money: ['price', 'amount'],
  percent: ['percent'],
  points: ['percent', 'number', 'count'],
  multiple: ['multiple', 'number'],
  atrs: [],
  bars: ['bars'],
};

/** A meaning that fits this much worse than the best one is not what the words say. A whole name allows no rival. */
const FIT_MARGIN = 0.15;

function senseOf({ id, label }: Fact): Quantity['sense'] {
  if (/\bc?var\b|drawdown|shortfall/i.test(`${id} ${label}`)) return 'size';
  return /change|gap|growth|return|surprise|revision|gain|\.move|^strength/i.test(`${id} ${label}`)
    ? 'change'
    : 'level';
}

export function quantityOf(fact: Fact, value = fact.value): FactQuantity {
  return { fact, value, sense: senseOf(fact), truth: () => `${fact.label} is ${formatValue(fact)}` };
}

function asPercent(fact: Fact, all: FactIndex): FactQuantity[] {
  const close = all.get('price.close');
  if (fact.id === 'atr.14' && close) {
    const value = (fact.value / close.value) * 100;
    return [
      { fact, value, sense: 'size', truth: () => `${fact.label} is ${formatPercent(value)} of the close` },
    ];
  }
  if (fact.unit === 'ratio') return [quantityOf(fact, fact.value * 100)];
  if (fact.scale !== 'multiple') return [];
  // A volume of 1.4x is 140% of its mean, and 40% above it.
  return [
    quantityOf(fact, fact.value * 100),
    { ...quantityOf(fact, (fact.value - 1) * 100), sense: 'change' },
  ];
}

/** The facts themselves, where the figure's unit can express them. */
export function stated(facts: readonly Fact[], { written }: Figure, all: FactIndex): FactQuantity[] {
  return [...new Set(facts)].flatMap((fact) => {
    if (SCALES[written].includes(fact.scale)) return [quantityOf(fact)];
    return written === 'percent' ? asPercent(fact, all) : [];
  });
}

/** Of the meanings that pass the test, those that fit the words best. */
export function bestMeanings({ meanings }: Mention, test: (fact: Fact) => boolean): Fact[] {
  const passing = meanings.filter(({ fact }) => test(fact));
  const best = Math.max(...passing.map(({ fit }) => fit));
  return passing.filter(({ fit }) => fit >= best - (best === 1 ? 0 : FIT_MARGIN)).map(({ fact }) => fact);
}

/** What the names may mean, in the figure's unit. */
export function named(mentions: readonly Mention[], figure: Figure, all: FactIndex): FactQuantity[] {
  const suits = (fact: Fact): boolean => stated([fact], figure, all).length > 0;
  return stated(
    mentions.flatMap((mention) => bestMeanings(mention, suits)),
    figure,
    all,
  );
}

export type Finding = Omit<Mark, 'start' | 'end'>;

export const UNSUPPORTED: Finding = { status: 'unsupported', fact: null, truth: null };

export const verified = ({ fact, quote, truth }: Quantity): Finding => ({
  status: 'verified',
  fact: fact?.id ?? null,
  truth: truth?.() ?? null,
  ...(quote && { quote: quote.id }),
});

export const contradicted = (quantity: FactQuantity): Finding => ({
  ...verified(quantity),
  status: 'contradicted',
});
