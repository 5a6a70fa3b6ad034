import type { ReactNode } from 'react';
import type { SessionSummary } from '../../shared/debate/session-views';
import { WITHHELD_NOTICE } from '../../shared/export/withheld';
import { IMPORTED_NOTICE } from '../../shared/harvest/audit';
import { orpc, useQuery, type Query } from '../engine';
import { InlineError } from '../ui/states';

const useSummary = (id: string): Query<SessionSummary> =>
  useQuery(orpc.exports.summary.queryOptions({ input: { id } }));

export const useImported = (id: string): boolean => useSummary(id).data?.imported ?? false;

export const useWithheld = (id: string): boolean => useSummary(id).data?.withheld ?? false;

/** Nothing for a session that was run here. */
export function ImportedNotice({ id }: { id: string }): ReactNode {
  const { data: summary, error } = useSummary(id);
  if (!summary?.imported) return <InlineError error={error} about="Whether this session was imported" />;
  return (
    <p className="callout">
      {IMPORTED_NOTICE} {summary.withheld && WITHHELD_NOTICE}
    </p>
  );
}
