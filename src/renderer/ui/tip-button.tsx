import { Tooltip } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';

/** A button that shows `tip` under the pointer and on focus. */
export function TipButton({ tip, ...button }: ComponentProps<'button'> & { tip: ReactNode }): ReactNode {
  return (
    <Tooltip.Provider delayDuration={150}>
      <Tooltip.Root>
        <Tooltip.Trigger {...button} />
        <Tooltip.Portal>
          <Tooltip.Content className="popup tip" sideOffset={4} collisionPadding={8}>
            {tip}
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}
