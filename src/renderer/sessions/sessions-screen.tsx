import { useEffect, useRef, type ReactNode } from 'react';
import { BIN_DAYS, WHAT_OUTLIVES } from '../../shared/library/views';
import { orpc, useQuery } from '../engine';
import { ExportList } from '../export/export-menu';
import { ImportButton } from '../export/import-button';
import { useKeyDown } from '../ui/keyboard';
import { InlineError } from '../ui/states';
import { FilterBar, setFilter, useFilters } from './filter-bar';
import { focusRow } from './library-table';
import { Results } from './results';
import { restartList } from './use-pages';
import './sessions.css';

export function SessionsScreen(): ReactNode {
  const filters = useFilters();
  const facets = useQuery(orpc.library.facets.queryOptions({ refetchInterval: 10_000 }));
  const search = useRef<HTMLInputElement>(null);

  const inBin = facets.data?.inBin ?? 0;
  useKeyDown((event) => {
    if (event.key !== '/' || (event.target as Element).matches('input:not([type=checkbox]), select')) return;
    event.preventDefault();
    search.current?.focus();
  });
  useEffect(() => () => setFilter('bin', false), []);

  return (
    <main className="page sessions-screen">
      <header className="row">
        <h1>{filters.bin ? 'Deleted sessions' : 'Sessions'}</h1>
        <input
          ref={search}
          type="search"
          aria-label="Search or filter sessions"
          placeholder="Search what was said, headlines, tags and notes"
          maxLength={2000}
          value={filters.text ?? ''}
          onChange={(event) => setFilter('text', event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'ArrowDown' || event.nativeEvent.isComposing) return;
            event.preventDefault();
            focusRow(document.querySelector('.library tbody'));
          }}
        />
        <button onClick={() => setFilter('bin', !filters.bin)}>
          {filters.bin ? 'Back to sessions' : inBin > 0 ? `Bin (${inBin})` : 'Bin'}
        </button>
        <ExportList filters={filters} />
        <ImportButton onImported={restartList} />
      </header>
      <FilterBar facets={facets.data} />
      <InlineError error={facets.error} about="The tags, the models and the bin" />
      <Results key={String(filters.bin)} filters={filters} inBin={inBin} />
      <small>
        {filters.bin ? (
          `A deleted session is erased for good after ${BIN_DAYS} days. ${WHAT_OUTLIVES}`
        ) : (
          <>
            <kbd>/</kbd> search · <kbd>↑</kbd> <kbd>↓</kbd> move · <kbd>Enter</kbd> open · <kbd>Space</kbd>{' '}
            select · <kbd>R</kbd> replay · <kbd>Delete</kbd> move to the bin
          </>
        )}
      </small>
    </main>
  );
}
