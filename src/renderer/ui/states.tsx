import type { Query } from '../engine';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { messageOf } from '../../shared/errors';

export function Loading({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="state" role="status">
      <span className="pulse" aria-hidden /> {children}
    </p>
  );
}

export function Failure({ message, children }: { message: string; children?: ReactNode }): ReactNode {
  return (
    <div className="callout failure" role="alert">
      <p>{message}</p>
      {children && <div className="row">{children}</div>}
    </div>
  );
}

export function Retry({ message, onRetry }: { message: string; onRetry(): void }): ReactNode {
  return (
    <Failure message={message}>
      <button onClick={onRetry}>Try again</button>
    </Failure>
  );
}

/** Stands in for a query's data while it first loads, and when it has failed. `children` say what is loading. */
export function QueryStatus({ query, children }: { query: Query<unknown>; children: ReactNode }): ReactNode {
  if (query.error) return <Retry message={query.error.message} onRetry={query.retry} />;
  return query.isLoading && <Loading>{children}</Loading>;
}

interface InlineErrorProps {
  error: Error | string | null | undefined;
  /** Names what could not be read, where the error's place does not show it. */
  about?: string;
}

export function InlineError({ error, about }: InlineErrorProps): ReactNode {
  return error ? (
    <span className="inline-error" role="alert">
      {about && `${about} could not be read: `}
      {messageOf(error)}
    </span>
  ) : null;
}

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
