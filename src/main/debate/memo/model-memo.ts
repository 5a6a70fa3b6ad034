import { z } from 'zod';
import type { Memo } from '../../../shared/debate/memo';
import { MEMO_PARTS, memoPassages } from '../../../shared/debate/memo-layout';
import type { Session } from '../../../shared/debate/session';
import { citationsOf, type CheckedText } from '../../../shared/debate/statement';
import type { Verdict } from '../../../shared/debate/verdict';
import { idsOf } from '../../../shared/dossier/dossier';
import type { ModelChoice } from '../../../shared/models';
import { createChecker, type Checker } from '../../dossier/check/check-text';
import type { Question } from '../format';
import { isCompact, promptsFor } from '../prompt/fit';
import {
  idList,
  listOf,
  LONGEST_TEXT,
  numberLike,
  objectOf,
  oneOf,
  optionalText,
  readReply,
  schemaParts,
  sentence,
  type JsonSchema,
} from '../prompt/reply-schema';
import { isDateGiven } from './catalyst-date';
import { compactMemoPrompts, fullMemoPrompt } from './prompts';
import { checkProposal } from './proposal';
import { memoByRules } from './rule-memo';
import { verdictFacts } from './verdict-facts';

const MOST_OUTPUT_TOKENS = { compact: 600, full: 2200 };
/** About 750 words. A memo that is asked to have 450 is sent back only when it is plainly no page. */
const LONGEST_MEMO = 4800;
const MOST_LINES = {
  doubts: 2,
  whyItMoved: 2,
  caseFor: 3,
  caseAgainst: 3,
  pricedIn: 2,
  catalysts: 3,
  wrongIf: 3,
};

/** The verdict comes first, so that a model commits to it before it writes. */
function memoSchema(choice: ModelChoice, { action }: Verdict, citable: readonly string[]): JsonSchema {
  const parts = schemaParts(choice);
  const isShort = isCompact(choice);
  const fields = {
    facts: parts.listOf(parts.idOf(citable), 3),
    text: parts.text(LONGEST_TEXT),
  };
  const line = objectOf(fields);
  const opening = { verdict: oneOf([action]), answer: line };
  if (isShort)
    return objectOf({ ...opening, caseFor: parts.listOf(line, 2), caseAgainst: parts.listOf(line, 2) });
  const price = { type: 'number' };
  return objectOf({
    ...opening,
    ...Object.fromEntries(Object.entries(MOST_LINES).map(([name, most]) => [name, parts.listOf(line, most)])),
    catalysts: parts.listOf(objectOf({ date: parts.text(10), ...fields }), MOST_LINES.catalysts),
    proposal: parts.listOf(objectOf({ entry: price, stop: price, target: price }), 1),
  });
}

const lineReply = z.preprocess(
  (line) => (typeof line === 'string' ? { text: line } : line),
  z.object({ facts: idList, text: sentence, date: optionalText }),
);
type LineDraft = z.infer<typeof lineReply>;

/** A part of one line is often sent without its list. */
const lines = (most: number): z.ZodType<LineDraft[]> =>
  z.preprocess((part) => (isAlone(part) ? [part] : part), listOf(lineReply, most));

const isAlone = (part: unknown): boolean =>
  typeof part === 'string' ? optionalText.parse(part) !== '' : Boolean(part) && !Array.isArray(part);

const level = numberLike.pipe(z.number().positive().max(1e12));
const memoReply = z.object({
  verdict: optionalText,
  answer: lineReply,
  doubts: lines(MOST_LINES.doubts),
  whyItMoved: lines(MOST_LINES.whyItMoved),
  caseFor: lines(MOST_LINES.caseFor),
  caseAgainst: lines(MOST_LINES.caseAgainst),
  pricedIn: lines(MOST_LINES.pricedIn),
  catalysts: lines(MOST_LINES.catalysts),
  wrongIf: lines(MOST_LINES.wrongIf),
  // Levels that are no prices are no proposal, and cost the memo nothing.
  proposal: z
    .preprocess((sent) => [sent].flat()[0], z.object({ entry: level, stop: level, target: level }))
    .nullable()
    .catch(null),
});

/** Soonest first. One that is past is dropped, and a date that nothing cited gives is not shown. */
function datedCatalysts(
  drafts: readonly LineDraft[],
  check: Checker,
  { dossier }: Session,
): Memo['catalysts'] {
  return drafts
    .flatMap(({ date, ...claim }) => {
      const isDay = z.iso.date().safeParse(date).success;
      if (isDay && date < dossier.asOf.slice(0, 10)) return [];
      const line = check(claim);
      return { ...line, date: isDay && isDateGiven(date, line, dossier) ? date : null };
    })
    .sort((a, b) => (a.date ?? 'never').localeCompare(b.date ?? 'never'));
}

/** A part that the model left empty gets the rule agent's lines, less those on what the model has cited. */
function withGapsFilled(memo: Memo, byRules: Memo): Memo {
  const cited = new Set(memoPassages(memo).flatMap(citationsOf));
  const isNew = (line: CheckedText): boolean => !citationsOf(line).some((id) => cited.has(id));
  const gaps = MEMO_PARTS.filter((name) => memo[name].length === 0);
  return { ...memo, ...Object.fromEntries(gaps.map((name) => [name, byRules[name].filter(isNew)])) };
}

export function memoQuestion(session: Session, verdict: Verdict, choice: ModelChoice): Question<Memo> {
  const facts = verdictFacts(session, verdict);
  const byRules = memoByRules(session, verdict);
  const citable = [...idsOf(facts), ...[...byRules.caseFor, ...byRules.caseAgainst].flatMap(citationsOf)];
  const compact = compactMemoPrompts(session, verdict, facts, byRules);
  return {
    prompts: promptsFor(session, choice, fullMemoPrompt(session, verdict, facts), compact),
    schema: { name: 'memo', json: memoSchema(choice, verdict, [...new Set(citable)]) },
    read(json) {
      const reply = readReply(memoReply, json);
      if (reply.verdict !== '' && !reply.verdict.toUpperCase().startsWith(verdict.action)) {
        throw new Error(`verdict: it is ${verdict.action}, and the memo must not advise anything else`);
      }
      const check = createChecker(session.dossier, { facts });
      const memo: Memo = {
        model: choice.model,
        answer: check(reply.answer),
        notes: reply.doubts.map(check),
        whyItMoved: reply.whyItMoved.map(check),
        caseFor: reply.caseFor.map(check),
        caseAgainst: reply.caseAgainst.map(check),
        pricedIn: reply.pricedIn.map(check),
        catalysts: datedCatalysts(reply.catalysts, check, session),
        wrongIf: reply.wrongIf.map((line) => check({ ...line, hypothetical: true })),
        ...(reply.proposal && { proposal: checkProposal(reply.proposal, session, verdict) }),
      };
      if (memoPassages(memo).reduce((sum, { text }) => sum + text.length, 0) > LONGEST_MEMO) {
        throw new Error('reply: it is longer than a page; write at most 450 words');
      }
      return withGapsFilled(memo, byRules);
    },
    maxOutputTokens: MOST_OUTPUT_TOKENS[isCompact(choice) ? 'compact' : 'full'],
  };
}
