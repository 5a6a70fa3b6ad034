import type { Terms } from '../../../shared/debate/events';
import { capitalName } from '../../../shared/debate/verdict-wording';
import { formatNumber } from '../../../shared/figures';
import { roundTo } from '../../analysis/statistics';
import type { Finding } from './vetoes';

/** All in percent: of capital for the shares, of the price for the moves. */
export interface Exposure {
  wantedShare: number;
  heldShare: number;
  stopMove: number;
  varMove: number | null;
}

const percent = (points: number): string => `${formatNumber(points, 2)}%`;

/** Articles 3 and 5: the share of capital that may be held, which is never less than is held already. */
export function limitSize(
  { wantedShare, heldShare, stopMove, varMove }: Exposure,
  { rules, onSleeve }: Pick<Terms, 'rules' | 'onSleeve'>,
): { share: number; concentration: Finding; lossPerTrade: Finding } {
  const worstMove = Math.max(stopMove, varMove ?? 0);
  const affordable = (rules.lossPerTrade / worstMove) * 100;
  const capped = Math.min(wantedShare, rules.assetCap);
  const allowed = Math.min(capped, affordable);
  const share = Math.max(allowed, heldShare);

  const whole = capitalName(onSleeve);
  const full = heldShare >= rules.assetCap;
  const concentration: Finding = {
    result: full || capped < wantedShare ? 'reduced' : 'passed',
    detail: full
      ? `${percent(heldShare)} of ${whole} is held already and the cap is ${rules.assetCap}%, so nothing is added`
      : `${percent(share)} of ${whole}, against a cap of ${rules.assetCap}%`,
  };

  const atVar = varMove === null ? '' : ` and ${percent((share * varMove) / 100)} at VaR`;
  const losses = `${percent((share * stopMove) / 100)} of ${whole} is lost at the stop${atVar}; the limit is ${roundTo(rules.lossPerTrade, 2)}%`;
  const cut = roundTo(Math.max(capped, heldShare) - affordable, 9) > 0;
  const change =
    share === heldShare ? 'nothing is added' : `cut from ${percent(capped)} to ${percent(share)}`;
  return {
    share,
    concentration,
    lossPerTrade: cut
      ? { result: 'reduced', detail: `${change}: ${losses}` }
      : { result: 'passed', detail: losses },
  };
}
