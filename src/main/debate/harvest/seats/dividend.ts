import { GAPS } from '../../../../shared/dossier/dossier';
import { inDays, lacking, readerOf, toward, type Seat } from './seat';

export const dividendSpecialist: Seat = {
  mandate:
    'You want the income. You lean toward keeping a high yield, above all just before its ex-dividend date.',
  facts: ['dividend.', 'exdate.'],
  abstains: (candidate) =>
    candidate.facts.has('dividend.yield')
      ? null
      : lacking(candidate, 'dividend figures', [GAPS.dividends, GAPS.dividendYield]),
  readings(candidate) {
    const { facts, rules } = candidate;
    const read = readerOf(candidate);
    const isHigh = facts.get('dividend.yield') >= rules.harvestHighYield;
    return [
      read(isHigh ? -0.35 : 0.15, (q) => [
        `the ${isHigh ? 'high' : 'slight'} dividend yield`,
        `The dividend yield is ${q.value('dividend.yield')}, so selling gives up ${isHigh ? `a yearly income of ${q.value('dividend.income')}` : 'little income'}.`,
      ]),
      facts.get('exdate.days') <= rules.harvestSoonDays &&
        read(-0.25, (q) => [
          'the coming ex-dividend date',
          `The ex-date is ${inDays(q, 'exdate.days')}, and selling before it forgoes the next payment.`,
        ]),
    ];
  },
  concern: ({ facts, rules }) => toward(facts.get('dividend.yield'), 2 * rules.harvestHighYield),
};
