import { debateInMemory } from '../../../../src/main/debate/round-loop';
import { openSession } from '../../../../src/shared/debate/session';
import type { DocumentReading } from '../../../../src/shared/documents/document';
import { debateToEnd, testCore } from '../../../support/test-core';
import { STOCK, documentOf, importInto } from '../../features/export/sessions';

const listed = (id: string, origin, title: string, knownAt: string) => ({
  id,
  symbol: 'ACME',
  title,
  kind: 'other' as const,
  origin,
  source: origin === 'user' ? `${title}.pdf` : '8-K',
  url: origin === 'web' ? 'https://news.example/acme?reader=OCELOT' : null,
  knownAt,
  pages: null,
});

const excerpt = (document: string, page: number | null, section: string, texts: Record<number, string>) => ({
  document,
  page,
  section,
  heading: null,
  passages: Object.entries(texts).map(([number, text]) => ({ number: Number(number), text })),
});

/** An invented filing (d1), a note of the user's (d2) and an article (d3), all public at `knownAt`. */
export const readingAt = (knownAt: string): DocumentReading => ({
  documents: [
    listed('filing', 'sec', 'Acme release', knownAt),
    listed('note', 'user', 'PANGOLIN notes', knownAt),
    listed('story', 'web', 'Acme wins an order', knownAt),
  ],
  excerpts: [
    excerpt('filing', 2, 'Outlook', {
      7: 'Acme expects sales of $910 million next quarter.',
      8: 'Gross margin slipped to 41.5% on <b>freight</b> costs.',
      9: 'Anvil tariffs are under review.',
    }),
    excerpt('note', 1, 'Visits', { 3: 'Dealers in WALLAROO report full shelves.' }),
    excerpt('story', null, 'Orders', {
      1: `A rail firm ordered anvils${', and then more'.repeat(40)}. THE END`,
    }),
  ],
  highlights: [
    { topic: 'outlook', text: 'The outlook is for sales of $910 million.', cites: ['d1.7'], lean: 0 },
    { topic: 'margins', text: 'Gross margin fell to 41.5%.', cites: ['d1.8'], lean: -1 },
    { topic: 'new-risk', text: 'Shelves in WALLAROO are full.', cites: ['d2.3'], lean: -1 },
    { topic: 'move', text: 'A story of that day tells of an order.', cites: ['d3.1'], lean: 0 },
    { topic: 'question', text: 'This bears on your question.', cites: ['d1.9'], lean: 0 },
  ],
});

export const CHAIR_MODEL = { provider: 'openai' as const, baseUrl: null, model: 'stand-in' };

interface Scene {
  request?: object;
  question?: string;
  /** Changes the invented documents. */
  reading?: (reading: DocumentReading) => DocumentReading | undefined;
  /** What a model in the chair replies. */
  chair?: object;
}

/** A debate of rule agents on rising prices and those documents, stored through a session file. */
export async function debatedOnDocuments({ request, question, reading = (all) => all, chair }: Scene = {}) {
  const first = testCore();
  const document = documentOf(first, (await debateToEnd(first, { ...STOCK, ...request })).id);
  const [{ at, event: begun }] = document.events;
  const started = {
    ...begun,
    dossier: { ...begun.dossier, question, reading: reading(readingAt(begun.dossier.asOf)) },
    terms: { ...begun.terms, seating: chair ? { chair: CHAIR_MODEL } : {} },
  };
  const { events } = await debateInMemory(openSession(document.id, started), {
    ask: async (turn, choice) => turn.byModel(choice).read(chair),
  });
  const core = testCore();
  await importInto(core, {
    ...document,
    events: [started, ...events].map((event, seq) => ({ seq, at, event })),
  });
  return { core, session: core.sessions.read(document.id) };
}
