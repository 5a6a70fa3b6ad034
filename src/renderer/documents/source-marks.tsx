import type { ComponentProps, ReactNode } from 'react';
import { describePlace } from '../../shared/documents/citation';
import {
  dayOf,
  excerptText,
  type DocumentReading,
  type Excerpt,
  type Quote,
} from '../../shared/documents/document';
import { DAY_MS } from '../../shared/time';
import { useFacts, type Facts } from '../debate/dossier-scope';
import { TipButton } from '../ui/tip-button';
import { showPlace, type DocumentPlace } from './panel-store';
import { KIND_NAMES } from './wording';

/** Passages that stand together in one place. */
type Quotation = [Omit<Quote, 'id'>, ...Omit<Quote, 'id'>[]];

/** Passages this near each other are in sight together. */
const NEARBY = 12;

function placeOf(quotes: Quotation, reading: DocumentReading | undefined): DocumentPlace {
  const [{ document: id, title, number, page, section, heading }] = quotes;
  const cited = quotes.map((quote) => ({ number: quote.number, text: quote.text }));
  const kept = (reading?.excerpts ?? [])
    .filter(
      ({ document, passages }) =>
        document === id && passages.some((one) => Math.abs(one.number - number) <= NEARBY),
    )
    .toSorted((a, b) => (a.passages[0]?.number ?? 0) - (b.passages[0]?.number ?? 0));
  const isKept = kept.some(({ passages }) => passages.some((one) => one.number === number));
  return {
    id,
    title,
    document: reading?.documents.find((document) => document.id === id),
    cited,
    kept: isKept ? kept : [{ document: id, page, section, heading, passages: cited }],
  };
}

/** Sentences that had others between them show the gap. */
function wordsOf(quotes: Quotation): string {
  const [{ heading }] = quotes;
  const passages = quotes.map(({ number, text }, index) => {
    const skips = heading === null && index > 0 && quotes[index - 1]?.number !== number - 1;
    return { number, text: skips ? `[…] ${text}` : text };
  });
  return excerptText({ heading, passages });
}

/** Shows the document's own words under the pointer, and opens the document at them. */
export function QuoteButton({
  quotes,
  ...button
}: ComponentProps<'button'> & { quotes: Quotation }): ReactNode {
  const { reading } = useFacts().dossier;
  const [first] = quotes;
  const tip = (
    <>
      <q>{wordsOf(quotes)}</q>
      <small>{describePlace(first)}</small>
    </>
  );
  return <TipButton {...button} tip={tip} onClick={() => showPlace(placeOf(quotes, reading))} />;
}

/** `Release`, or `Annual report p. 38`. One that is not the last quarter's or year's has its month, so that it isn't taken for the latest. */
function shortName({ document: id, title, page }: Quotation[0], { reading, asOf }: Facts): string {
  const documents = reading?.documents ?? [];
  const document = documents.find((one) => one.id === id);
  const onPage = page === null ? '' : ` p. ${page}`;
  if (!document || document.kind === 'other') return title + onPage;
  if (document.kind === 'article') return document.source + onPage;
  const days = (Date.parse(asOf ?? document.knownAt) - Date.parse(document.knownAt)) / DAY_MS;
  const isLatest =
    documents.find(({ kind }) => kind === document.kind) === document &&
    days <= (document.kind === 'annual-report' ? 366 : 92);
  return `${KIND_NAMES[document.kind]}${isLatest ? '' : ` ${dayOf(document).slice(0, 7)}`}${onPage}`;
}

/** What a tool read. */
export function ExcerptMarks({ excerpts }: { excerpts: Excerpt[] }): ReactNode {
  const documents = useFacts().dossier.reading?.documents;
  const quotes = excerpts.flatMap(({ passages, ...place }) => {
    const title = documents?.find(({ id }) => id === place.document)?.title;
    return title === undefined ? [] : passages.map((passage) => ({ ...place, title, ...passage }));
  });
  return <SourceMarks quotes={quotes} />;
}

export function SourceMarks({ quotes }: { quotes: readonly Quotation[0][] }): ReactNode {
  const { dossier } = useFacts();
  const byDocument = [...Map.groupBy(quotes, ({ document }) => document).values()].flat();
  const places = Map.groupBy(byDocument, ({ document, page, section, heading }) =>
    JSON.stringify([document, page, section, heading]),
  );
  const runs: Quotation[] = [];
  for (const quoted of places.values()) {
    let run: Quotation | null = null;
    for (const quote of quoted.toSorted((a, b) => a.number - b.number)) {
      if (run && quote.number - run[0].number <= NEARBY) run.push(quote);
      else runs.push((run = [quote]));
    }
  }
  return runs.map((run, index) => {
    const [{ document, number, page }] = run;
    const name = shortName(run[0], dossier);
    // A document is named once, and its further places by their page or their turn.
    const turn = runs.slice(0, index + 1).filter(([one]) => one.document === document).length;
    const isSame = runs[index - 1]?.[0].document === document;
    return (
      <QuoteButton
        key={`${document} ${number}`}
        className="chip source"
        quotes={run}
        aria-label={isSame && page === null ? `${name} ${turn}` : name}
      >
        {!isSame ? name : page === null ? turn : `p. ${page}`}
      </QuoteButton>
    );
  });
}
