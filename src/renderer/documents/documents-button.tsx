import { skipToken } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { chosenSymbol, useSetup } from '../debate/setup/setup-store';
import { orpc, useQuery } from '../engine';
import { closePanel, showLibrary, usePanel } from './panel-store';
import { describeLateness } from './wording';

export function DocumentsButton(): ReactNode {
  const symbol = useSetup(chosenSymbol);
  const asOf = useSetup(({ readsUntil }) => readsUntil);
  const isOpen = usePanel(({ library }) => library !== null);
  const { data = [] } = useQuery(
    orpc.documents.list.queryOptions({ input: symbol ? { symbol } : skipToken }),
  );
  const readable = data.filter(({ knownAt }) => describeLateness(knownAt, asOf) === null).length;
  useEffect(closePanel, [symbol]);
  return (
    <button
      disabled={symbol === null}
      aria-expanded={isOpen}
      onClick={() => (isOpen || symbol === null ? closePanel() : showLibrary(symbol))}
    >
      Documents
      {data.length > 0 && (
        <b className="count">{readable < data.length ? `${readable} of ${data.length}` : readable}</b>
      )}
    </button>
  );
}
