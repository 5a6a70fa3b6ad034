import { opponentOf, type Brief, type Juror, type Side } from '../../../shared/debate/bull-bear';
import type { Objection } from '../../../shared/debate/challenge';
import type { Round, Session } from '../../../shared/debate/session';
import { hasSpoken, type Spoken } from '../../../shared/debate/statement';
import { idsOf, type Dossier } from '../../../shared/dossier/dossier';
import { isTextbook } from '../../../shared/settings/rules';
import { baseRateLines } from '../base-rates/prompt-lines';
import { objectionLines } from '../devil/challenge';
import { LEAN_RULES, RISK_JUROR_RULE } from '../lean/model-rules';
import { compactDossier, compactPassageLines, compactPassages } from '../prompt/compact-dossier';
import { dossierText, groundRules, quotedPassage, shownDossier } from '../prompt/prompt-text';
import { fitPrompts, type Prompts } from '../prompt/fit';
import { signalsIn } from './signals';

/** How much of the debate a prompt retells: points are cut to `characters`, and kept for the last `rounds` rounds. */
interface Detail {
  rounds: number;
  characters: number;
  answers: boolean;
}

const DETAILS: Detail[] = [
  { rounds: Infinity, characters: 600, answers: true },
  { rounds: 2, characters: 400, answers: true },
  { rounds: 1, characters: 400, answers: true },
  { rounds: 1, characters: 200, answers: false },
  { rounds: 1, characters: 90, answers: false },
];

export const REASONING: Record<Brief['reasoning'], string> = {
  subjective: 'The market is with you: argue with conviction, and say where the facts are heading.',
  factual: 'The market is against you: keep strictly to what is measured, and do not speculate.',
  balanced: 'The market has no clear direction: weigh both ways before you commit.',
};

const JUROR_LENSES: Record<Juror, string> = {
  'juror-trend': 'trend and momentum',
  'juror-reversion': 'whether the price is stretched and likely to snap back',
  'juror-risk': 'the risk of loss',
};

/** Small models paste dossier lines for claims, and say 0.9 unless the scale is spelled out. */
const STATEMENT_FIELDS = [
  "A bull's or a bear's statement has:",
  '"thesis": the main reason for your side, in one sentence.',
  '"points": 3 to 5 new or still standing points, strongest first, each on different facts. Each has "facts" (ids), "claim" (a full sentence that gives their figures) and "why" (one short sentence on how that helps your side).',
  '"rebuttals": the points of the other side that the facts refute. "concessions": other points of theirs that are right. Each has "point" (its id), "facts" and "text" (one sentence on why it is wrong or right, never a copy of the point).',
  '"wrongIf": the level that would prove you wrong, with its figure from the dossier.',
  '"confidenceReason": one sentence that weighs the strongest fact against you.',
  '"confidence": 0 to 1. Give under 0.5 if most facts are against you, 0.5 to 0.65 if they are mixed, and over 0.8 only if hardly any is against you.',
  '"position": the size of your bet, 0 to 100.',
].join('\n');

function compactDossierOf(session: Session): Dossier {
  const read = signalsIn(session.dossier, session.terms.rules).flatMap(({ claim }) => claim.facts);
  return compactDossier(shownDossier(session), read);
}

/** The facts and passages that the compact form shows. */
export const compactIds = (session: Session): string[] =>
  idsOf([...compactDossierOf(session).facts, ...compactPassages(session.dossier)]);

/** The same bytes for every call of a debate, so that providers can cache them. */
export function systemPrompt(session: Session): string {
  return [
    'A bull and a bear debate whether to buy or sell one asset, and jurors may then vote. You are given one of these roles.',
    groundRules(session.terms.language),
    ...(isTextbook(session.terms.rules) ? [] : [LEAN_RULES]),
    `Dossier (id: name = value):\n${dossierText(compactDossierOf(session))}`,
    STATEMENT_FIELDS,
  ].join('\n\n');
}

/** The base rates of the signals go before the rest, in the longest prompt only. */
function compactPrompts(session: Session, linesAt: (detail: Detail) => string[]): Prompts {
  const rates = baseRateLines(signalsIn(session.dossier, session.terms.rules));
  const passages = compactPassageLines(session.dossier);
  return fitPrompts(
    systemPrompt(session),
    DETAILS,
    (detail, told) => [...told, ...(detail.answers ? passages : []), ...linesAt(detail)],
    rates,
  );
}

