import type { ReactNode } from 'react';
import type { DocumentProgress } from '../../shared/documents/api';
import { orpc, useQuery } from '../engine';

const STAGES: Record<DocumentProgress['stage'], string> = {
  fetching: 'Fetching',
  reading: 'Reading',
  indexing: 'Indexing',
};

/** The documents that are being taken in now. It polls, so it is drawn only while there may be some. */
export function Progress(): ReactNode {
  const { data = [] } = useQuery(orpc.documents.progress.queryOptions({ refetchInterval: 300 }));
  return data.map(({ name, stage, share }, index) => (
    <p key={index} className="document-progress">
      <progress aria-label={`${STAGES[stage]} ${name}`} value={share ?? undefined} /> {STAGES[stage]}{' '}
      <bdi>{name}</bdi>…
    </p>
  ));
}
