import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { InlineError } from './states';

interface ActionButtonProps {
  children: string;
  className?: string;
  work(): Promise<unknown>;
}

/** A button that shows its own failure. */
export function ActionButton({ children, className, work }: ActionButtonProps): ReactNode {
  const action = useMutation({ mutationFn: work });
  return (
    <>
      <button className={className} disabled={action.isPending} onClick={() => action.mutate()}>
        {children}
      </button>
      <InlineError error={action.error} />
    </>
  );
}
