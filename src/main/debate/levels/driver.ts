import type { LevelBasis } from '../../../shared/debate/levels';
import type { Session } from '../../../shared/debate/session';
import { VOTE_SIGNS } from '../../../shared/debate/statement';
import { SPECIALISTS } from '../../../shared/debate/war-room';
import { signalsIn } from '../bull-bear/signals';
import { readingsOf } from '../war-room/rule-specialist';

type Driver = Extract<LevelBasis, { kind: 'rules' }>['reading'];

/** How hard each reading of the seats that voted pushes toward BUY, by its name. */
function pushesIn({ dossier, terms: { rules }, verdict }: Session): Map<string, number> {
  if (!verdict?.panel) {
    // A supposed bar has no volume, so those signals end whatever its close is.
    const signals = signalsIn(dossier, rules).filter(({ family }) => family !== 'volume');
    return new Map(signals.map(({ name, side, strength }) => [name, side === 'bull' ? strength : -strength]));
  }
  const { votes } = verdict.panel.opening;
  const readings = SPECIALISTS.filter((seat) => votes.some(({ agent }) => agent === seat)).flatMap((seat) =>
    readingsOf(seat, dossier, rules),
  );
  return new Map(readings.map(({ name, contribution }) => [name, contribution]));
}

/** Of two debates on either side of a level, the reading that comes or goes and pushes hardest the way that the call turns. */
export function driverBetween(before: Session, after: Session): Driver {
  if (!before.verdict || !after.verdict) return null;
  // It is 0 when the debate came out the same, and a veto or the jury made the difference.
  const way = Math.sign(VOTE_SIGNS[after.verdict.proposed] - VOTE_SIGNS[before.verdict.proposed]);
  const [then, now] = [pushesIn(before), pushesIn(after)];
  const changes = [
    ...[...now].flatMap(([name, push]) => (then.has(name) ? [] : { name, change: 'appears' as const, push })),
    ...[...then].flatMap(([name, push]) =>
      now.has(name) ? [] : { name, change: 'ends' as const, push: -push },
    ),
  ];
  const [strongest] = changes.filter(({ push }) => push * way > 0).sort((a, b) => way * (b.push - a.push));
  return strongest ? { name: strongest.name, change: strongest.change } : null;
}
