import type { Cited } from '../draft';
import type { FactReader } from '../fact-reader';

/** In points. Less is noise. */
const NOTABLE = { surprise: 2, revision: 1, margin: 1 };

/** The company's figures that speak for (1) or against (-1) owning it. They have no weight in the vote. */
export function companyLines(facts: FactReader, side: 1 | -1, isMarginTold: boolean): (Cited | null)[] {
  const [margin, yearBefore] = ['quarter.1.gross_margin', 'quarter.5.gross_margin'];
  const isGood = side > 0;
  return [
    facts.sayIf(
      side * facts.get('revision.30d') >= NOTABLE.revision,
      ({ value }) =>
        `Analysts have ${isGood ? 'raised' : 'cut'} their estimates: the 30-day revision of this year's consensus EPS is ${value('revision.30d')}.`,
    ),
    facts.sayIf(
      side * facts.get('surprise.1') >= NOTABLE.surprise,
      ({ value }) =>
        `The last results ${isGood ? 'beat' : 'missed'} the estimates, with an EPS surprise of ${value('surprise.1')}.`,
    ),
    facts.sayIf(
      !isMarginTold && side * (facts.get(margin) - facts.get(yearBefore)) >= NOTABLE.margin,
      ({ value }) =>
        `Gross margin was ${value(margin)} in the last quarter filed, against ${value(yearBefore)} a year earlier.`,
    ),
  ];
}

/** What buyers already expect. */
export function expectationLines(facts: FactReader): (Cited | null)[] {
  const [eps, revenue] = ['estimate.quarter.eps', 'estimate.quarter.revenue'];
  return [
    facts.sayIf(facts.has(eps), ({ value }) => {
      const sales = facts.has(revenue) ? `, on consensus revenue of ${value(revenue)} [${revenue}]` : '';
      return `For the next report, consensus EPS is ${value(eps)} [${eps}]${sales}.`;
    }),
    facts.sayIf(facts.has('company.pe'), ({ value }) => {
      const peers = facts.has('peers.pe') ? `, against a peer median P/E of ${value('peers.pe')}` : '';
      return `Buyers pay a P/E of ${value('company.pe')}${peers}.`;
    }),
    facts.sayIf(
      facts.has('options.implied_move'),
      ({ value }) => `Options price an implied move of ${value('options.implied_move')} either way.`,
    ),
  ];
}
