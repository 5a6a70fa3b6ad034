import { z } from 'zod';
import type { HarvestEvent, PositionDossier } from '../../../../shared/harvest/events';
import { SUPERVISOR, votersOf } from '../../../../shared/harvest/seats';
import { standingOn, type HarvestSession } from '../../../../shared/harvest/session';
import { isVote, sells, type Count, type Review } from '../../../../shared/harvest/statement';
import { listedBriefly } from '../../../../shared/harvest/wording';
import type { ModelChoice } from '../../../../shared/models';
import type { PlannedCall, Prompt } from '../../../models/models';
import type { Turn } from '../../format';
import { quoted } from '../../prompt/prompt-text';
import { fitPrompts, isCompact, plannedCall, replyTokens, withFull, type Prompts } from '../../prompt/fit';
import {
  listOf,
  objectOf,
  readReply,
  requiredText,
  schemaParts,
  type JsonSchema,
  type SchemaParts,
} from '../../prompt/reply-schema';
import { candidatesOf } from '../seats';
import { checkerOf } from '../seats/seat';
import { scenarioOf } from '../decide';
import { describeCount, disputedIn, reviewByRules } from '../supervisor';
import { fullPrompt, guidanceLines, wholeVote } from '../full-prompts';
import { systemPrompt, voiceLine } from '../prompts';

/** The largest losses in dispute. The rule agent gives the guidance on the rest. */
const MOST_SHOWN = 8;
const MOST_OUTPUT_TOKENS = 700;

function shownIn({ dossiers }: HarvestSession, count: Count): PositionDossier[] {
  const told = disputedIn(count).length > 0 ? disputedIn(count) : count.positions;
  return dossiers
    .filter((dossier) => told.some(({ symbol }) => symbol === dossier.symbol))
    .slice(0, MOST_SHOWN);
}

function closingTask(session: HarvestSession): string[] {
  const { rulings } = scenarioOf(session, 'The plan', {});
  const decided = [...Map.groupBy(rulings, ({ decision }) => decision)].map(
    ([decision, group]) => `${decision}: ${quoted(listedBriefly(group.map(({ symbol }) => symbol)))}`,
  );
  return [
    `The debate is over, and the weighted vote is final. ${decided.join('. ')}.`,
    'Reply in JSON with "summary": two or three sentences, with no figures or ids, on why the panel came to this and who dissents. "guidance": an empty list.',
  ];
}

const GUIDING_TASK = [
  'Reply in JSON with "summary": two sentences, with no figures, on where the panel agrees and where not.',
  '"guidance": for each position above, its "symbol" and a "text" of one sentence on what the next round should settle.',
];

const FULL_GUIDING_TASK = [
  'Another round follows, in which every seat reads your guidance. You do not vote, and you do not tell a seat how to.',
  'Reply in JSON with "summary": two sentences, with no figures or ids, on where the panel agrees and where not.',
  '"guidance": for each position above, its "symbol" and a "text" of one or two sentences. Name the one question that the dispute turns on, the seat that must answer it, and any fact that a seat has overlooked or misread. Do not repeat a question that has been answered.',
];

const roleOf = ({ rounds }: HarvestSession, count: Count): string =>
  `You are the SUPERVISOR. This is round ${rounds.length}. Code has counted the votes: ${quoted(describeCount(count))}`;

function fullReviewPrompt(session: HarvestSession, count: Count): Prompt {
  // The summing-up explains every decision, and not only those that were disputed to the end.
  const shown = count.ending ? session.dossiers.slice(0, MOST_SHOWN) : shownIn(session, count);
  const symbols = shown.map(({ symbol }) => symbol);
  const batch = candidatesOf(session).filter(({ position }) => symbols.includes(position.symbol));
  return fullPrompt(session, batch, [
    roleOf(session, count),
    ...symbols.flatMap((symbol) => [
      `On ${quoted(symbol)}:`,
      ...guidanceLines(session, symbol),
      ...standingOn(symbol, session.rounds).filter(isVote).map(wholeVote),
    ]),
    ...(count.ending ? closingTask(session) : FULL_GUIDING_TASK),
  ]);
}

/** Typical lengths, for estimates. `vote` and `guidance` are for one position. */
const TOKENS = { compactPrompt: 1100, task: 200, vote: 70, summary: 100, guidance: 60 };

