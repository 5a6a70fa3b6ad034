import type { Kelly } from '../../../../shared/record/learned';
import { FEWEST_CALLS } from '../../../../shared/record/scorecard';
import { clamp, roundTo } from '../../../analysis/statistics';

const LARGEST_SIZE = 25;

/** The wins and losses of scored calls, after costs. */
export class Payoffs {
  private readonly wins = { count: 0, total: 0 };
  private readonly losses = { count: 0, total: 0 };

  add(netReturn: number): void {
    const side = netReturn > 0 ? this.wins : this.losses;
    side.count += 1;
    side.total += Math.abs(netReturn);
  }

  /** Half of the Kelly fraction, p - (1 - p) / b; null while it is too early. */
  halfKelly(): Kelly | null {
    const { wins, losses } = this;
    const count = wins.count + losses.count;
    if (count < FEWEST_CALLS) return null;
    const winRate = wins.count / count;
    const [meanWin, meanLoss] = [wins.total / (wins.count || 1), losses.total / (losses.count || 1)];
    const whole = wins.count === 0 ? 0 : winRate - ((1 - winRate) * meanLoss) / meanWin;
    return { count, winRate, meanWin, meanLoss, size: roundTo(clamp(whole * 50, 0, LARGEST_SIZE), 4) };
  }
}
