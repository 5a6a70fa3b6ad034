import type { ReactNode } from 'react';
import { DECISION_NAMES } from '../../shared/harvest/wording';
import type { HarvestDecision } from '../../shared/portfolio/harvest-book';

const SIGNS: Record<HarvestDecision, string> = { PRIORITY_HARVEST: '▼▼', HARVEST: '▼', KEEP: '■' };

export function DecisionBadge({ decision }: { decision: HarvestDecision }): ReactNode {
  return (
    <span className={`action ${decision === 'KEEP' ? 'kept' : 'harvested'}`} title={DECISION_NAMES[decision]}>
      <span aria-hidden>{SIGNS[decision]}</span>{' '}
      {decision === 'PRIORITY_HARVEST' ? 'Priority' : DECISION_NAMES[decision]}
    </span>
  );
}
