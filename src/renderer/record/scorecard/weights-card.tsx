import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { WeightsChange } from '../../../shared/record/api';
import { describeWeightsState } from '../../../shared/record/call-wording';
import type { WeightsView } from '../../../shared/record/views';
import { NO_FIGURE, formatWeight } from '../../../shared/record/wording';
import { seatName, voiceName } from '../../../shared/debate/seats';
import { orpc } from '../../engine';
import { InlineError } from '../../ui/states';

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
      <table>
        <thead>
          <tr>
            <th>Specialist</th>
            <th className="figure">Votes right</th>
            <th className="figure">In Settings</th>
            <th className="figure">Weight now</th>
          </tr>
        </thead>
        <tbody>
          {learning.weights.map(({ agent, model, right, count, base, weight }) => (
            <tr key={agent}>
              <th scope="row">
                {seatName(agent)} <small>{voiceName(model)}</small>
              </th>
              <td className="figure">{count > 0 ? `${right} of ${count}` : NO_FIGURE}</td>
              <td className="figure">{formatWeight(base)}</td>
              <td className="figure">{formatWeight(weight)}</td>
            </tr>
          ))}
        </tbody>
      </table>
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
      <label className="toggle">
        <input
          type="checkbox"
          checked={learning.kellyCaps}
          onChange={() => send(learning.kellyCaps ? 'kelly-off' : 'kelly-on')}
        />
        In a war room, use half Kelly as the cap on one asset when it is lower
      </label>
    </section>
  );
}
