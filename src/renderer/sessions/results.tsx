import { useState, type ReactNode } from 'react';
import type { Filters } from '../../shared/library/query';
import { BIN_DAYS, WHAT_OUTLIVES, countSessions } from '../../shared/library/views';
import { api } from '../engine';
import { ExportMenu } from '../export/export-menu';
import { go, linkTo } from '../route';
import { Failure, Loading, Retry, useWork } from '../ui/states';
import { clearFilters, isFiltered } from './filter-bar';
import { LibraryTable } from './library-table';
import { dropFromList, restartList, usePages } from './use-pages';

/** Asks once more, since this can't be undone. */
function EmptyBin({ count, onEmpty }: { count: number; onEmpty(): void }): ReactNode {
  const [asked, setAsked] = useState(false);
  if (!asked || count === 0) {
    return (
      <button disabled={count === 0} onClick={() => setAsked(true)}>
        Empty the bin…
      </button>
    );
  }
  return (
    <>
      <b>Erase {countSessions(count)} with their notes, prompts and replies? This can&apos;t be undone.</b>
      <button onClick={onEmpty}>Erase for good</button>
      <button autoFocus onClick={() => setAsked(false)}>
        Keep them
      </button>
    </>
  );
}

function Nothing({ filters }: { filters: Filters }): ReactNode {
  if (isFiltered(filters)) return <p className="state">No session matches. Try fewer words or filters.</p>;
  if (filters.bin) return <p className="state">The bin is empty.</p>;
  return (
    <p className="state">
      No debates yet. <a href={linkTo('debate')}>Start one</a>, and it will be here to read again, with or
      without a network.
    </p>
  );
}

/**
 * The list, and what can be done with the selected sessions. A selection outlasts a search, to compare across two,
 * but only the rows that are listed are deleted or restored.
 */
export function Results({ filters, inBin }: { filters: Filters; inBin: number }): ReactNode {
  const pages = usePages(filters);
  const [selected, setSelected] = useState<string[]>([]);
  const [deleted, setDeleted] = useState<string[]>([]);
  const changing = useWork(() => setSelected([]));
  const { list } = pages;

  const remove = (ids: string[]): void =>
    changing.mutate(async () => {
      await api.library.delete({ ids });
      setDeleted(ids);
      dropFromList(ids);
    });
  const restore = (ids: string[]): void =>
    changing.mutate(async () => {
      await api.library.restore({ ids });
      setDeleted([]);
      restartList();
    });
  const toggle = (id: string): void =>
    setSelected((ids) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]));
  const listedIds = new Set(list?.items.map(({ id }) => id));
  const inView = selected.filter((id) => listedIds.has(id));
  const noneChosen = changing.isPending || inView.length === 0;

  return (
    <>
      <div className="row">
        {filters.bin ? (
          <>
            <button disabled={noneChosen} onClick={() => restore(inView)}>
              Restore
            </button>
            {!isFiltered(filters) && (
              <EmptyBin
                key={inBin}
                count={inBin}
                onEmpty={() => changing.mutate(() => api.library.emptyBin().then(restartList))}
              />
            )}
          </>
        ) : (
          <>
            <button disabled={selected.length !== 1} onClick={() => go('replay', ...selected)}>
              Replay
            </button>
            <button disabled={selected.length !== 2} onClick={() => go('compare', ...selected)}>
              Compare
            </button>
            <ExportMenu id={selected.length === 1 ? selected[0] : undefined} />
            <button disabled={noneChosen} onClick={() => remove(inView)}>
              Delete
            </button>
            {selected.length === 0 && (
              <span className="muted">Select one to replay or export, or two to compare.</span>
            )}
          </>
        )}
        {selected.length > 0 && (
          <button className="link" onClick={() => setSelected([])}>
            Unselect {selected.length}
            {list &&
              inView.length < selected.length &&
              ` (${selected.length - inView.length} not in this list)`}
          </button>
        )}
        <span className="grow" />
        {isFiltered(filters) && (
          <button className="link" onClick={clearFilters}>
            Show all
          </button>
        )}
        <span className="muted" role="status">
          {list &&
            list.items.length > 0 &&
            `${list.next === null ? '' : 'The newest '}${countSessions(list.items.length)}`}
        </span>
        {list?.next && (
          <button className="link" onClick={pages.more}>
            Show more
          </button>
        )}
      </div>
      {deleted.length > 0 && (
        <p className="callout undo" role="status">
          Moved {countSessions(deleted.length)} to the bin for {BIN_DAYS} days. {WHAT_OUTLIVES}{' '}
          <button key={deleted.join()} autoFocus onClick={() => restore(deleted)}>
            Undo
          </button>
        </p>
      )}
      {changing.error && <Failure message={changing.error.message} />}
      {pages.error && <Retry message={pages.error.message} onRetry={restartList} />}
      {!pages.error && !list && <Loading>Loading sessions…</Loading>}
      {list && list.unindexed > 0 && (
        <p className="callout" role="status">
          Not searched yet: {countSessions(list.unindexed)}, still being indexed. Their matches will appear
          here.
        </p>
      )}
      {list?.items.length === 0 && list.unindexed === 0 && <Nothing filters={filters} />}
      {list && list.items.length > 0 && (
        <LibraryTable
          key={JSON.stringify(filters)}
          items={list.items}
          selected={selected}
          onToggle={toggle}
          onDelete={(id) => remove(inView.includes(id) ? inView : [id])}
          onNearEnd={pages.more}
        />
      )}
    </>
  );
}
