import { SIDES, type Ending, type Judgement, type Side } from '../../../shared/debate/bull-bear';
import type { Terms } from '../../../shared/debate/events';
import type { Round } from '../../../shared/debate/session';
import { citationsOf, passagesOf, type Spoken } from '../../../shared/debate/statement';
import { roundTo } from '../../analysis/statistics';
import { spokenBy, unheardIn } from '../transcript';

const gap = (a: number, b: number): number => roundTo(Math.abs(a - b), 9);

const citedBy = (statement: Spoken): string[] => passagesOf(statement).flatMap(citationsOf);

export function lastStatement(rounds: readonly Round[], side: Side): Spoken {
  const statement = spokenBy(rounds, side).at(-1);
  if (!statement) throw new Error(`The ${side} has not spoken.`);
  return statement;
}

/** Judges the last of the rounds from the statements' fields alone. */
export function judgeRound(
  rounds: readonly Round[],
  { rules, maxRounds }: Pick<Terms, 'rules' | 'maxRounds'>,
): Judgement {
  const [bull, bear] = [lastStatement(rounds, 'bull'), lastStatement(rounds, 'bear')];
  const confidenceGap = gap(bull.confidence, bear.confidence);
  const positionGap = gap(bull.position, Math.abs(bear.position));
  const bothConceded = SIDES.every((side) =>
    spokenBy(rounds, side).some(({ concessions }) => concessions.some(({ target }) => target !== null)),
  );
  const standsStill = (latest: Spoken): boolean => {
    const earlier = spokenBy(rounds.slice(0, -1), latest.agent);
    const previous = earlier.at(-1);
    const known = new Set(earlier.flatMap(citedBy));
    return (
      previous !== undefined &&
      gap(latest.confidence, previous.confidence) <= rules.stalemateConfidence &&
      gap(latest.position, previous.position) <= rules.stalematePosition &&
      citedBy(latest).every((id) => known.has(id))
    );
  };
  const endings: [Ending, boolean][] = [
    // More rounds would go to the other side unanswered, and silence is neither agreement nor a stalemate.
    ['unheard', unheardIn(rounds.at(-1)).length > 0],
    [
      'converged',
      confidenceGap < rules.convergedConfidence && positionGap <= rules.convergedPosition && bothConceded,
    ],
    ['stalemate', standsStill(bull) && standsStill(bear)],
    ['round-limit', rounds.length >= maxRounds],
  ];
  return {
    confidenceGap,
    positionGap,
    bothConceded,
    ending: endings.find(([, holds]) => holds)?.[0] ?? null,
  };
}
