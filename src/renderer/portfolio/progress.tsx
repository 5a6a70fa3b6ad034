import type { ReactNode } from 'react';
import { orpc, useQuery } from '../engine';

/** Says what the engine is doing, for as long as it is shown. */
export function Progress({ children }: { children: string }): ReactNode {
  // Work that ends before the first interval is never asked about.
  const { data } = useQuery(
    orpc.portfolio.progress.queryOptions({ initialData: null, refetchOnMount: false, refetchInterval: 200 }),
  );
  return (
    <span className="muted" role="status">
      <span className="pulse" aria-hidden /> {data ?? children}…
    </span>
  );
}
