import type { Proposal, ProposalFault } from '../../../shared/debate/memo';
import { rewardToRisk } from '../../../shared/debate/proposal-wording';
import type { Session } from '../../../shared/debate/session';
import { VOTE_SIGNS } from '../../../shared/debate/statement';
import type { Plan, Verdict } from '../../../shared/debate/verdict';
import { startingPrice } from '../../../shared/dossier/dossier';
import type { Forecast } from '../../../shared/dossier/forecast';
import { chanceOfTouch } from '../../analysis/odds/chances';
import { roundTo } from '../../analysis/statistics';
import { factsIn } from '../../dossier/fact-index';
import { asShown, directionsOf } from '../levels/levels';

/** Chances of a touch within the horizon. The user's own settings widen the last two. */
export const PROPOSAL_LIMITS = { leastEntry: 0.2, mostStop: 0.5, leastTarget: 0.1, leastReward: 1 };
/** An entry that is this likely to be touched is a trade at today's price. */
const AS_GOOD_AS_NOW = 0.85;

function chancesOf({ entry, stop, target }: Plan, forecast: Forecast): NonNullable<Proposal['chances']> {
  const fromEntry = { ...forecast, price: entry };
  return {
    entry: asShown(entry) === asShown(forecast.price) ? 1 : roundTo(chanceOfTouch(forecast, entry), 3),
    stop: roundTo(chanceOfTouch(fromEntry, stop), 3),
    target: roundTo(chanceOfTouch(fromEntry, target), 3),
  };
}

/** A trade must go the verdict's way. A HOLD allows only one that waits for another price, and a veto allows none. */
function goesAgainst(verdict: Verdict, direction: number, chances: Proposal['chances']): boolean {
  const { action, plan, step, ruling } = verdict;
  if (ruling.result === 'vetoed' || directionsOf(verdict).length === 0) return true;
  if (action === 'HOLD') return (chances?.entry ?? 0) >= AS_GOOD_AS_NOW;
  return plan === null || step === 'hold' || direction !== VOTE_SIGNS[action];
}

/** Checks a model's levels against the odds and the limits. The verdict stays as it is, whatever is found. */
export function checkProposal(levels: Plan, { dossier, terms }: Session, verdict: Verdict): Proposal {
  const { entry, stop, target } = levels;
  const { rules, account } = terms;
  const direction = Math.sign(target - entry);
  const stopMove = Math.abs(entry - stop) / entry;
  const facts = factsIn(dossier);
  const worstMove = Math.max(stopMove, Math.abs(facts.get('var.1d')?.value ?? 0) / 100);
  const cap = direction < 0 ? (rules.assetCap * rules.largestShort) / 100 : rules.assetCap;
  const sized = {
    ...levels,
    lossAtStop: verdict.plan && roundTo(Math.abs(verdict.shareOfCapital ?? 0) * stopMove, 2),
    lossLimit: rules.lossPerTrade,
    largestShare: Math.floor(Math.min(cap, rules.lossPerTrade / worstMove) * 10) / 10,
  };

  // Whoever follows a verdict's plan trades at once, so the levels must hold from today's price too.
  const starts = verdict.plan ? [entry, startingPrice(facts)?.value ?? entry] : [entry];
  const liesBetween = (price: number): boolean =>
    direction * (price - stop) > 0 && direction * (target - price) > 0;
  if (!starts.every(liesBetween)) return { ...sized, chances: null, faults: ['wrong-side'] };

  const chances = dossier.forecast?.volatility ? chancesOf(levels, dossier.forecast) : null;
  const { leastEntry, mostStop, leastTarget, leastReward } = PROPOSAL_LIMITS;
  const found: [ProposalFault, boolean | null][] = [
    ['against-verdict', goesAgainst(verdict, direction, chances)],
    ['no-shorts', direction < 0 && !account.allowShorts],
    ['no-odds', chances === null],
    ['far-entry', chances && chances.entry < leastEntry],
    ['tight-stop', chances && chances.stop > Math.max(mostStop, rules.stopChance / 100)],
    ['far-target', chances && chances.target < Math.min(leastTarget, rules.targetChance / 100)],
    // The verdict's own levels are never refused.
    [
      'poor-reward',
      rewardToRisk(levels) < Math.min(leastReward, verdict.plan ? rewardToRisk(verdict.plan) : Infinity),
    ],
    ['over-loss-limit', (sized.lossAtStop ?? 0) > rules.lossPerTrade],
  ];
  return { ...sized, chances, faults: found.flatMap(([fault, isFound]) => (isFound ? fault : [])) };
}
