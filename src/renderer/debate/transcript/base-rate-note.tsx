import { Tooltip } from 'radix-ui';
import type { ReactNode } from 'react';
import { BASE_RATE_METHOD, FINDINGS, describeCases, type BaseRate } from '../../../shared/dossier/base-rate';

/** What followed a reading before, on a line of its own. The finding opens the method. */
export function BaseRateNote({ rate }: { rate: BaseRate }): ReactNode {
  const finding = FINDINGS[rate.finding];
  if (rate.finding === 'untested') return <small className="base-rate">{finding}</small>;
  return (
    <small className={`base-rate ${rate.finding}`}>
      {describeCases(rate)}{' '}
      <Tooltip.Provider delayDuration={150}>
        <Tooltip.Root>
          <Tooltip.Trigger>{finding}</Tooltip.Trigger>
          <Tooltip.Portal>
            <Tooltip.Content className="popup tip" sideOffset={4}>
              {BASE_RATE_METHOD}
            </Tooltip.Content>
          </Tooltip.Portal>
        </Tooltip.Root>
      </Tooltip.Provider>
    </small>
  );
}
