import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { WeightsChange } from '../../../shared/record/api';
import { describeWeightsState } from '../../../shared/record/call-wording';
import type { WeightsView } from '../../../shared/record/views';
import { NO_FIGURE, formatWeight } from '../../../shared/record/wording';
import { seatName, voiceName } from '../../../shared/debate/seats';
import { orpc } from '../../engine';
import { Toggle } from '../../ui/fields';
import { InlineError } from '../../ui/states';
import { Table } from '../../ui/table';

export function WeightsCard({ learning, onChange }: { learning: WeightsView; onChange(): void }): ReactNode {
  const [isResetting, setResetting] = useState(false);
  const saving = useMutation(orpc.record.changeWeights.mutationOptions({ onSuccess: onChange }));
  const isFrozen = learning.frozenAtMs !== null;
  const send = (change: WeightsChange): void => {
    setResetting(false);
    saving.mutate({ change });
  };
  return (
    <section className="card learned-weights" aria-label="Learned weights">
      <h2>Learned weights</h2>
      <p className="muted">{describeWeightsState(learning)}</p>
      <Table
        rowHeadings
        heading={['Specialist', 'Votes right', 'In Settings', 'Weight now']}
        figures={{ from: 1 }}
        rows={learning.weights.map(({ agent, model, right, count, base, weight }) => [
          <>
            {seatName(agent)} <small>{voiceName(model)}</small>
          </>,
          count > 0 ? `${right} of ${count}` : NO_FIGURE,
          formatWeight(base),
          formatWeight(weight),
        ])}
      />
      <div className="row">
        <button onClick={() => send(isFrozen ? 'unfreeze' : 'freeze')}>
          {isFrozen ? 'Unfreeze' : 'Freeze'}
        </button>
        <button onClick={() => setResetting(!isResetting)}>{isResetting ? 'Keep them' : 'Reset'}</button>
        {isResetting && (
          <>
            <button className="primary" onClick={() => send('reset')}>
              Reset the weights
            </button>
            <span>Votes scored so far will no longer move them. The scorecard stays as it is.</span>
          </>
        )}
        <InlineError error={saving.error} />
      </div>
      <Toggle
        label="In a war room, use half Kelly as the cap on one asset when it is lower"
        checked={learning.kellyCaps}
        onChange={(on) => send(on ? 'kelly-on' : 'kelly-off')}
      />
    </section>
  );
}
