import { skipToken } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { excerptText, type Excerpt, type LibraryDocument } from '../../shared/documents/document';
import { useSetup } from '../debate/setup/setup-store';
import { api, debounced, orpc, refetch, useQuery } from '../engine';
import { ActionButton, QueryStatus } from '../ui/states';
import { chooseDocuments, closePanel, usePanel } from './panel-store';
import { Progress } from './progress';
import { SidePanel } from './side-panel';
import { describeDocument, describeLateness, describeSpot } from './wording';

const MOST_HITS = 20;

function Entry({ document, excerpt, children }: EntryProps): ReactNode {
  const lateness = describeLateness(
    document.knownAt,
    useSetup(({ readsUntil }) => readsUntil),
  );
  const place = {
    id: document.id,
    title: document.title,
    document,
    cited: excerpt?.passages ?? [],
    kept: [],
  };
  return (
    <li>
      <button className="link" onClick={() => usePanel.setState({ place })}>
        <bdi>{document.title}</bdi>
      </button>
      <small>{describeDocument(document)}</small>
      {lateness && <small className="late">{lateness}</small>}
      {children}
    </li>
  );
}

interface EntryProps {
  document: LibraryDocument;
  excerpt?: Excerpt;
  children: ReactNode;
}

/** A file of the user's can't be fetched again, so removing asks twice. */
function Remove({ document: { id, title } }: { document: LibraryDocument }): ReactNode {
  const [isAsked, setAsked] = useState(false);
  const remove = (): Promise<void> => api.documents.remove({ id }).then(() => refetch(orpc.documents.key()));
  return (
    <>
      <button
        className="quiet remove"
        aria-label={`${isAsked ? 'Keep' : 'Remove'} ${title}`}
        onClick={() => setAsked(!isAsked)}
      >
        {isAsked ? 'Keep' : 'Remove'}
      </button>
      {isAsked && (
        <p className="row">
          <ActionButton work={remove}>Remove it</ActionButton>
          <small>Past debates keep what they quoted.</small>
        </p>
      )}
    </>
  );
}

export function DocumentList({ symbol }: { symbol: string }): ReactNode {
  const [typed, setTyped] = useState('');
  const query = typed.trim();
  const isCovered = usePanel(({ place }) => place !== null);
  const list = useQuery(orpc.documents.list.queryOptions({ input: { symbol } }));
  const search = useQuery(
    debounced(
      200,
      orpc.documents.search.queryOptions({ input: query ? { symbol, query, limit: MOST_HITS } : skipToken }),
    ),
  );
  const tools = (
    <>
      <div className="row">
        <input
          type="search"
          className="grow"
          aria-label="Search the documents"
          placeholder="Search the documents"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <button onClick={chooseDocuments}>Add a document</button>
      </div>
      <Progress />
    </>
  );
  return (
    <SidePanel title={`Documents on ${symbol}`} about={tools} onClose={() => isCovered || closePanel()}>
      <div className="pages">
        {query ? (
          <>
            <QueryStatus query={search}>Searching…</QueryStatus>
            {search.data?.length === 0 && <p className="state">Nothing matches. Try other words.</p>}
            <ul className="document-list" aria-label="Matches">
              {search.data?.map(({ document, excerpt }) => (
                <Entry key={`${document.id} ${excerpt.passages[0]?.number}`} {...{ document, excerpt }}>
                  <small>{describeSpot(excerpt)}</small>
                  <p className="found">{excerptText(excerpt)}</p>
                </Entry>
              ))}
            </ul>
          </>
        ) : (
          <>
            <QueryStatus query={list}>Loading the documents…</QueryStatus>
            {list.data?.length === 0 && (
              <p className="state">
                No documents yet. Drop a PDF, a transcript or a saved page on this window. A US company&apos;s
                filings are fetched when a debate starts, once Settings has your contact for the SEC.
              </p>
            )}
            <ul className="document-list" aria-label="Documents">
              {list.data?.map((document) => (
                <Entry key={document.id} document={document}>
                  <Remove document={document} />
                </Entry>
              ))}
            </ul>
          </>
        )}
      </div>
    </SidePanel>
  );
}
