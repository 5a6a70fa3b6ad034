import type { SessionEvent } from '../../../shared/debate/events';
import type { ResearchStep } from '../../../shared/debate/research';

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
