import { Tooltip } from 'radix-ui';
import type { ReactNode } from 'react';
import type { Fact } from '../../../shared/dossier';
import { formatValue } from '../../../shared/figures';
import { useFacts } from '../dossier-scope';

export function describeProvenance({ source, knownAt }: Fact): string {
  return `${source}; known ${knownAt.slice(0, 16).replace('T', ' ')} UTC`;
}

export function FactChip({ id }: { id: string }): ReactNode {
  const { facts, picked, pick } = useFacts();
  const fact = facts.get(id);
  if (!fact) return null;
  return (
    <Tooltip.Provider delayDuration={150}>
      <Tooltip.Root>
        <Tooltip.Trigger
          className="chip"
          aria-pressed={picked === fact}
          onClick={() => pick(picked === fact ? null : fact)}
        >
          {id}
        </Tooltip.Trigger>
        <Tooltip.Portal>
          <Tooltip.Content className="popup tip" sideOffset={4}>
            <b>
              {fact.label}: {formatValue(fact)}
            </b>
            <small>{describeProvenance(fact)}</small>
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}
