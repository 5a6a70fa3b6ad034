import { useEffect, type ReactNode } from 'react';
import type { Route } from '../route';
import { AddDialog } from './add-dialog';
import { DocumentList } from './document-list';
import { DocumentReader } from './document-reader';
import { closePanel, usePanel } from './panel-store';
import './documents.css';

export function DocumentPanel({ screen, first }: Pick<Route, 'screen' | 'first'>): ReactNode {
  const { library, place, adding } = usePanel();
  useEffect(closePanel, [screen, first]);
  return (
    <>
      {library !== null && <DocumentList key={library} symbol={library} />}
      {place && <DocumentReader key={`${place.id} ${place.cited[0]?.number}`} place={place} />}
      {adding && <AddDialog key={adding.map(({ name }) => name).join()} files={adding} />}
    </>
  );
}
