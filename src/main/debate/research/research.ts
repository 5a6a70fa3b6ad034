import { depthOf } from '../../../shared/debate/depth';
import { RESEARCHERS, lookupsBy, type ResearchStep } from '../../../shared/debate/research';
import { seatName } from '../../../shared/debate/seats';
import { hasBegun, type Session } from '../../../shared/debate/session';
import type { Verdict } from '../../../shared/debate/verdict';
import { pickedExcerpts } from '../../../shared/documents/document';
import type { PlannedCall } from '../../models/models';
import type { Step } from '../format';
import { isCompact, plannedCall } from '../prompt/fit';
import { plannedScoring, scoringStep } from '../war-room/scoring/step';
import { ALLOWANCES, RESEARCH_ROUNDS, researchPrompts } from './prompts';
import { lookUp } from './tools';
import type { ToolSources } from './tools/tool';
import { formOf, researchTurn } from './turns';

/** The researchers who have yet to report, each with its next round. */
function stillWorking(session: Session): { agent: (typeof RESEARCHERS)[number]; round: number }[] {
  if (depthOf(session.terms) !== 'deep' || hasBegun(session)) return [];
  return RESEARCHERS.flatMap((agent) => {
    const last = session.research?.findLast((step) => step.agent === agent);
    return last && last.status !== 'asked' ? [] : [{ agent, round: (last?.round ?? 0) + 1 }];
  });
}

async function answer(
  session: Session,
  { agent, round, calls }: Extract<ResearchStep, { status: 'asked' }>,
  sources: ToolSources,
): Promise<Step> {
  const { dossier, terms, research } = session;
  const form = formOf(terms.seating[agent]);
  const context = {
    ...sources,
    dossier,
    terms,
    seen: terms.seating[agent] && form === 'full' ? pickedExcerpts(dossier.reading) : [],
  };
  const lookups = await lookUp(calls, lookupsBy(research, agent), ALLOWANCES[form].tokens, context);
  return { event: { type: 'looked-up', agent, round, lookups } };
}

/** What comes before a deep debate's first statement; null once the research is done, and at any other depth. */
export async function researchStep(session: Session, sources: ToolSources): Promise<Step | null> {
  const working = stillWorking(session);
  if (working.length === 0) return null;
  const unanswered = session.research?.find((step) => step.status === 'asked' && !step.lookups);
  if (unanswered?.status === 'asked') return answer(session, unanswered, sources);
  const scoring = scoringStep(session);
  if (scoring && 'event' in scoring) return scoring;
  return {
    turns: [
      ...working.map(({ agent, round }) => researchTurn(session, agent, round)),
      ...(scoring?.turns ?? []),
    ],
  };
}

/** They go first, since the chair's failure is always the last warning. */
export function withResearchWarnings(verdict: Verdict, { research = [] }: Session): Verdict {
  const warnings = research
    .filter(({ status }) => status === 'failed')
    .map(
      ({ agent }) =>
        `The ${seatName(agent).toLowerCase()}'s call failed, so the debate went without its findings.`,
    );
  return warnings.length > 0 ? { ...verdict, warnings: [...warnings, ...verdict.warnings] } : verdict;
}

/** Typical lengths, for estimates. `retold` is one researcher's findings with their sources, in every later prompt. */
const TOKENS = { calls: 120, findings: 550, retold: 750 };

/** A format's plan with the research before it. The headlines are scored beside its first round. */
export function withPlannedResearch(session: Session, steps: PlannedCall[][]): PlannedCall[][] {
  const working = stillWorking(session);
  if (working.length === 0) return steps;
  const [first = [], ...later] = Array.from({ length: RESEARCH_ROUNDS }, (_, ahead) =>
    working.flatMap(({ agent, round }) => {
      const choice = session.terms.seating[agent];
      const replyTokens = round + ahead < RESEARCH_ROUNDS ? TOKENS.calls : TOKENS.findings;
      const results = ahead * ALLOWANCES[formOf(choice)].tokens;
      return round + ahead > RESEARCH_ROUNDS
        ? []
        : plannedCall(choice, (voice) => researchPrompts(session, agent, round, voice), results, replyTokens);
    }),
  );
  const scoring = plannedScoring(session);
  const debate = steps
    .slice(scoring.length > 0 ? 1 : 0)
    .map((calls) =>
      calls.map((call) =>
        isCompact(call.choice)
          ? call
          : { ...call, promptTokens: call.promptTokens + working.length * TOKENS.retold },
      ),
    );
  return [[...first, ...scoring], ...later, ...debate].filter((calls) => calls.length > 0);
}
