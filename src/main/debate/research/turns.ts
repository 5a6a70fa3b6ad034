import { z } from 'zod';
import type { SessionEvent } from '../../../shared/debate/events';
import { lookupsBy, type Researcher, type ToolCall } from '../../../shared/debate/research';
import type { Session } from '../../../shared/debate/session';
import { idsOf } from '../../../shared/dossier/dossier';
import type { ModelChoice } from '../../../shared/models';
import { createChecker, type Claim } from '../../dossier/check/check-text';
import { whyFailed } from '../failed-statement';
import type { Turn } from '../format';
import { isCompact } from '../prompt/fit';
import {
  LONGEST_TEXT,
  idList,
  listOf,
  objectOf,
  readReply,
  schemaParts,
  sentence,
  type JsonSchema,
} from '../prompt/reply-schema';
import { callsSchema, readCalls } from './calls';
import { citableIds } from './lookup-text';
import { ALLOWANCES, MOST_FINDINGS, RESEARCH_ROUNDS, researchPrompts } from './prompts';
import { callsByRules, findingsByRules } from './rule-researcher';

const MOST_OUTPUT_TOKENS = { full: 1100, compact: 600 };

export const formOf = (choice: ModelChoice | null | undefined): 'full' | 'compact' =>
  choice && isCompact(choice) ? 'compact' : 'full';

const findingsField = listOf(
  z.preprocess(
    (value) => (typeof value === 'string' ? { text: value } : value),
    z.object({ facts: idList, text: sentence }),
  ),
  MOST_FINDINGS,
);

/** A hosted model gets the same schema in every round, since providers cache it with the prompt. */
function replySchema(
  { dossier, research }: Session,
  agent: Researcher,
  isLast: boolean,
  choice: ModelChoice,
): JsonSchema {
  const ids = new Set([...idsOf(dossier.facts), ...citableIds(lookupsBy(research, agent), dossier)]);
  const parts = schemaParts(choice);
  const form = formOf(choice);
  const finding = objectOf({
    facts: parts.listOf(parts.idOf([...ids]), 3),
    text: parts.text(LONGEST_TEXT),
  });
  return objectOf({
    calls: callsSchema(parts, dossier, isLast ? 0 : ALLOWANCES[form].calls),
    findings: parts.listOf(finding, form === 'full' ? MOST_FINDINGS : 4, isLast ? 1 : 0),
  });
}

export function researchTurn(session: Session, agent: Researcher, round: number): Turn {
  const { dossier } = session;
  const isLast = round >= RESEARCH_ROUNDS;
  const asked = (calls: ToolCall[], model: string | null): SessionEvent => ({
    type: 'researched',
    step: { agent, model, round, status: 'asked', calls },
  });
  const reported = (claims: readonly Claim[], model: string | null): SessionEvent => ({
    type: 'researched',
    step: {
      agent,
      model,
      round,
      status: 'reported',
      findings: claims.slice(0, MOST_FINDINGS).map(createChecker(dossier)),
    },
  });
  return {
    seat: agent,
    round: null,
    byRules() {
      const calls = round === 1 ? callsByRules(agent, dossier) : [];
      if (calls.length > 0) return asked(calls, null);
      return reported(findingsByRules(lookupsBy(session.research, agent), dossier), null);
    },
    byModel: (choice) => ({
      prompts: researchPrompts(session, agent, round, choice),
      schema: { name: 'research', json: replySchema(session, agent, isLast, choice) },
      maxOutputTokens: MOST_OUTPUT_TOKENS[formOf(choice)],
      read(json) {
        const calls = readCalls(json, isLast ? 0 : ALLOWANCES[formOf(choice)].calls);
        // Findings that come with calls were written without their results.
        if (calls.length > 0) return asked(calls, choice.model);
        const { findings } = readReply(z.object({ findings: findingsField }), json);
        if (findings.length > 0) return reported(findings, choice.model);
        throw new Error(
          isLast
            ? 'findings: the tools are closed, so report what you have'
            : 'reply: give calls or findings',
        );
      },
    }),
    failed: ({ model }, failure) => ({
      type: 'researched',
      step: { agent, model, round, status: 'failed', ...whyFailed(failure) },
    }),
  };
}
