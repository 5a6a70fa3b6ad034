import { Tooltip } from 'radix-ui';
import { useState, type ComponentProps, type MouseEvent, type ReactNode } from 'react';

/** A button that shows `tip` under the pointer and on focus, and also when pressed if it has nothing else to do. */
export function TipButton({ tip, ...button }: ComponentProps<'button'> & { tip: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const show = (event: MouseEvent): void => {
    // A press would otherwise close the tip.
    event.preventDefault();
    setOpen(true);
  };
  return (
    <Tooltip.Provider delayDuration={150}>
      <Tooltip.Root open={isOpen} onOpenChange={setOpen}>
        <Tooltip.Trigger onClick={show} {...button} />
        <Tooltip.Portal>
          <Tooltip.Content className="popup tip" sideOffset={4} collisionPadding={8}>
            {tip}
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}
