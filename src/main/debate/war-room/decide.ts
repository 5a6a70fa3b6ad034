import { listed } from '../../../shared/figures';
import { roleAt } from '../../../shared/roles/roster';
import type { Session } from '../../../shared/debate/session';
import { standingAfter } from '../../../shared/debate/standing';
import type { CheckedText } from '../../../shared/debate/statement';
import type { SummaryLine, Verdict } from '../../../shared/debate/verdict';
import { describeCoverage, type PanelVote, type Tally } from '../../../shared/debate/war-room';
import { seatName } from '../../../shared/debate/seats';
import { roundTo } from '../../analysis/statistics';
import { applyConstitution, uncheckedWarnings } from '../constitution/constitution';
import { SHORT_OF_A_SELL } from '../lean/drift';
import { oddsOf } from '../odds/odds';
import { distinctPoints, standingWarnings, votesIn } from '../transcript';
import { switchWarnings } from '../switches';
import { asCounted } from './counted-once';
import { winningConfidence } from './tally';

function panelVote(session: Session, final: Tally): PanelVote {
  const opening = session.rounds[0]?.tally ?? final;
  const changes = session.rounds.flatMap(({ number, tally }) =>
    votesIn(session, number + 1).flatMap(({ agent, vote, movedBy }) => {
      const from = tally?.votes.find((earlier) => earlier.agent === agent)?.vote ?? vote;
      const counted =
        session.rounds[number]?.tally?.votes.find((later) => later.agent === agent)?.vote ?? vote;
      return from === vote || counted !== vote ? [] : [{ agent, from, to: vote, movedBy }];
    }),
  );
  return { opening, final, changes };
}

function panelWarnings(session: Session, tally: Tally): string[] {
  const failed = standingAfter(session, session.rounds.length).filter(({ status }) => status === 'failed');
  const unread = votesIn(session, 1).flatMap(({ agent, model }) =>
    model === null && roleAt(agent, session.terms.roster) ? seatName(agent) : [],
  );
  const [backer, otherBacker] = tally.votes.filter(({ vote }) => vote === tally.action);
  return [
    tally.thin && `The vote is thin: only ${describeCoverage(tally)}.`,
    failed.length > 0 &&
      `Left out because the model call failed: ${failed.map(({ agent }) => seatName(agent)).join(', ')}.`,
    ...standingWarnings(session.rounds),
    ...asCounted(session, session.rounds.length).warnings,
    tally.action === 'HOLD' && tally.score <= -session.terms.rules.actionScore && SHORT_OF_A_SELL,
    backer !== undefined &&
      !otherBacker &&
      tally.action !== 'HOLD' &&
      `${seatName(backer.agent)} is the only seat that voted ${tally.action}.`,
    unread.length > 0 &&
      `A rule agent cannot read a role's goal, so ${listed(unread)} voted on the built-in signals and any leaning.`,
    !backer && 'Nobody voted HOLD: the votes are too weak or cancel out.',
  ].filter((warning) => warning !== false);
}

/** The verdict without its summary. The chair is shown the verdict, and writes the summary afterwards. */
export function decide(session: Session, tally: Tally): Verdict {
  const { dossier, terms } = session;
  const cautions = [dossier, ...Object.values(dossier.desks)].flatMap((part) => part.cautions ?? []);
  const consensus = roundTo(tally.score * 100, 6);
  const margin = tally.sellFrom === undefined ? 0 : tally.sellFrom - terms.rules.actionScore;
  const winners = tally.votes.filter(({ vote }) => vote === tally.action);
  const decision = applyConstitution(
    {
      action: tally.action,
      size: Math.abs(consensus) * (cautions.some(({ halvesSize }) => halvesSize) ? 0.5 : 1),
      sellStrength: -consensus - margin * 100,
      winningPoints: winners.flatMap(({ agent }) => distinctPoints(session.rounds, agent)),
    },
    dossier,
    terms,
  );
  return {
    ...decision,
    odds: oddsOf(decision, dossier, terms),
    proposed: tally.action,
    consensus,
    confidence: winningConfidence(tally),
    horizonDays: terms.horizonDays,
    summary: [],
    warnings: [
      ...switchWarnings(terms),
      ...uncheckedWarnings(decision),
      ...panelWarnings(session, tally),
      ...cautions.map(({ text }) => text),
    ],
    panel: panelVote(session, tally),
  };
}

export function summaryLines(summary: CheckedText, dissent: CheckedText | null): SummaryLine[] {
  return [
    { title: "The chair's summary", ...summary },
    ...(dissent ? [{ title: 'The strongest dissent', ...dissent }] : []),
  ];
}
