import { DEVIL, agentName } from '../../../shared/harvest/seats';
import {
  sells,
  type KeyPoint,
  type PositionStatement,
  type Reply,
  type Vote,
} from '../../../shared/harvest/statement';
import type { HarvestDecision } from '../../../shared/portfolio/harvest-book';
import { roundTo, sum } from '../../analysis/statistics';
import { checkerOf, strongestFirst, type Candidate, type Reading } from './seats/seat';
import { seatOf } from './seats';

/** What a model's point is worth at full confidence, beside a rule agent's readings. */
const MODEL_POINT = 0.5;

const NO_RULE = 'This role has no rule that applies here, so only a model can speak for it.';

/** What a seat has heard of one position. */
export interface Heard {
  /** Its own earlier votes, oldest first. */
  own: Vote[];
  /** The others' latest votes. */
  others: Vote[];
  /** `others` is the devil's advocate alone, whose points may be the seat's own readings. */
  isChallenge?: boolean;
}

interface Challenge {
  from: Vote;
  point: KeyPoint;
  lean: number;
}

/** A point with a wrong or an unsupported figure moves nobody. */
function challengesOf(from: Vote): Challenge[] {
  const side = sells(from) ? 1 : -1;
  return from.points
    .filter(({ check }) => check === 'verified' || check === 'no-figure')
    .map((point) => {
      const evidence = point.check === 'verified' ? 1 : 0.5;
      return { from, point, lean: point.lean ?? (side * MODEL_POINT * evidence * from.confidence) / 100 };
    })
    .filter(({ lean }) => lean * side > 0);
}

const confidenceAt = (total: number): number => Math.round(50 + 45 * Math.min(1, Math.abs(total)));

function voteAt(total: number, { rules }: Candidate): HarvestDecision {
  return total >= rules.harvestPriority ? 'PRIORITY_HARVEST' : total > 0 ? 'HARVEST' : 'KEEP';
}

/** Answers the strongest opposing point that it has not yet answered, and takes a share of it in. */
function answer(
  candidate: Candidate,
  readings: Reading[],
  total: number,
  { own, others, isChallenge }: Heard,
): Reply | null {
  const isSelling = total > 0;
  const answered = new Set(own.flatMap(({ replies }) => replies.map(({ answers }) => answers)));
  const [challenge] = others
    .filter((other) => sells(other) !== isSelling)
    .flatMap(challengesOf)
    .filter(({ point }) => !answered.has(point.text))
    .filter(({ point }) => !isChallenge || !readings.some(({ text }) => text === point.text))
    .sort((a, b) => Math.abs(b.lean) - Math.abs(a.lean));
  if (!challenge) {
    if (!isChallenge) return null;
    const text = others.some((other) => sells(other) === isSelling)
      ? 'That is my side already.'
      : 'I find no sound point there that I had not weighed, so I stay where I am.';
    return { ...checkerOf(candidate.facts.dossier)({ text }), to: DEVIL };
  }

  const { from, point } = challenge;
  const share = roundTo(challenge.lean * candidate.rules.harvestPersuasion, 4);
  const wouldMove = roundTo(total + share, 4) > 0 !== isSelling;
  // It gives way once, and only to a surer speaker, so that two seats never just swap sides.
  const mayMove = own.every((vote) => sells(vote) === isSelling) && from.confidence > confidenceAt(total);
  const ground = readings.find(({ lean }) => lean > 0 === isSelling);
  const [theirs, mine] = [
    point.topic ?? `the ${agentName(from.agent).toLowerCase()}'s point`,
    ground?.topic ?? 'what I have heard',
  ];
  const text = !wouldMove
    ? `I grant ${theirs}, but it counts for less than ${mine}.`
    : mayMove
      ? `You persuade me: ${theirs} outweighs ${mine}. I now vote to ${isSelling ? 'keep' : 'harvest'}.`
      : `It is close between ${theirs} and ${mine}, and I stay where I am.`;
  return {
    ...checkerOf(candidate.facts.dossier)({ text, facts: [...point.facts, ...(ground?.facts ?? [])] }),
    to: from.agent,
    answers: point.text,
    lean: wouldMove && !mayMove ? 0 : share,
  };
}

/** A rule agent's vote, as sure as `total` is large, with its readings as checked points. */
export function castVote(
  { facts }: Candidate,
  vote: HarvestDecision,
  total: number,
  readings: readonly Reading[],
): Pick<Vote, 'status' | 'vote' | 'confidence' | 'points'> {
  const check = checkerOf(facts.dossier);
  const points = readings.map(({ lean, topic, ...claim }) => ({
    ...check(claim),
    lean: roundTo(lean, 4),
    topic,
  }));
  return { status: 'spoke', vote, confidence: confidenceAt(total), points };
}

/** The vote is the sign of a sum: the seat's own readings, and what it has taken in from the others. */
export function voteByRules(agent: string, candidate: Candidate, heard: Heard): PositionStatement {
  const speaker = { agent, model: null, symbol: candidate.position.symbol };
  const readings = strongestFirst(seatOf(agent, candidate.setup), candidate);
  if (readings.length === 0) return { ...speaker, status: 'abstained', reason: NO_RULE, fault: null };

  const takenIn = heard.own.flatMap(({ replies }) => replies);
  const before = roundTo(sum([...readings, ...takenIn].map(({ lean = 0 }) => lean)), 4);
  const reply = answer(candidate, readings, before, heard);
  const total = roundTo(before + (reply?.lean ?? 0), 4);
  const cast = castVote(candidate, voteAt(total, candidate), total, readings);
  return { ...speaker, ...cast, replies: reply ? [reply] : [] };
}
