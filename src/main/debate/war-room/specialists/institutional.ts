import { roundTo } from '../../../analysis/statistics';
import { graded, type ReadingRule, type Specialist } from './specialist';

const offExchange: ReadingRule = (facts, rules) => {
  if (!facts.has('off_exchange.share')) return null;
  const hasHistory = facts.has('off_exchange.mean');
  const usual = hasHistory ? facts.get('off_exchange.mean') : rules.assumedOffExchange;
  const isElevated = roundTo(facts.get('off_exchange.share') / usual, 9) >= rules.offExchangeMultiple;
  const claim = facts.say((q) => {
    const share = `The off-exchange share is ${q.value('off_exchange.share')}`;
    return hasHistory
      ? `${share}, and the usual off-exchange share is ${q.value('off_exchange.mean')}.`
      : `${share}.`;
  });
  const hint = `That is high for ${hasHistory ? 'this' : 'a'} stock: a weak sign of quiet buying, since such trades show no side.`;
  return graded(claim, [
    [isElevated, 'the heavy off-exchange trading', rules.offExchangeSignal, hint],
    [true, 'off-exchange trading', 0, 'No more than usual is changing hands away from the exchanges.'],
  ]);
};

const putsAndCalls: ReadingRule = (facts, { bullishPutCall, bearishPutCall, plainReading }) => {
  if (!facts.has('options.put_call')) return null;
  const ratio = facts.get('options.put_call');
  const claim = facts.say(
    (q) => `The put/call ratio is ${q.value('options.put_call')} for the nearest expiry.`,
  );
  return graded(claim, [
    [
      ratio < bullishPutCall,
      'the demand for calls',
      plainReading,
      'Option traders are leaning toward a rise.',
    ],
    [
      ratio > bearishPutCall,
      'the demand for puts',
      -plainReading,
      'Option traders are betting on a fall, or insuring against one.',
    ],
    [true, 'the options', 0, 'Neither side has the upper hand in options.'],
  ]);
};

const unusualOptions: ReadingRule = (facts) =>
  facts.get('options.unusual_calls') + facts.get('options.unusual_puts') > 0
    ? {
        name: 'the unusual options',
        contribution: 0,
        claim: facts.say(
          (q) =>
            `Unusual calls: ${q.value('options.unusual_calls')}. Unusual puts: ${q.value('options.unusual_puts')}.`,
        ),
        why: 'Trading crowds into those contracts, but it does not show who bought and who sold.',
      }
    : null;

const shortInterest: ReadingRule = (facts, rules) => {
  if (!facts.has('short.float')) return null;
  const share = facts.get('short.float');
  const claim = facts.say((q) => {
    const stated = `Short interest is ${q.value('short.float')} of the float`;
    return facts.has('short.days') ? `${stated}, with ${q.value('short.days')} days to cover.` : `${stated}.`;
  });
  const isCrowded = share > rules.squeezeShort && facts.get('short.days') > rules.squeezeDays;
  const risk = isCrowded ? 'high' : share > rules.moderateShort ? 'moderate' : 'low';
  const squeeze = `the risk of a squeeze is ${risk}.`;
  return graded(claim, [
    [
      share > rules.bearishShort,
      'the heavy short interest',
      -rules.plainReading,
      `Many are betting against it, and ${squeeze}`,
    ],
    [true, 'short interest', 0, `The bets against it are too few to count, and ${squeeze}`],
  ]);
};

const insiders: ReadingRule = (facts, rules) => {
  if (!facts.has('insider.bought', 'insider.sold')) return null;
  const net = facts.get('insider.bought') - facts.get('insider.sold');
  const totals = [
    ['insider.bought', 'Unplanned insider purchases'],
    ['insider.sold', 'Unplanned insider sales'],
    ['insider.planned_sold', 'Planned insider sales'],
  ] as const;
  const isPartial = facts.has('insider.unread');
  const claim = facts.say(
    (q) =>
      [
        ...totals.flatMap(([id, name]) => (facts.get(id) > 0 ? `${name} are $${q.value(id)}.` : [])),
        ...(facts.has('insider.buyers') || facts.has('insider.sellers')
          ? []
          : ['No unplanned insider trade was found.']),
        ...(isPartial ? ['Not every form was read.'] : []),
      ].join(' '),
    'insider.bought',
    'insider.sold',
  );
  const isSelling = -net >= rules.insiderSelling && facts.get('insider.sellers') >= rules.insiderSellers;
  return graded(claim, [
    [isPartial, 'insider trades', 0, 'The forms that were not read could turn the balance.'],
    [
      net > 0 && net >= rules.insiderBuying,
      'the insider buying',
      rules.insiderBuyingSignal,
      'Those who know it best chose to put their own money in.',
    ],
    [
      net < 0 && isSelling,
      'the insider selling',
      -rules.insiderSellingSignal,
      'Several insiders chose to sell, though people sell for many reasons.',
    ],
    [true, 'insider trades', 0, 'Planned, small or lone trades say little about what insiders expect.'],
  ]);
};

const holdings: ReadingRule = (facts, { holdingsChange, holdingsSignal }) => {
  if (!facts.has('holders.change')) return null;
  const change = facts.get('holders.change');
  const claim = facts.say((q) => `The change in institutional holdings is ${q.value('holders.change')}.`);
  return graded(claim, [
    [
      change > holdingsChange,
      'the buying by large holders',
      holdingsSignal,
      'Its largest holders added in the last reported quarter.',
    ],
    [
      change < -holdingsChange,
      'the selling by large holders',
      -holdingsSignal,
      'Its largest holders cut back in the last reported quarter.',
    ],
    [true, 'its large holders', 0, 'Its largest holders stood still in the last reported quarter.'],
  ]);
};

export const institutional: Specialist = {
  mandate:
    'You judge what large and informed traders are doing: in options, short sales, insider trades and holdings. Off-exchange volume shows no side, so it is only a weak sign.',
  rules: { offExchange, putsAndCalls, unusualOptions, shortInterest, insiders, holdings },
};
