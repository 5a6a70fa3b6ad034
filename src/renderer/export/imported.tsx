import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { SessionSummary } from '../../shared/debate/session-views';
import { WITHHELD_NOTICE } from '../../shared/export/withheld';
import { IMPORTED_NOTICE } from '../../shared/harvest/audit';
import { orpc } from '../engine';

function useSummary(id: string): SessionSummary | undefined {
  return useQuery(orpc.exports.summary.queryOptions({ input: { id } })).data;
}

export const useImported = (id: string): boolean => useSummary(id)?.imported ?? false;

export const useWithheld = (id: string): boolean => useSummary(id)?.withheld ?? false;

/** Nothing for a session that was run here. */
export function ImportedNotice({ id }: { id: string }): ReactNode {
  const summary = useSummary(id);
  return (
    summary?.imported && (
      <p className="callout">
        {IMPORTED_NOTICE} {summary.withheld && WITHHELD_NOTICE}
      </p>
    )
  );
}
