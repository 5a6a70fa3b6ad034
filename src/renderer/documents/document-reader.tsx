import { useInfiniteQuery } from '@tanstack/react-query';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import type { DocumentPart } from '../../shared/documents/api';
import { withExcerpts } from '../../shared/documents/citation';
import type { Excerpt } from '../../shared/documents/document';
import { api } from '../engine';
import { Loading, Retry } from '../ui/states';
import { Excerpts } from './excerpts';
import { usePanel, type DocumentPlace } from './panel-store';
import { SidePanel } from './side-panel';
import { describeDocument, describeSpot } from './wording';

const STRETCH = 120;
const NEAR_END_PX = 400;

/** A paragraph or a table that two stretches share is made whole again. */
function joined(parts: readonly DocumentPart[]): Excerpt[] {
  return parts.reduce<Excerpt[]>((known, { excerpts }) => {
    const [first, ...rest] = withExcerpts(known, excerpts).slice(known.length);
    const last = known.at(-1);
    if (!first) return known;
    const goesOn = last?.heading === first.heading && describeSpot(last) === describeSpot(first);
    return goesOn
      ? [...known.slice(0, -1), { ...last, passages: [...last.passages, ...first.passages] }, ...rest]
      : [...known, first, ...rest];
  }, []);
}

export function DocumentReader({ place }: { place: DocumentPlace }): ReactNode {
  const { id, title, document, cited, kept } = place;
  const [first] = cited;
  const start = (first?.number ?? 1) - STRETCH / 2;
  const query = useInfiniteQuery({
    queryKey: ['document', id, start],
    initialPageParam: start,
    queryFn: ({ pageParam: from }) =>
      api.documents.read({ id, from: Math.max(1, from), to: from + STRETCH - 1 }),
    getPreviousPageParam: (part, _, from) => (part && from > 1 ? from - STRETCH : null),
    getNextPageParam: (part, _, from) => (part && from + STRETCH <= part.passages ? from + STRETCH : null),
  });
  const parts = query.data?.pages.filter((part) => part !== null) ?? [];
  const read = joined(parts);
  const holdsFirst = ({ passages }: Excerpt): boolean =>
    passages.some(({ number, text }) => number === first?.number && text === first.text);
  // A copy that was split into other sentences would highlight the wrong words.
  const isGone = query.data !== undefined && (first ? !read.some(holdsFirst) : parts.length === 0);
  const excerpts = isGone ? kept : read;
  const spot = excerpts.find(holdsFirst);
  const known = parts[0]?.document ?? document;

  const pages = useRef<HTMLDivElement>(null);
  const fromEnd = useRef<number | null>(null);
  const firstNumber = excerpts[0]?.passages[0]?.number;
  useLayoutEffect(() => {
    const element = pages.current;
    if (element && fromEnd.current !== null) element.scrollTop = element.scrollHeight - fromEnd.current;
    else {
      const mark = element?.querySelector('mark');
      mark?.scrollIntoView({ block: 'center' });
      mark?.closest('.rows')?.scrollIntoView({ block: 'center' });
    }
  }, [firstNumber]);
  const readEarlier = (): void => {
    if (pages.current) fromEnd.current = pages.current.scrollHeight - pages.current.scrollTop;
    void query.fetchPreviousPage();
  };
  const readOn = (): void => {
    if (query.hasNextPage && !query.isFetching) void query.fetchNextPage();
  };

  const about = (
    <>
      {known && <small>{describeDocument(known)}</small>}
      {spot && describeSpot(spot) && <small>{describeSpot(spot)}</small>}
      {isGone && (
        <p className="callout">
          This document is not in your library.{kept.length > 0 && ' Below is what the debate kept of it.'}
        </p>
      )}
      {query.error && <Retry message={query.error.message} onRetry={() => void query.refetch()} />}
    </>
  );
  return (
    <SidePanel title={title} about={about} onClose={() => usePanel.setState({ place: null })}>
      <div
        ref={pages}
        className="pages"
        role="document"
        aria-label="Its text"
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX && !query.error) readOn();
        }}
      >
        {query.isPending && <Loading>Opening the document…</Loading>}
        {!isGone && query.hasPreviousPage && <button onClick={readEarlier}>Show what comes before</button>}
        <Excerpts excerpts={excerpts} cited={cited} />
        {!isGone && query.hasNextPage && <button onClick={readOn}>Show what follows</button>}
      </div>
    </SidePanel>
  );
}
