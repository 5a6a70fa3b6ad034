import type { ReactNode } from 'react';
import { linkTo } from '../route';
import { Failure } from '../ui/states';

export function NotOpened({ error, onRetry }: { error: string; onRetry(): void }): ReactNode {
  return (
    <Failure message={error}>
      <a className="button" href={linkTo('sessions')}>
        Choose from Sessions
      </a>
      <button onClick={onRetry}>Try again</button>
    </Failure>
  );
}
