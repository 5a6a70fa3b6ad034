import { isTextbook } from '../../../../shared/settings/rules';
import { roundTo } from '../../../analysis/statistics';
import { varLimit } from '../../constitution/vetoes';
import { graded, type ReadingRule, type Specialist } from './specialist';

const valueAtRisk: ReadingRule = (facts, rules) => {
  if (!facts.has('var.1d', 'var.10d')) return null;
  const loss = roundTo(facts.get('var.1d'), 9);
  const claim = facts.say(
    (q) => `The 1-day VaR is ${q.value('var.1d')}, and the 10-day VaR is ${q.value('var.10d')}.`,
  );
  const isBeyond = loss < varLimit(facts.dossier, rules);
  if (!isTextbook(rules)) {
    const why = isBeyond
      ? 'One day in twenty loses more than the limit allows. That cuts the size, and says nothing of the direction.'
      : 'That is within the limit.';
    return {
      name: isBeyond ? 'a VaR beyond the limit' : 'the VaR',
      contribution: 0,
      cutsSize: isBeyond,
      claim,
      why,
    };
  }
  if (isBeyond) {
    const why = 'One day in twenty loses more than the limit allows, and that settles it.';
    return {
      name: 'a VaR beyond the limit',
      contribution: -rules.varBreachSignal,
      decisive: true,
      claim,
      why,
    };
  }
  return graded(claim, [
    [loss > rules.calmVar, 'the mild bad days', rules.plainReading, 'Even the bad days are small.'],
    [true, 'the VaR', 0, 'That is within the limit, and no better than ordinary.'],
  ]);
};

const shortfall: ReadingRule = (facts, rules) =>
  facts.get('cvar.1d') < varLimit(facts.dossier, rules) * rules.heavyTailMultiple
    ? {
        name: 'the heavy tail',
        contribution: isTextbook(rules) ? -rules.plainReading : 0,
        claim: facts.say((q) => `CVaR is ${q.value('cvar.1d')}.`),
        why: 'When a day goes wrong, it goes far past the limit.',
      }
    : null;

const payForRisk: ReadingRule = (facts, rules) => {
  if (!facts.has('sharpe.1y')) return null;
  const ratio = facts.get('sharpe.1y');
  const losing = isTextbook(rules) ? rules.losingSharpeSignal : rules.sharpeSignal;
  const strong = isTextbook(rules) ? rules.strongSharpeSignal : rules.sharpeSignal;
  const claim = facts.say((q) => `The Sharpe ratio is ${q.value('sharpe.1y')}.`);
  return graded(claim, [
    [
      ratio < rules.losingSharpe,
      'a year of unpaid risk',
      -losing,
      'Over the past year, holders took the risk and got less than cash pays.',
    ],
    [
      // A gain that wide swings make thin is still a gain.
      isTextbook(rules) && ratio < rules.weakSharpe,
      'the thin pay for risk',
      -rules.weakSharpeSignal,
      'The past year paid little for its swings.',
    ],
    [
      ratio > rules.strongSharpe,
      'a year of well-paid risk',
      strong,
      'The past year paid handsomely for its swings.',
    ],
    [true, 'the Sharpe ratio', 0, 'The past year paid something for its swings, but not enough to lean on.'],
  ]);
};

const exposure: ReadingRule = (facts) =>
  facts.has('drawdown.max', 'size.var')
    ? {
        name: 'the drawdown',
        contribution: 0,
        claim: facts.say(
          (q) =>
            `The maximum drawdown was ${q.value('drawdown.max')}, and size by VaR is ${q.value('size.var')}.`,
        ),
        why: 'A larger share of capital would break the loss limit on an ordinary bad day.',
      }
    : null;

export const risk: Specialist = {
  mandate: 'You judge how much can be lost, and whether the return has paid for the risk.',
  rules: { valueAtRisk, shortfall, payForRisk, exposure },
};
