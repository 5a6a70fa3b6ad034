import type { ReactNode } from 'react';
import { api } from '../engine';
import { useQuery } from '../ui/use-query';

/** Says what the engine is doing, for as long as it is shown. */
export function Progress({ children }: { children: string }): ReactNode {
  const { data } = useQuery('progress', () => api.portfolio.progress(), { delayMs: 200, everyMs: 200 });
  return (
    <span className="muted" role="status">
      <span className="pulse" aria-hidden /> {data ?? children}…
    </span>
  );
}
