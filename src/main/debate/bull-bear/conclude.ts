import { opponentOf, SIDES, type Briefs, type Side, type Synthesis } from '../../../shared/debate/bull-bear';
import type { SessionEvent } from '../../../shared/debate/events';
import type { Round, Session } from '../../../shared/debate/session';
import type { Action } from '../../../shared/debate/statement';
import type { SummaryLine } from '../../../shared/debate/verdict';
import type { Rules } from '../../../shared/settings/rules';
import { mean, roundTo } from '../../analysis/statistics';
import { applyConstitution, headlineOf, uncheckedWarnings } from '../constitution/constitution';
import { failedFor } from '../failed-statement';
import { sellThreshold, SHORT_OF_A_SELL } from '../lean/drift';
import { oddsOf } from '../odds/odds';
import { switchWarnings } from '../switches';
import { distinctPoints, standingWarnings, leadingPoint, summaryLine } from '../transcript';
import { lastStatement } from './judge';

interface Weighing extends Pick<Synthesis, 'weights' | 'evidence' | 'positions'> {
  consensus: number;
  confidence: number;
  action: Action;
  winner: Side | null;
}

function evidenceOf(rounds: readonly Round[], side: Side): number {
  const scores = distinctPoints(rounds, side).map(({ score }) => score);
  return scores.length > 0 ? mean(scores) : 0;
}

/** Weighs the two sides' final positions by their final confidences. */
export function weighSides(
  rounds: readonly Round[],
  rules: Rules,
  sellFrom = rules.actionConsensus,
): Weighing {
  const [bull, bear] = [lastStatement(rounds, 'bull'), lastStatement(rounds, 'bear')];
  const total = bull.confidence + bear.confidence;
  const weight = total > 0 ? bull.confidence / total : 0.5;
  const [bullEvidence, bearEvidence] = [evidenceOf(rounds, 'bull'), evidenceOf(rounds, 'bear')];
  const consensus = roundTo(bull.position * weight - Math.abs(bear.position) * (1 - weight), 6);
  const winner = consensus >= rules.actionConsensus ? 'bull' : consensus <= -sellFrom ? 'bear' : null;
  return {
    weights: { bull: roundTo(weight, 6), bear: roundTo(1 - weight, 6) },
    evidence: { bull: roundTo(bullEvidence, 6), bear: roundTo(bearEvidence, 6) },
    positions: { bull: bull.position, bear: bear.position },
    consensus,
    confidence: roundTo(bullEvidence * weight + bearEvidence * (1 - weight), 6),
    action: winner === null ? 'HOLD' : winner === 'bull' ? 'BUY' : 'SELL',
    winner,
  };
}

const VOTES_TO_OVERRULE = 2;

/** Quotes the debate instead of retelling it, so that every figure in it keeps its mark. */
function summarise(rounds: readonly Round[]): SummaryLine[] {
  return SIDES.flatMap((side) => {
    // A wrong figure disqualifies a point.
    const points = distinctPoints(rounds, side).filter(({ check }) => check !== 'contradicted');
    const point = leadingPoint(points);
    return point ? [summaryLine(`The ${side}'s best point`, point)] : [];
  });
}

/** The verdict, or a failure when jurors who could not be heard might have changed it. */
export function conclude(session: Session, briefs: Briefs): SessionEvent {
  const { rounds, jury, dossier, terms } = session;
  const sellFrom = sellThreshold('bull-bear', dossier, terms.rules);
  const {
    action: proposed,
    winner,
    consensus,
    confidence,
    ...weighed
  } = weighSides(rounds, terms.rules, sellFrom);
  const failed = jury.filter((ballot) => ballot.status === 'failed');
  const against = jury.filter(
    (ballot) => ballot.status === 'voted' && winner && ballot.vote === opponentOf(winner),
  );
  const overruled = against.length >= VOTES_TO_OVERRULE;
  if (winner && failed[0] && !overruled && against.length + failed.length >= VOTES_TO_OVERRULE) {
    return failedFor(failed[0]);
  }

  const sureness = winner && {
    has: lastStatement(rounds, winner).confidence,
    needs: briefs[winner].convictionBar,
  };
  const halved = sureness !== null && sureness.has < sureness.needs;
  const decision = applyConstitution(
    {
      action: overruled ? 'HOLD' : proposed,
      size: Math.abs(consensus) * (halved ? 0.5 : 1),
      sellStrength: -consensus - (sellFrom - terms.rules.actionConsensus),
      winningPoints: winner ? distinctPoints(rounds, winner) : [],
    },
    dossier,
    terms,
  );
  const warnings = [
    ...switchWarnings(terms),
    ...uncheckedWarnings(decision),
    halved &&
      decision.plan !== null &&
      `The size is halved: the ${winner}'s conviction of ${sureness.has.toFixed(2)} is under its bar of ${sureness.needs.toFixed(2)}.`,
    winner === null && consensus <= -terms.rules.actionConsensus && SHORT_OF_A_SELL,
    ...standingWarnings(rounds),
    failed.length > 0 && 'Not every juror could be heard; their votes could not have changed the verdict.',
    ...(dossier.cautions ?? []).map(({ text }) => text),
  ].filter((warning) => warning !== false);

  return {
    type: 'verdict',
    verdict: {
      ...decision,
      odds: oddsOf(decision, dossier, terms),
      ...(overruled && {
        headline: headlineOf(
          proposed,
          dossier,
          terms,
          `overruled: ${against.length} of 3 jurors voted for the other side`,
        ),
      }),
      proposed,
      consensus,
      confidence,
      horizonDays: terms.horizonDays,
      summary: summarise(rounds),
      warnings,
      synthesis: { ...weighed, halved, overruled },
    },
  };
}