/** One review, in the longest course, where every position stays in dispute. */
export function plannedReview(session: HarvestSession): PlannedCall[] {
  const choice = session.terms.seating[SUPERVISOR];
  const shown = candidatesOf(session).slice(0, MOST_SHOWN);
  if (!choice || shown.length === 0) return [];
  const completionTokens = TOKENS.summary + shown.length * TOKENS.guidance;
  if (isCompact(choice)) return [{ choice, promptTokens: TOKENS.compactPrompt, completionTokens }];
  const votes = shown.length * votersOf(session.terms.setup).length * TOKENS.vote;
  return plannedCall(choice, () => [fullPrompt(session, shown, [])], TOKENS.task + votes, completionTokens);
}

function reviewPrompts(session: HarvestSession, count: Count): Prompts {
  const task = count.ending ? closingTask(session) : GUIDING_TASK;
  return fitPrompts(systemPrompt(session), [240, 120, 60], (characters) => [
    roleOf(session, count),
    ...shownIn(session, count).flatMap(({ symbol }) => {
      const votes = standingOn(symbol, session.rounds)
        .filter(isVote)
        .sort((a, b) => b.confidence - a.confidence);
      const leaders = [votes.find(sells), votes.find((vote) => !sells(vote))];
      return [`${quoted(symbol)}:`, ...leaders.flatMap((vote) => (vote ? voiceLine(vote, characters) : []))];
    }),
    ...task,
  ]);
}

function reviewSchema(parts: SchemaParts, session: HarvestSession, count: Count): JsonSchema {
  const symbols = shownIn(session, count).map(({ symbol }) => symbol);
  const guidance = objectOf({ symbol: parts.idOf(symbols), text: parts.text(160) });
  return objectOf({
    summary: parts.text(480),
    guidance: parts.listOf(guidance, count.ending ? 0 : symbols.length),
  });
}

const reviewReply = z.object({
  summary: requiredText,
  guidance: listOf(z.object({ symbol: z.string().trim(), text: requiredText }), MOST_SHOWN),
});

function readReview(json: unknown, session: HarvestSession, count: Count, choice: ModelChoice): Review {
  const reply = readReply(reviewReply, json);
  const { dossiers, rounds } = session;
  const guidance = reviewByRules(session, count).guidance.map((byRules) => {
    const { symbol } = byRules;
    const text = reply.guidance.find((entry) => entry.symbol.toUpperCase() === symbol.toUpperCase())?.text;
    const dossier = dossiers.find((entry) => entry.symbol === symbol);
    // A small model is not asked to cite, and can only repeat the figures of the points that it was shown.
    const shown = isCompact(choice) ? standingOn(symbol, rounds).filter(isVote) : [];
    const facts = shown.flatMap(({ points }) => points[0]?.facts ?? []);
    return text && dossier ? { symbol, ...checkerOf(dossier)({ text, facts }) } : byRules;
  });
  // The summary spans positions, so a figure in it belongs to none of them, and is marked.
  const noFacts = { symbol: '', name: null, facts: [], missing: [] };
  const [only, ...rest] = dossiers;
  const summary = checkerOf(only && rest.length === 0 ? only : noFacts)({ text: reply.summary });
  return { model: choice.model, summary, guidance, failure: null };
}

/** The count is code's, so a supervisor that cannot be heard costs only its words. */
export function reviewTurn(session: HarvestSession, count: Count): Turn<HarvestEvent> {
  const round = session.rounds.length;
  const said = (review: Review): HarvestEvent => ({ type: 'reviewed', round, review });
  return {
    seat: SUPERVISOR,
    round,
    byRules: () => said(reviewByRules(session, count)),
    byModel: (choice) => ({
      prompts: withFull(choice, () => fullReviewPrompt(session, count), reviewPrompts(session, count)),
      schema: { name: 'review', json: reviewSchema(schemaParts(choice), session, count) },
      read: (json) => said(readReview(json, session, count, choice)),
      maxOutputTokens: replyTokens(choice, MOST_OUTPUT_TOKENS),
    }),
    failed: (_, { message, parts }) => said({ ...reviewByRules(session, count), failure: message, parts }),
  };
}
