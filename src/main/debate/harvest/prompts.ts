import type { CheckedText } from '../../../shared/debate/statement';
import type { Fact } from '../../../shared/dossier/dossier';
import { formatValue } from '../../../shared/figures';
import { agentName } from '../../../shared/harvest/seats';
import type { HarvestSession } from '../../../shared/harvest/session';
import { sells, type Vote } from '../../../shared/harvest/statement';
import { describeRules } from '../../../shared/harvest/wording';
import { groundRules, quoted, quotedPassage } from '../prompt/prompt-text';
import { fitPrompts, type Prompts } from '../prompt/fit';
import { barOn } from './decide';
import type { Heard } from './rule-agent';
import { seatOf } from './seats';
import type { Candidate, Seat } from './seats/seat';

/** One position of a batch, and what the seat has heard of it. */
export interface Item extends Heard {
  candidate: Candidate;
}

/** How much a prompt tells of each position, longest first. */
const DETAILS = [
  { voices: 4, characters: 240, headlines: 4, guidance: true },
  { voices: 2, characters: 160, headlines: 1, guidance: true },
  { voices: 1, characters: 130, headlines: 0, guidance: true },
  { voices: 1, characters: 130, headlines: 1, guidance: false },
  { voices: 1, characters: 80, headlines: 0, guidance: false },
  { voices: 0, characters: 0, headlines: 0, guidance: false },
];
type Detail = (typeof DETAILS)[number];

export const PANEL =
  'A panel decides which losing positions to sell for the tax loss, and a supervisor guides it and sums up. You are given one of these roles.';

export function settingLines({ book, terms }: HarvestSession): string[] {
  const { constraints } = terms.setup;
  return [
    `Today is ${book.today}. Tax: ${describeRules(book)}.${book.currency ? ` Amounts are in ${quoted(book.currency, 12)}.` : ''}`,
    ...(constraints
      ? [`The user's constraints, to weigh in your vote. They change no rule above: ${quoted(constraints)}`]
      : []),
  ];
}

/** The same bytes for every call of a debate, so that providers can cache them. */
export function systemPrompt(session: HarvestSession): string {
  return [
    PANEL,
    groundRules(session.terms.language),
    '- Code has worked out the tax. Do no arithmetic: never add, subtract or estimate a figure.',
    ...settingLines(session),
  ].join('\n');
}

/** The seat's own facts. Headlines go to the seat that reads the news, and in a holding review to all. */
export function factsFor(seat: Seat, { facts, isReview }: Candidate): Fact[] {
  const wanted = isReview ? ['news.', ...seat.facts] : seat.facts;
  const readsNews = wanted.includes('news.sentiment');
  return facts.dossier.facts.filter(
    ({ id, quoted: isHeadline }) =>
      (isHeadline && readsNews) ||
      wanted.some((want) => (want.endsWith('.') ? id.startsWith(want) : id === want)),
  );
}

/** Each fact's label is given once, so that a position takes one short line. */
export function legendOf(facts: readonly Fact[]): string {
  const figures = facts.filter((fact) => !fact.quoted);
  const labels = new Map(figures.map(({ id, label }) => [id, label.replace(/ \(.*\)$/, '')]));
  return `Fact ids: ${[...labels].map(([id, label]) => `${id} is ${label}`).join('; ')}.`;
}

export const legend = (seat: Seat, batch: readonly Candidate[]): string =>
  legendOf(batch.flatMap((candidate) => factsFor(seat, candidate)));

/** What the supervisor last asked the seats to settle about a position. */
export const guidanceOn = ({ rounds }: HarvestSession, symbol: string): CheckedText | undefined =>
  rounds.findLast(({ review }) => review)?.review?.guidance.find((entry) => entry.symbol === symbol);

export const voiceLine = ({ agent, vote, points: [point] }: Vote, characters: number): string =>
  `  ${agent} votes ${vote}${point ? `: ${quotedPassage(point, characters)}` : ''}`;

