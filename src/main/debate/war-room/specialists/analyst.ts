import { capitalised } from '../../../../shared/figures';
import { interestCover, lastSurprise, marginTrend, ratings, revisions } from './expectations';
import { graded, type ReadingRule, type Specialist } from './specialist';

const MEASURES = [
  ['pe', 'P/E'],
  ['revenue_growth', 'revenue growth'],
  ['margin', 'net margin'],
] as const;

const standing: ReadingRule = (facts, { peerScore, peerSignal }) => {
  const own = MEASURES.filter(([id]) => facts.has(`company.${id}`));
  if (own.length === 0) return null;
  const claim = facts.say(
    (q) =>
      own
        .map(([id, name]) => {
          const stated = `${capitalised(name)} is ${q.value(`company.${id}`)}`;
          return facts.has(`peers.${id}`)
            ? `${stated}, and the peer median ${name} is ${q.value(`peers.${id}`)}.`
            : `${stated}.`;
        })
        .join(' '),
    'peers.score',
  );
  const score = facts.get('peers.score');
  return graded(claim, [
    [
      score >= peerScore,
      'its lead over its peers',
      peerSignal,
      'On price, growth and margin together, it leads its peers.',
    ],
    [
      score <= -peerScore,
      'its lag behind its peers',
      -peerSignal,
      'On price, growth and margin together, it lags its peers.',
    ],
    [
      facts.has('peers.score'),
      'its peers',
      0,
      'It is competitive with its peers, with no clear lead or lag.',
    ],
    [true, 'its accounts', 0, 'With no peers to compare, these decide nothing.'],
  ]);
};

const priceOfGrowth: ReadingRule = (facts, { cheapPeg, dearPeg, reboundGrowth, plainReading }) => {
  if (!facts.has('company.peg', 'company.earnings_growth')) return null;
  const peg = facts.get('company.peg');
  const isRebound = facts.get('company.earnings_growth') > reboundGrowth;
  const claim = facts.say(
    (q) =>
      `The PEG is ${q.value('company.peg')}, on earnings growth of ${q.value('company.earnings_growth')}.`,
  );
  return graded(claim, [
    [
      peg >= dearPeg,
      'the high price of its growth',
      -plainReading,
      'The price is dear for the growth behind it.',
    ],
    [
      isRebound,
      'the leap in earnings',
      0,
      'Growth at that pace seldom lasts, so the ratio flatters the price.',
    ],
    [
      peg < cheapPeg,
      'the low price of its growth',
      plainReading,
      'The price is cheap for the growth behind it.',
    ],
    [true, 'the PEG', 0, 'The price is fair for the growth behind it.'],
  ]);
};

const returnOnEquity: ReadingRule = (facts, { excellentRoe, goodRoe, plainReading }) => {
  if (!facts.has('company.roe')) return null;
  const roe = facts.get('company.roe');
  const claim = facts.say((q) => `Return on equity is ${q.value('company.roe')}.`);
  return graded(claim, [
    [
      roe > excellentRoe,
      'its high return on equity',
      plainReading,
      "That is an excellent return on the owners' money.",
    ],
    [
      roe > goodRoe,
      'its return on equity',
      0,
      "That is a good return on the owners' money, but not a rare one.",
    ],
    [
      roe > 0,
      'its return on equity',
      0,
      "That is a poor return on the owners' money, though still a profit.",
    ],
    [true, 'its losses', -plainReading, "The business is losing its owners' money."],
  ]);
};

const freeCash: ReadingRule = (facts, { excellentCashMargin, goodCashMargin, plainReading }) => {
  if (!facts.has('company.free_cash_margin')) return null;
  const margin = facts.get('company.free_cash_margin');
  const claim = facts.say((q) => `The free cash flow margin is ${q.value('company.free_cash_margin')}.`);
  return graded(claim, [
    [
      margin > excellentCashMargin,
      'its strong cash flow',
      plainReading,
      'An excellent share of sales is left as cash.',
    ],
    [margin > goodCashMargin, 'its cash flow', 0, 'A good share of sales is left as cash.'],
    [margin > 0, 'its cash flow', 0, 'It pays for its own investment, with little to spare.'],
    [true, 'the cash that it burns', -plainReading, 'It spends more cash than the business brings in.'],
  ]);
};

const nextEarnings: ReadingRule = (facts) =>
  facts.get('earnings.days') <= facts.get('horizon')
    ? {
        name: 'the coming earnings',
        contribution: 0,
        claim: facts.say((q) => `Days until earnings: ${q.value('earnings.days')}.`),
        why: 'The report falls within the horizon, and can overturn all of these figures.',
      }
    : null;

export const analyst: Specialist = {
  mandate:
    'You judge the business and its price: growth, margins, returns and cash flow, how they are changing, and how they compare with its peers and with what analysts expect.',
  rules: {
    standing,
    priceOfGrowth,
    returnOnEquity,
    freeCash,
    nextEarnings,
    lastSurprise,
    revisions,
    marginTrend,
    ratings,
    interestCover,
  },
};
