import type { Objection, Trade } from '../../../shared/debate/challenge';
import { isTextbook, type Rules } from '../../../shared/settings/rules';
import type { Session } from '../../../shared/debate/session';
import type { Action, Point } from '../../../shared/debate/statement';
import { SPECIALISTS } from '../../../shared/debate/war-room';
import { sum } from '../../analysis/statistics';
import type { PointDraft } from '../draft';
import { isOnVolatility } from '../lean/volatility';
import { leadingNames } from '../transcript';
import { evidenceIn } from '../war-room/evidence';
import { isFaint } from '../war-room/rule-specialist';
import type { Reading } from '../war-room/specialists/specialist';

export const MOST_OBJECTIONS = 4;

export interface CaseDraft extends Pick<Objection, 'urges'> {
  thesis: string;
  points: PointDraft[];
}

/** Null against a HOLD, which can be attacked from either side. */
export const oppositeOf = (action: Action): Trade | null =>
  (({ BUY: 'SELL', SELL: 'BUY', HOLD: null }) as const)[action];

/** How hard an objection pushes a rule agent. A model's counts as a plain reading, and an unverified one as nothing. */
export function forceOf(point: Point, rules: Rules): number {
  if (point.check !== 'verified' || (!isTextbook(rules) && isOnVolatility(point))) return 0;
  return Math.abs(point.contribution ?? rules.plainReading);
}

/** All that leans each way in the dossier, strongest first, whether or not a seat reads it. */
export function leaningEvidence({ format, dossier, terms }: Session): Record<Trade, Reading[]> {
  const { readings, signals } = evidenceIn(dossier, terms.rules, format === 'war-room' ? SPECIALISTS : []);
  const all = [...readings, ...signals]
    .filter((reading) => !isFaint(reading, terms.rules))
    .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
  return {
    BUY: all.filter(({ contribution }) => contribution > 0),
    SELL: all.filter(({ contribution }) => contribution < 0),
  };
}

/** Against a HOLD it takes the side with more evidence. */
export function objectByRules(session: Session, against: Action): CaseDraft {
  const evidence = leaningEvidence(session);
  const weigh = (trade: Trade): number =>
    sum(evidence[trade].map(({ contribution }) => Math.abs(contribution)));
  const urges = oppositeOf(against) ?? (weigh('BUY') > weigh('SELL') ? 'BUY' : 'SELL');
  const best = evidence[urges].slice(0, MOST_OBJECTIONS);
  const names = leadingNames(best);
  const thesis =
    best.length === 0
      ? `I have no case against ${against}: nothing that the rules read in the dossier points ${{ BUY: 'down', SELL: 'up', HOLD: 'either way' }[against]}.`
      : against === 'HOLD'
        ? `Waiting has a price too. The best case is to ${urges.toLowerCase()}, on ${names}.`
        : `The best case against ${against} rests on ${names}.`;
  return {
    urges,
    thesis,
    points: best.map(({ claim, why, contribution }) => ({ ...claim, why, contribution })),
  };
}
