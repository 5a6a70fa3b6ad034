import type { Desk } from '../../../../shared/dossier/desk';
import { indexFacts, type Dossier, type Fact } from '../../../../shared/dossier/dossier';
import type { Rules } from '../../../../shared/settings/rules';
import { againstMedian, pegRatio } from '../../../analysis/fundamentals/valuation';
import { sizeByVar } from '../../../analysis/risk';
import { percentChange, sum } from '../../../analysis/statistics';
import { writeAnalystNote } from '../../../dossier/analyst-note';
import { findRegime } from '../../../dossier/regime';

type Read = (id: string) => number;

interface Formula {
  id: string;
  inputs: string[];
  /** Null or NaN when the fact no longer exists. */
  value(read: Read, rules: Rules): number | null;
}

/** -1 where less is better. */
const PEER_MEASURES = Object.entries({ pe: -1, revenue_growth: 1, margin: 1 });

/** The facts that follow from other facts alone, each after its inputs. */
const FORMULAS: Formula[] = [
  ...['ema.20', 'ema.50'].map((ema): Formula => ({
    id: `${ema}.gap`,
    inputs: [ema],
    value: (read) => percentChange(read(ema), read('price.close')),
  })),
  {
    id: 'sma.200.gap',
    inputs: ['sma.200'],
    value: (read) => percentChange(read('sma.200'), read('daily.close') || read('price.close')),
  },
  {
    id: 'macd.histogram',
    inputs: ['macd.line', 'macd.signal'],
    value: (read) => read('macd.line') - read('macd.signal'),
  },
  {
    id: 'bb.position',
    inputs: ['bb.upper', 'bb.lower'],
    value: (read) => (read('price.close') - read('bb.lower')) / (read('bb.upper') - read('bb.lower')),
  },
  { id: 'var.10d', inputs: ['var.1d'], value: (read) => read('var.1d') * Math.sqrt(10) },
  {
    id: 'size.var',
    inputs: ['var.1d'],
    value: (read, rules) => sizeByVar(read('var.1d'), rules.lossPerTrade),
  },
  {
    id: 'company.peg',
    inputs: ['company.pe', 'company.earnings_growth'],
    value: (read) => pegRatio(read('company.pe'), read('company.earnings_growth')),
  },
  {
    id: 'peers.score',
    inputs: PEER_MEASURES.flatMap(([name]) => [`company.${name}`, `peers.${name}`]),
    value: (read, rules) =>
      sum(
        PEER_MEASURES.map(([name, better]) => {
          const [own, median] = [read(`company.${name}`), read(`peers.${name}`)];
          return Number.isNaN(own + median) ? 0 : better * againstMedian(own, median, rules.peerBand);
        }),
      ),
  },
];

/** Facts that bear on each other, in ways that the dossier alone can't work out. */
const FAMILIES = [
  /^(c?var\.|volatility|drawdown|sharpe)/,
  /^(curve|yield|treasury|fed_|inflation|unemployment|pmi|cycle|exposure\.cycle)/,
  /^(company|peers)\./,
];

export function areRelated(one: string, other: string): boolean {
  const stem = (id: string): string | undefined => id.replace(/^daily\./, '').split('.')[0];
  return stem(one) === stem(other) || FAMILIES.some((family) => family.test(one) && family.test(other));
}

/** Works out again whatever follows from the `changed` facts. A fact that was itself changed stands. */
export function withDependants(
  dossier: Dossier,
  changed: readonly string[],
  rules: Rules,
): { dossier: Dossier; redone: Fact[] } {
  const facts = new Map(indexFacts(dossier.facts));
  const missing = [...dossier.missing];
  const redone: Fact[] = [];
  for (const { id, inputs, value: formula } of FORMULAS) {
    const fact = facts.get(id);
    if (!fact || changed.includes(id) || !inputs.some((input) => changed.includes(input))) continue;
    const value = formula((input) => facts.get(input)?.value ?? Number.NaN, rules);
    if (value !== null && Number.isFinite(value)) {
      facts.set(id, { ...fact, value, assumed: true, source: 'worked out from your what-if' });
    } else {
      facts.delete(id);
      missing.push({ what: fact.label, why: 'It is undefined in this what-if.' });
    }
    redone.push(fact);
  }
  return { dossier: { ...dossier, facts: [...facts.values()], missing }, redone };
}

/**
 * Brings what is written from the facts into line with them. An exhibit holds its own data, so one that was not drawn
 * again says so wherever its desk's facts have changed.
 */
export function settle(altered: Dossier, original: Dossier, rules: Rules): Dossier {
  const [facts, before] = [indexFacts(altered.facts), indexFacts(original.facts)];
  const desks = Object.entries(altered.desks).map(([name, desk]): [string, Desk] => {
    const hasChanged = desk.facts.some((id) => facts.get(id)?.value !== before.get(id)?.value);
    const exhibits = desk.exhibits.map((exhibit) =>
      hasChanged && original.desks[name]?.exhibits.includes(exhibit)
        ? { ...exhibit, title: `${exhibit.title}, before the what-if` }
        : exhibit,
    );
    return [name, { ...desk, exhibits, facts: [...new Set(desk.facts)].filter((id) => facts.has(id)) }];
  });
  return {
    ...altered,
    desks: Object.fromEntries(desks),
    regime: findRegime(facts, rules),
    analystNote: writeAnalystNote(altered.symbol, altered.timeframe, facts),
  };
}
