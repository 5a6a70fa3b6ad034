import { startOfDay } from '../../../shared/time';
import { sum } from '../statistics';

export interface Contract {
  side: 'call' | 'put';
  strike: number;
  /** Of the last day on which it traded, however long ago. */
  volume: number;
  tradedAt: number;
}

export interface OptionFlow {
  /** The date of the session, at 00:00 UTC. */
  day: number;
  /** Those that traded that day, busiest first. */
  contracts: Contract[];
  calls: number;
  puts: number;
  /** With more than the given multiple of the mean volume. */
  unusual: Contract[];
}

/** The last session's trading in one expiry; null if nothing has traded. */
export function optionFlow(chain: readonly Contract[], unusualMultiple: number): OptionFlow | null {
  const traded = chain.filter(({ volume }) => volume > 0);
  if (traded.length === 0) return null;
  const day = startOfDay(Math.max(...traded.map(({ tradedAt }) => tradedAt)));
  const contracts = traded.filter(({ tradedAt }) => tradedAt >= day).sort((a, b) => b.volume - a.volume);
  const volumeOf = (side: Contract['side']): number =>
    sum(contracts.map((contract) => (contract.side === side ? contract.volume : 0)));
  const [calls, puts] = [volumeOf('call'), volumeOf('put')];
  const limit = ((calls + puts) / contracts.length) * unusualMultiple;
  return { day, contracts, calls, puts, unusual: contracts.filter(({ volume }) => volume > limit) };
}
