import type { Dossier } from '../../../shared/dossier/dossier';
import { isTextbook, type Rules } from '../../../shared/settings/rules';
import { isCommodity, isOtherMarket, isOtherSymbol } from '../../analysis/macro/exposure';
import { roundTo } from '../../analysis/statistics';
import { horizonOf } from './bearing';

/** The horizon for which the margins are set. They grow no further, or no evidence could make a long call a SELL. */
const MARGIN_DAYS = 30;

/** For each format, where a BUY starts and how much more a SELL needs. */
const THRESHOLDS = {
  'war-room': ['actionScore', 'sellScoreMargin'],
  'bull-bear': ['actionConsensus', 'sellConsensusMargin'],
} as const;

type Asset = Pick<Dossier, 'instrument' | 'profile' | 'facts'>;

/** Shares and funds of shares pay for their risk by rising. Coins, currencies, bonds and futures have no such claim. */
function driftsUp({ instrument: { assetClass, symbol }, profile }: Asset): boolean {
  if (assetClass !== 'stock' || symbol.endsWith('=F') || isOtherSymbol(symbol)) return false;
  return !profile || !(isCommodity(profile) || isOtherMarket(profile));
}

/**
 * How far under zero a SELL starts. A SELL of what drifts up is wrong more often than right, and the more so the longer
 * the call, so it needs a margin over a BUY that grows with the logarithm of the horizon.
 */
export function sellThreshold(format: keyof typeof THRESHOLDS, asset: Asset, rules: Rules): number {
  const [buyFrom, margin] = THRESHOLDS[format];
  if (isTextbook(rules) || !driftsUp(asset)) return rules[buyFrom];
  const days = Math.min(horizonOf(asset) ?? MARGIN_DAYS, MARGIN_DAYS);
  const growth = Math.log1p(days) / Math.log1p(MARGIN_DAYS);
  return roundTo(rules[buyFrom] * (1 + (rules[margin] / 100) * growth), 3);
}

/** The warning on a HOLD that would be a SELL but for the margin. */
export const SHORT_OF_A_SELL =
  'The evidence leans down, but too little for a SELL: stocks drift up, so a SELL needs more than a BUY.';