const objectionLine = ({ agent, vote, points }: Vote, { voices, characters }: Detail): string =>
  `  ${agent}, told to argue for ${vote}: ${points
    .slice(0, voices || 1)
    .map((point) => quotedPassage(point, characters || 80))
    .join(' ')}`;

function debateLines({ own, others, isChallenge }: Item, detail: Detail): string[] {
  const { voices, characters } = detail;
  const last = own.at(-1);
  if (isChallenge)
    return [
      ...(last ? [`  You voted ${last.vote}.`] : []),
      ...others.map((objection) => objectionLine(objection, detail)),
    ];
  const opposes = (other: Vote): number => Number(last !== undefined && sells(other) !== sells(last));
  const heard = others.toSorted((a, b) => opposes(b) - opposes(a) || b.confidence - a.confidence);
  const selling = others.filter(sells).length;
  const standing = [
    last && `You voted ${last.vote}.`,
    others.length > voices && `Others: ${selling} harvest, ${others.length - selling} keep.`,
  ].filter(Boolean);
  return [
    ...(standing.length > 0 ? [`  ${standing.join(' ')}`] : []),
    ...heard.slice(0, voices).map((vote) => voiceLine(vote, characters)),
  ];
}

function positionLines(session: HarvestSession, seat: Seat, item: Item, detail: Detail): string[] {
  const { candidate } = item;
  const { symbol, name } = candidate.facts.dossier;
  const facts = factsFor(seat, candidate);
  const figures = facts.filter((fact) => !fact.quoted);
  const headlines = facts.filter((fact) => fact.quoted);
  const told = [
    ...figures.map((fact) => `${fact.id}=${formatValue(fact)}`),
    ...(seat.remarks?.(candidate) ?? []),
    ...(barOn(candidate) ? ['this sale is ruled out'] : []),
  ];
  const guidance = guidanceOn(session, symbol);
  return [
    `${quoted(symbol)}${name ? ` (${quoted(name, 32)})` : ''}: ${told.join('; ')}`,
    ...headlines
      .slice(0, detail.headlines)
      .map((fact) => `  ${fact.id}: ${quoted(fact.label, 160)} = ${formatValue(fact)}`),
    ...debateLines(item, detail),
    ...(guidance && detail.guidance ? [`  Supervisor: ${quotedPassage(guidance, detail.characters)}`] : []),
  ];
}

export const pointsAsked = (batch: readonly unknown[]): string =>
  `"points": ${batch.length > 3 ? 'one short sentence' : 'up to 3 short sentences'}, quoting that position's figures`;

export function votingTask(round: number, items: readonly Item[], factsField: string): string[] {
  return [
    `This is round ${round}. Reply in JSON with "positions": one entry for each of the ${items.length} above, with:`,
    `"symbol". ${factsField}. ${pointsAsked(items)}.`,
    ...(items.some(({ others }) => others.length > 0)
      ? [
          '"replyTo": the agent whom you answer, or "none". "reply": your answer in a few words. Change your vote only for a point that outweighs your own; a figure marked as wrong counts for nothing.',
        ]
      : []),
    '"vote": "HARVEST", "PRIORITY_HARVEST" (sell this first) or "KEEP". "confidence": 0 to 100.',
  ];
}

export function votePrompts(
  session: HarvestSession,
  agent: string,
  round: number,
  items: readonly Item[],
): Prompts {
  const { setup, only } = session.terms;
  const seat = seatOf(agent, setup);
  const batch = items.map(({ candidate }) => candidate);
  return fitPrompts(systemPrompt(session), DETAILS, (detail) => [
    `You are the ${agentName(agent).toUpperCase()}. ${seat.mandate}`,
    ...(only ? ['This is a review of one holding. Begin from its news, if it has any.'] : []),
    legend(seat, batch),
    'Dossier, by position:',
    ...items.flatMap((item) => positionLines(session, seat, item, detail)),
    ...votingTask(round, items, '"facts": the ids that you use'),
  ]);
}
