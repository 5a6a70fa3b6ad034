import type { SessionEvent } from '../../../shared/debate/events';
import type { ResearchStep } from '../../../shared/debate/research';
import type { Session } from '../../../shared/debate/session';
import type { CheckedText } from '../../../shared/debate/statement';
import { indexFacts, type Dossier } from '../../../shared/dossier/dossier';

/** The events that fold into these steps. */
export function researchEvents(research: readonly ResearchStep[] = []): SessionEvent[] {
  return research.flatMap((step): SessionEvent[] => {
    if (step.status !== 'asked' || !step.lookups) return [{ type: 'researched', step }];
    const { lookups, ...asked } = step;
    return [
      { type: 'researched', step: asked },
      { type: 'looked-up', agent: step.agent, round: step.round, lookups },
    ];
  });
}

/** A session's research, without the findings that rest on a figure which a what-if has changed, or may have. */
export function researchThatStands({ research = [], dossier }: Session, supposed: Dossier): ResearchStep[] {
  if (!supposed.supposed) return research;
  const [before, after] = [indexFacts(dossier.facts), indexFacts(supposed.facts)];
  const stands = ({ facts, marks }: CheckedText): boolean =>
    marks.every(({ formula }) => formula === undefined) &&
    [...facts, ...marks.flatMap(({ fact }) => fact ?? [])].every(
      (id) => !id.startsWith('calc.') && before.get(id)?.value === after.get(id)?.value,
    );
  return research.map((step) =>
    step.status === 'reported' ? { ...step, findings: step.findings.filter(stands) } : step,
  );
}
