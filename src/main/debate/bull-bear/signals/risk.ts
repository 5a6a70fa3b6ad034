import type { AssetClass } from '../../../../shared/market';
import { isTextbook } from '../../../../shared/settings/rules';
import { varLimit } from '../../constitution/vetoes';
import type { SignalReader } from './signal';

/** Annual volatility, in points, from which a market counts as turbulent. */
export const TURBULENT: Record<AssetClass, number> = { crypto: 80, stock: 45 };

/** Only the textbook takes wide swings, here and below, for a reason to expect a fall. */
export const heavyTail: SignalReader = (facts, rules) => {
  if (!isTextbook(rules) || !(facts.get('var.1d') < varLimit(facts.dossier, rules))) return null;
  return {
    side: 'bear',
    family: 'risk',
    strength: 0.7,
    name: 'the size of the bad days',
    claim: facts.say((q) => `VaR is ${q.value('var.1d')}, and CVaR is ${q.value('cvar.1d')}.`),
    why: 'One day in twenty loses more than the risk limit allows.',
    counter: null,
    granted: 'The bad days are larger than the risk limit allows.',
  };
};

export const turbulence: SignalReader = (facts, rules) => {
  if (!isTextbook(rules) || !(facts.get('volatility.30d') >= TURBULENT[facts.dossier.instrument.assetClass]))
    return null;
  return {
    side: 'bear',
    family: 'risk',
    strength: 0.35,
    name: 'the turbulence',
    claim: facts.say((q) => `Volatility is running at ${q.value('volatility.30d')} a year.`),
    why: 'Swings that wide can take out a sensible stop even when the call is right.',
    counter: facts.sayIf(
      facts.get('change.30d') > 10,
      (q) => `Those swings have been upward: the price is up ${q.size('change.30d')} in 30 days.`,
    ),
    granted: 'This market is turbulent, which argues for a smaller size.',
  };
};