function statementText(statement: Spoken, round: number, detail: Detail | null): string {
  const { agent, confidence, position, thesis, points, rebuttals, concessions } = statement;
  const heading = `Round ${round}, ${agent} (confidence ${confidence}, size ${Math.abs(position)})`;
  if (!detail) return heading;
  const quote = (passage: Spoken['thesis']): string => quotedPassage(passage, detail.characters);
  const answers = (verb: string, list: Spoken['rebuttals']): string[] =>
    detail.answers
      ? list.map((answer) => `${answer.id} ${verb} ${answer.target ?? 'nothing'}: ${quote(answer)}`)
      : [];
  return [
    `${heading}: ${quote(thesis)}`,
    ...points.map((point) => `${point.id}: ${point.repeats ? `as ${point.repeats}` : quote(point)}`),
    ...answers('rebuts', rebuttals),
    ...answers('concedes', concessions),
  ].join('\n');
}

function transcriptLines(
  rounds: readonly Round[],
  detail: Detail,
  bearFirst?: (round: number) => boolean,
): string[] {
  const texts = rounds.flatMap(({ number, statements }) => {
    const spoken = statements.filter(hasSpoken);
    const shown = number > rounds.length - detail.rounds ? detail : null;
    return (bearFirst?.(number) ? spoken.toReversed() : spoken).map((said) =>
      statementText(said, number, shown),
    );
  });
  return texts.length > 0 ? ['The debate so far:', ...texts, ''] : [];
}

/** Small models state whatever they are told to look for, unless told to leave out what is not there. */
function sideTask(side: Side, round: number, brief: Brief, canAnswer: boolean): string {
  const opponent = opponentOf(side);
  const [direction, against] = side === 'bull' ? ['rise', 'below'] : ['fall', 'above'];
  return [
    `You are the ${side.toUpperCase()}, in round ${round}. Argue that the price will ${direction} within the horizon.`,
    `${REASONING[brief.reasoning]} Check first for ${brief.looksAt}, but leave out what the figures do not show. If they give you no case, say so.`,
    canAnswer
      ? `Answer the ${opponent}'s points by their ids, such as ${opponent}1a.`
      : 'Nobody has spoken, so leave "rebuttals" and "concessions" empty.',
    `Your sizing is ${brief.sizing}, and a full bet needs a confidence of ${brief.convictionBar}. You are wrong at a close ${against} some level that is now ${against} the last close.`,
    `Reply with your statement in JSON, for a ${direction}.`,
  ].join('\n');
}

/** `heard` are the rounds as this side may see them. */
export function sidePrompts(
  session: Session,
  { side, round, brief, heard }: { side: Side; round: number; brief: Brief; heard: readonly Round[] },
): Prompts {
  const task = sideTask(side, round, brief, heard.length > 0);
  // When this round's opening is heard too, the round before it still holds the side's own last word.
  const extra = heard.length === round ? 1 : 0;
  return compactPrompts(session, (detail) => [
    ...transcriptLines(heard, { ...detail, rounds: detail.rounds + extra }),
    task,
  ]);
}

export function defencePrompts(session: Session, side: Side, objection: Objection): Prompts {
  const heard = session.rounds.slice(0, objection.round - 1);
  const task = [
    `You are the ${side.toUpperCase()}, in round ${objection.round}. This is your last word.`,
    `Answer each of those points by its id, such as ${objection.points[0]?.id}. Keep your confidence and size unless a point shows something that you had not weighed.`,
    `Reply with your statement in JSON, for a ${side === 'bull' ? 'rise' : 'fall'}.`,
  ];
  return compactPrompts(session, (detail) => [
    ...transcriptLines(heard, detail),
    ...objectionLines(objection, detail.characters),
    ...task,
  ]);
}

/** Jurors favour whoever they read first or last, so each reads the sides in another order. */
export const BEAR_FIRST: Record<Juror, (round: number) => boolean> = {
  'juror-trend': () => false,
  'juror-reversion': () => true,
  'juror-risk': (round) => round % 2 === 0,
};

export function jurorTask(session: Session, juror: Juror): string {
  return [
    `You are a JUROR. Decide whose case the dossier supports, looking first at ${JUROR_LENSES[juror]}.`,
    ...(juror === 'juror-risk' && !isTextbook(session.terms.rules) ? [RISK_JUROR_RULE] : []),
    'Give no weight to a figure that is marked as wrong or as not in the dossier.',
    'Reply in JSON with "facts" (ids), "reason" (one or two sentences) and "vote" ("bull", "bear" or "neither").',
  ].join('\n');
}

export function jurorPrompts(session: Session, juror: Juror): Prompts {
  return compactPrompts(session, (detail) => [
    ...transcriptLines(session.rounds, detail, BEAR_FIRST[juror]),
    jurorTask(session, juror),
  ]);
}
