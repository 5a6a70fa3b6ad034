import type { Query } from '../engine';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { linkTo } from '../route';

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

/** The same for a page about stored sessions, whose address may name one that is gone. */
export function SessionStatus({
  query,
  children,
}: {
  query: Query<unknown>;
  children: ReactNode;
}): ReactNode {
  if (!query.error) return query.isLoading && <Loading>{children}</Loading>;
  return (
    <Failure message={query.error.message}>
      <a className="button" href={linkTo('sessions')}>
        Choose from Sessions
      </a>
      <button onClick={query.retry}>Try again</button>
    </Failure>
  );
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

type Work = () => Promise<unknown>;

/** One mutation for several buttons, which then share its pending state and its error. */
export function useWork(onSuccess?: () => void): UseMutationResult<unknown, Error, Work> {
  return useMutation({ mutationFn: (work: Work) => work(), onSuccess });
}

interface ActionButtonProps {
  children: string;
  /** Its name while it works. */
  working?: string;
  className?: string;
  disabled?: boolean;
  work(): Promise<unknown>;
}

/** A button that shows its own failure. */
export function ActionButton({
  children,
  working = children,
  className,
  disabled,
  work,
}: ActionButtonProps): ReactNode {
  const action = useMutation({ mutationFn: work });
  return (
    <>
      <button className={className} disabled={disabled || action.isPending} onClick={() => action.mutate()}>
        {action.isPending ? working : children}
      </button>
      <InlineError error={action.error} />
    </>
  );
}
