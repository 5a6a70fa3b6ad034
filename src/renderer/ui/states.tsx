import type { ReactNode } from 'react';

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

export function InlineError({ message }: { message: string | null | undefined }): ReactNode {
  return message ? (
    <span className="inline-error" role="alert">
      {message}
    </span>
  ) : null;
}
