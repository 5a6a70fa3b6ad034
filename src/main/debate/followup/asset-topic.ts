import { describeJudgement, JURORS, type Ballot } from '../../../shared/debate/bull-bear';
import { NOT_A_VOTE, describeCase } from '../../../shared/debate/challenge';
import { describeConviction } from '../../../shared/debate/confidence-wording';
import { describeOutlook } from '../../../shared/debate/odds-cells';
import { describeOdds } from '../../../shared/debate/odds-wording';
import { withLookups } from '../../../shared/debate/research';
import type { Session } from '../../../shared/debate/session';
import { hasSpoken, hasVoted, isSilent, type Spoken, type Voted } from '../../../shared/debate/statement';
import type { Article, Verdict } from '../../../shared/debate/verdict';
import { layOutVerdict } from '../../../shared/debate/verdict-layout';
import { ARTICLE_RESULTS, capitalName, describeStep } from '../../../shared/debate/verdict-wording';
import { CHAIR, describeTally } from '../../../shared/debate/war-room';
import { formatNumber, formatPrice, signed } from '../../../shared/figures';
import type { Line } from '../../../shared/followup/follow-up';
import { DEVIL } from '../../../shared/harvest/seats';
import { roleAt } from '../../../shared/roles/roster';
import { createChecker } from '../../dossier/check/check-text';
import { jurorPrompts } from '../bull-bear/prompts';
import { distinctPoints } from '../transcript';
import { factIdsFor, systemPrompt } from '../war-room/prompts';
import { COURSE_SIGNS, pooledPoints, silentSpeaker, type FollowUpTopic, type Speaker } from './topic';

type SeatStance = Pick<Speaker, 'course' | 'view' | 'points' | 'wrongIf'>;

function sideStand(session: Session, last: Spoken): SeatStance {
  const { agent, position, confidence, thesis, confidenceReason, wrongIf } = last;
  const sign = agent === 'bear' || position < 0 ? -1 : 1;
  const course = position === 0 ? 'HOLD' : sign > 0 ? 'BUY' : 'SELL';
  const conceded = session.rounds
    .flatMap(({ statements }) => statements.filter(hasSpoken))
    .flatMap((said) => (said.agent === agent ? said.concessions : []));
  return {
    course,
    view: [
      `${course}, with ${describeConviction(confidence)} and a bet of ${Math.abs(position)} out of 100.`,
      thesis,
      confidenceReason,
    ],
    points: [
      ...distinctPoints(session.rounds, agent).map((passage) => ({ passage, push: sign })),
      ...conceded.map((passage) => ({ passage, push: -sign })),
    ],
    wrongIf: [wrongIf],
  };
}

function voterStand(session: Session, { agent, vote, confidence }: Voted): SeatStance {
  const votes = session.rounds
    .flatMap(({ statements }) => statements.filter(hasVoted))
    .filter((said) => said.agent === agent);
  // A later "my vote stands" gives no reason, so the reason is that of the round which set the vote.
  const deciding = votes.findLast((said, index) => said.vote !== votes[index - 1]?.vote);
  const mover = session.rounds
    .flatMap(({ statements }) => statements.flatMap(({ points }) => points))
    .find(({ id }) => id === deciding?.movedBy);
  const points = votes.flatMap((said) =>
    said.points
      .filter(({ repeats }) => repeats === null)
      .map((passage) => ({ passage, push: passage.contribution ?? COURSE_SIGNS[said.vote] })),
  );
  return {
    course: vote,
    view: [
      `${vote}, with ${describeConviction(confidence)}.`,
      ...(deciding ? [deciding.thesis] : []),
      ...(mover ? ['The point that moved it:', mover] : []),
    ],
    points,
    wrongIf: [],
  };
}

function jurorOf(ballot: Ballot): Speaker {
  if (ballot.status === 'failed') return silentSpeaker(ballot);
  const { agent, model, vote, reason } = ballot;
  const course = ({ bull: 'BUY', bear: 'SELL', neither: 'HOLD' } as const)[vote];
  return {
    seat: agent,
    model,
    course,
    view: [vote === 'neither' ? 'Voted for neither side.' : `Voted for the ${vote}.`],
    points: [{ passage: reason, push: COURSE_SIGNS[course] }],
    wrongIf: [],
  };
}

/** Every seat that appears in the log, in the log's order. */
function assetSpeakers(session: Session): Speaker[] {
  const statements = session.rounds.flatMap((round) => round.statements);
  const seated = [...Map.groupBy(statements, ({ agent }) => agent)].flatMap(([seat, own]): Speaker[] => {
    const last = own.findLast(({ status }) => status === 'spoke') ?? own.at(-1);
    const field = factIdsFor(session, seat);
    const goal = roleAt(seat, session.terms.roster)?.goal;
    const role = goal === undefined ? {} : { role: { goal, system: systemPrompt(session, seat) } };
    if (!last || isSilent(last)) return last ? [{ ...silentSpeaker(last, field), ...role }] : [];
    const stand = hasVoted(last) ? voterStand(session, last) : sideStand(session, last);
    return [{ seat, model: last.model, field, ...stand, ...role }];
  });
  return [...seated, ...session.jury.map(jurorOf)];
}

function assetDevil({ challenge }: Session): Speaker | null {
  if (!challenge) return null;
  if (challenge.status === 'failed') return silentSpeaker({ ...challenge, agent: DEVIL });
  const { model, urges, thesis, points } = challenge;
  return {
    seat: DEVIL,
    model,
    course: urges,
    view: [`Argued ${describeCase(challenge)}. ${NOT_A_VOTE}`, thesis],
    points: points.map((passage) => ({ passage, push: COURSE_SIGNS[urges] })),
    wrongIf: [NOT_A_VOTE],
  };
}

