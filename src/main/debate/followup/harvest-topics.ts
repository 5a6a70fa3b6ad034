import { NOT_A_VOTE } from '../../../shared/debate/challenge';
import { formatDecimal } from '../../../shared/figures';
import { SUPERVISOR } from '../../../shared/harvest/seats';
import { standingOn, type HarvestSession } from '../../../shared/harvest/session';
import { isVote, sells, type PositionStatement } from '../../../shared/harvest/statement';
import { describeRuling } from '../../../shared/harvest/wording';
import { formatMoney } from '../../../shared/money';
import { checkerOf, type Candidate } from '../harvest/seats/seat';
import { systemPrompt } from '../harvest/prompts';
import { candidatesOf } from '../harvest/seats';
import { pooledPoints, silentSpeaker, type FollowUpTopic, type Speaker } from './topic';

const NO_PLAN = 'The debate ended with no plan.';

function speakerOf(said: PositionStatement): Speaker {
  if (!isVote(said)) return silentSpeaker(said);
  const { agent, model, vote, confidence, points, replies } = said;
  return {
    seat: agent,
    model,
    course: sells(said) ? 'HARVEST' : 'KEEP',
    view: [`${vote}, with conviction ${confidence} out of 100.`, ...replies],
    points: points.map((passage) => ({ passage, push: passage.lean ?? (sells(said) ? 1 : -1) })),
    wrongIf: [],
  };
}

/** Null too where the devil's advocate has a voting seat, and is asked there. */
function devilOn({ challenge }: HarvestSession, symbol: string, voters: readonly Speaker[]): Speaker | null {
  const objection = challenge?.objections.find((said) => said.symbol === symbol);
  if (!objection || voters.some(({ seat }) => seat === objection.agent)) return null;
  const devil = speakerOf(objection);
  return devil.course
    ? { ...devil, view: [`Argued for ${devil.course}. ${NOT_A_VOTE}`], wrongIf: [NOT_A_VOTE] }
    : devil;
}

function saleOf({ outcome, book }: HarvestSession, { symbol, quantity }: Candidate['position']): string[] {
  const part = outcome?.plan.parts.find((entry) => entry.symbol === symbol);
  if (!part) return [NO_PLAN];
  if (Number(part.quantity) === 0) return ['The plan sells none of it.'];
  return [
    `The plan sells ${formatDecimal(part.quantity)} of ${formatDecimal(quantity)}. On top of the sales before it, that saves ${formatMoney(part.taxSaved, book.currency)} of tax this year. ${part.why}`,
    ...(part.buyBackFrom ? [`It may be bought back from ${part.buyBackFrom}.`] : []),
  ];
}

function topicOf(session: HarvestSession, { position, facts: { dossier } }: Candidate): FollowUpTopic {
  const { symbol } = position;
  const plan = session.outcome?.plan;
  const ruling = session.outcome?.rulings.find((entry) => entry.symbol === symbol);
  const outcome =
    ruling && plan ? [`The decision is ${ruling.decision}. ${describeRuling(ruling, plan)}`] : [NO_PLAN];
  const speakers = standingOn(symbol, session.rounds).map(speakerOf);
  const presiding: Speaker = {
    seat: SUPERVISOR,
    model: null,
    course: ruling ? (ruling.decision === 'KEEP' ? 'KEEP' : 'HARVEST') : null,
    view: outcome,
    points: pooledPoints(speakers),
    wrongIf: ruling
      ? [ruling.barred ?? 'The side with more weight decides, and a tie keeps.', ...outcome]
      : [],
  };
  return {
    symbol,
    position: symbol,
    facts: dossier.facts,
    missing: dossier.missing,
    messages: dossier.messages,
    check: checkerOf(dossier),
    courses: ['HARVEST', 'KEEP'],
    presiding,
    speakers,
    devil: devilOn(session, symbol, speakers),
    outcome,
    stop: null,
    odds: null,
    size: saleOf(session, position),
    warnings: [...position.notes, ...session.book.warnings],
    system: systemPrompt(session),
  };
}

/** One for each position, because a figure is checked against its own position's facts alone. */
export function harvestTopics(session: HarvestSession): FollowUpTopic[] {
  return candidatesOf(session).map((candidate) => topicOf(session, candidate));
}
