import { modelNames, seatName } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import { hasVoted } from '../../../shared/debate/statement';
import { indexFacts, type Fact } from '../../../shared/dossier/dossier';
import { formatValue, listed } from '../../../shared/figures';
import type { Candle } from '../../../shared/market';
import type { Changes } from '../../../shared/watch/views';
import { restatement } from './splits';

/** Each with the least change that is worth a line, in its own unit. */
const COMPARED_FACTS: Record<string, number> = {
  'price.close': 0,
  'rsi.14': 3,
  'change.7d': 2,
  'change.30d': 3,
  'volume.ratio': 0.5,
  'volatility.30d': 5,
  'news.sentiment': 0.1,
};

const debatersOf = ({ terms }: Session): string => listed(modelNames(terms.seating)) || 'rule agents';

function votesOf({ rounds, jury, verdict }: Session): Map<string, string> {
  const specialists = rounds.flatMap(({ statements }) => statements.filter(hasVoted));
  const jurors = jury.filter((ballot) => ballot.status === 'voted');
  const seats = [...specialists, ...jurors].map(({ agent, vote }): [string, string] => [
    seatName(agent),
    vote,
  ]);
  return new Map(verdict ? [['Verdict', verdict.action], ...seats] : seats);
}

/**
 * `candles` are the later debate's, and show any split by which the earlier prices must be restated. Facts of another
 * timeframe have other labels, and are not compared.
 */
export function changesSince(earlier: Session, later: Session, candles: readonly Candle[]): Changes {
  const [factsBefore, factsNow] = [indexFacts(earlier.dossier.facts), indexFacts(later.dossier.facts)];
  const close = factsBefore.get('price.close')?.value;
  const factor = close ? restatement(candles, Date.parse(earlier.dossier.bars.lastClosedAt), close) : 1;
  const restated = (fact: Fact): Fact =>
    fact.scale === 'price' ? { ...fact, value: fact.value * factor } : fact;
  const facts = Object.entries(COMPARED_FACTS).flatMap(([id, least]) => {
    const [then, now] = [factsBefore.get(id), factsNow.get(id)];
    if (!then || !now || then.label !== now.label || Math.abs(now.value - then.value) < least) return [];
    return { id, label: now.label, before: formatValue(restated(then)), after: formatValue(now) };
  });
  const [regimeBefore, regimeNow] = [earlier.dossier.regime?.name, later.dossier.regime?.name];
  if (regimeBefore && regimeNow)
    facts.push({ id: 'regime', label: 'Regime', before: regimeBefore, after: regimeNow });

  const votesBefore = votesOf(earlier);
  const votes = [...votesOf(later)].map(([seat, after]) => ({
    seat,
    before: votesBefore.get(seat) ?? after,
    after,
  }));
  const differs = ({ before, after }: { before: string; after: string }): boolean => before !== after;
  return {
    since: {
      sessionId: earlier.id,
      at: earlier.asOf,
      ...(debatersOf(earlier) !== debatersOf(later) && { by: debatersOf(earlier) }),
    },
    facts: facts.filter(differs),
    votes: votes.filter(differs),
  };
}
