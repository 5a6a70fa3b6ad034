import { labelsOf, type SessionSummary } from '../../../shared/debate/session-views';
import type { Verdict } from '../../../shared/debate/verdict';
import { WITHHELD } from '../../../shared/export/withheld';
import type { LibraryItem } from '../../../shared/library/views';
import { csvOf, type Cell } from './csv';
import { ODDS_COLUMNS, oddsColumns } from './odds-columns';

const COLUMNS = [
  'id',
  'run_at',
  'symbol',
  'name',
  'format',
  'timeframe',
  'as_of',
  'labels',
  'agents',
  'status',
  'action',
  'headline',
  'consensus',
  'confidence',
  'position',
  'outcome',
  'tags',
  ...ODDS_COLUMNS,
] as const;

export const labelsCell = (summary: SessionSummary): string =>
  labelsOf(summary)
    .map(({ text }) => text.toLowerCase())
    .join(', ');

/** Only a HOLD has no position of its own accord. */
export const positionCell = ({ action, position }: Pick<Verdict, 'action' | 'position'>): Cell =>
  position ?? (action === 'HOLD' ? null : WITHHELD);

export function listCsv(items: readonly LibraryItem[]): string {
  return csvOf(
    COLUMNS,
    items.map(({ verdict, models, ...item }) => ({
      id: item.id,
      run_at: item.createdAt,
      symbol: item.symbol,
      name: item.name,
      format: item.format,
      timeframe: item.timeframe,
      as_of: item.asOf,
      labels: labelsCell({ ...item, verdict, models }),
      agents: item.origin === 'imported' ? null : models.join(', ') || 'rules',
      status: item.status,
      ...verdict,
      position: verdict && positionCell(verdict),
      headline: verdict?.headline ?? item.plan,
      outcome: item.outcome,
      tags: item.tags.join(', '),
      ...oddsColumns(verdict?.odds),
    })),
  );
}