const JUDGE = 'judge';

const NO_VERDICT = 'The debate ended with no verdict.';

const describeArticle = ({ name, result, detail }: Article): string =>
  `${name}, ${ARTICLE_RESULTS[result]}: ${detail}.`;

const articlesThat = ({ ruling }: Verdict, ...results: Article['result'][]): string[] =>
  ruling.articles.filter(({ result }) => results.includes(result)).map(describeArticle);

function outcomeOf({ verdict, rounds }: Session): string[] {
  if (!verdict) return [NO_VERDICT];
  const judgement = rounds.at(-1)?.judgement;
  return [
    `The verdict is ${verdict.headline}.`,
    ...(verdict.panel ? [describeTally(verdict.panel.final)] : []),
    ...(judgement ? [describeJudgement(judgement)] : []),
  ];
}

function stopOf(verdict: Verdict | null): string[] {
  if (!verdict) return [NO_VERDICT];
  const { plan, holderStop, headline, ruling } = verdict;
  if (holderStop)
    return [`It opens no trade. The stop for any holding that is kept is ${formatPrice(holderStop.price)}.`];
  if (!plan) return [`The verdict has no stop and no target. It is ${headline}.`];
  const [entry, stop, target] = [plan.entry, plan.stop, plan.target].map(formatPrice);
  return [
    `From ${entry}, the stop is ${stop} and the target is ${target}. Code sets both, not an agent.`,
    ...ruling.articles.filter(({ name }) => /way out/i.test(name)).map(describeArticle),
  ];
}

function oddsOf({ verdict, dossier }: Session): string[] {
  if (!verdict) return [NO_VERDICT];
  const odds = describeOdds(verdict, dossier);
  return odds.length > 0 ? odds : ['This session was held before verdicts had odds.'];
}

function sizeOf(verdict: Verdict | null): string[] {
  if (!verdict) return [NO_VERDICT];
  const { title, lines } = describeStep(verdict);
  return [`${title}.`, ...lines, ...articlesThat(verdict, 'reduced', 'vetoed')];
}

/** The same step in shares of capital and of the holding, which the dossier gives a model too. */
function sizeForModels(verdict: Verdict | null): string[] {
  if (!verdict) return [NO_VERDICT];
  const { action, shareOfCapital, sellShare } = verdict;
  const share = `${formatNumber(Math.abs(shareOfCapital ?? 0), 2)}% of ${capitalName(verdict.onSleeve)}`;
  return [
    ...(action === 'HOLD' ? ['Nothing is bought or sold.'] : []),
    ...(action === 'BUY' && shareOfCapital !== null
      ? [`The position to hold, with any held already, is ${share}.`]
      : []),
    ...(action === 'SELL' ? [`Of any holding, ${Math.round((sellShare ?? 1) * 100)}% is sold.`] : []),
    ...((shareOfCapital ?? 0) < 0 ? [`A short of ${share} is opened.`] : []),
    ...articlesThat(verdict, 'reduced', 'vetoed'),
  ];
}

function marginOf({ verdict, terms }: Session): Line[] {
  if (!verdict) return [];
  const score = verdict.panel?.final.score;
  return [
    score === undefined
      ? `The consensus is ${signed(formatNumber(verdict.consensus, 1))}: the bull's bet less the bear's, each weighted by its evidence. It moves when their bets or their evidence do.`
      : `The weighted score is ${signed(formatNumber(score, 3))}. It is BUY from +${terms.rules.actionScore}, SELL from -${verdict.panel?.final.sellFrom ?? terms.rules.actionScore}, and HOLD in between.`,
    ...articlesThat(verdict, 'vetoed'),
  ];
}

/** All that a model is told of the verdict, and that the user can read on its card. */
function verdictSentences(session: Session): string[] {
  const { verdict } = session;
  if (!verdict) return [];
  const { plan, parts } = layOutVerdict(verdict, session);
  return [
    ...outcomeOf(session),
    ...stopOf(verdict),
    ...sizeOf(verdict),
    ...sizeForModels(verdict),
    describeOutlook(verdict),
    ...plan.flatMap(({ distance, note }) => [distance ?? '', note ?? '']),
    ...parts.flatMap(({ sentences, asides }) => [...sentences, ...asides]),
  ];
}

export function assetTopic(session: Session): FollowUpTopic {
  const { dossier, verdict, format } = session;
  const speakers = assetSpeakers(session);
  const outcome = outcomeOf(session);
  const isWarRoom = format === 'war-room';
  const presiding: Speaker = {
    seat: isWarRoom ? CHAIR : JUDGE,
    model: null,
    course: verdict?.action ?? null,
    view: [...outcome, ...(verdict ? articlesThat(verdict, 'vetoed') : [])],
    points: pooledPoints(speakers.filter(({ seat }) => !session.jury.some(({ agent }) => agent === seat))),
    wrongIf: marginOf(session),
  };
  const system = isWarRoom ? systemPrompt(session) : jurorPrompts(session, JURORS[0])[0].system;
  const sentences = verdictSentences(session);
  return {
    symbol: dossier.symbol,
    position: null,
    facts: dossier.facts,
    missing: dossier.missing,
    messages: dossier.messages,
    check: createChecker(dossier, { sentences }),
    courses: ['BUY', 'HOLD', 'SELL'],
    presiding,
    speakers,
    devil: assetDevil(session),
    outcome,
    stop: stopOf(verdict),
    odds: oddsOf(session),
    size: sizeOf(verdict),
    sizeForModels: sizeForModels(verdict),
    warnings: verdict ? [...verdict.warnings, ...articlesThat(verdict, 'vetoed', 'unchecked')] : [],
    system,
    asset: { session, checkWith: (lookups) => createChecker(withLookups(dossier, lookups), { sentences }) },
  };
}
