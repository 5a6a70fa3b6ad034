import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, it } from 'vitest';
import type { ParsedDocument } from '../src/main/sources/documents/read/parsed-document';
import { readDocument } from '../src/main/sources/documents/read/read-document';
import { metaOf, prose } from '../test/support/generated-filing';
import { asFile, testCore } from '../test/support/test-core';
import { hasTestData, testData } from '../test/support/test-data';
import { report, timed } from './report';

/** The ranking was not tuned on these companies' questions. Keep it so: score them, and don't read them. */
const HELD_OUT = ['Amazon', 'Best Buy', 'Boeing', 'Johnson & Johnson'];
const NVDA = [
  'edgar/NVDA-10-K-2024-01-28.htm',
  'edgar/NVDA-10-K-2025-01-26.htm',
  'releases/NVDA-2024-11-20.html',
  'releases/NVDA-2025-02-26.html',
  'transcripts/NVDA-2024-11-20.txt',
  'transcripts/NVDA-2025-02-26.txt',
];
const QUERIES = [
  'outlook for next quarter',
  'why did gross margin fall',
  'China export controls',
  'What was the cash conversion cycle in FY2024?',
  'Which segment grew the most?',
];

const bytesAt = (path: string) => readFileSync(testData('documents', path));
const read = (path: string) => readDocument({ name: basename(path), bytes: new Uint8Array(bytesAt(path)) });
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

it.runIf(hasTestData)('FinanceBench', async () => {
  const questions = JSON.parse(bytesAt('financebench/questions.json').toString());
  const store = testCore().services().documents;
  const ids = new Map<string, string>();
  for (const { path, company } of questions) {
    if (ids.has(path)) continue;
    const document = await read(`financebench/${path}`);
    ids.set(path, store.add(metaOf(document, 'A file', { symbol: company }), document).id);
  }
  expect(store.list()).toHaveLength(ids.size);
  const libraries = {
    'its own PDF': ({ path }) => [ids.get(path)],
    "all the company's PDFs": ({ company }) => store.list(company).map(({ id }) => id),
  };
  const sets = { All: questions, 'Held-out': questions.filter(({ company }) => HELD_OUT.includes(company)) };
  const measures = Object.entries(sets).flatMap(([name, asked]) =>
    Object.entries(libraries).map(([among, libraryOf]) => {
      const found = asked.filter((one) =>
        store
          .search(libraryOf(one), one.question, 5)
          .some(
            ({ document, excerpt }) => document.id === ids.get(one.path) && one.page.includes(excerpt.page),
          ),
      );
      return {
        what: `${name} ${asked.length} questions, in ${among} (%)`,
        value: (100 * found.length) / asked.length,
        atLeast: 70,
      };
    }),
  );
  report('FinanceBench: an evidence page is among the first five hits', measures);
});

/** The searches of a library that has each document `own` times for its symbol, and once for each of `others`. */
function searchesOf(documents: ParsedDocument[], own: number, others: number) {
  const core = testCore();
  for (let copy = 0; copy < own + others; copy++) {
    for (const document of documents) {
      const blocks = [...document.blocks, prose(null, null, `Copy ${copy}.`)];
      const symbol = copy < own ? 'NVDA' : `OTHER${copy}`;
      core.services().documents.add(metaOf(document, 'A file', { symbol }), { ...document, blocks });
    }
  }
  return () =>
    QUERIES.map((query) => {
      const startMs = performance.now();
      expect(core.documentLibrary.search({ symbol: 'NVDA', query, limit: 5 })).not.toEqual([]);
      return performance.now() - startMs;
    });
}

it.runIf(hasTestData)('the speed of documents', async () => {
  const core = testCore();
  const file = asFile('10-K.htm', bytesAt(NVDA[1]));
  const adding = await timed(async () => {
    await core.documentLibrary.add({ file, symbol: 'NVDA' });
    expect(core.documentLibrary.search({ symbol: 'NVDA', query: 'capex' })).not.toEqual([]);
  });

  const documents = await Promise.all(NVDA.map(read));
  const libraries = [searchesOf(documents, 1, 0), searchesOf(documents, 1, 9), searchesOf(documents, 10, 0)];
  // By turns, so that a busy moment of the machine slows them alike.
  const rounds = Array.from({ length: 21 }, () => libraries.map((search) => search()));
  const [fewMs, othersMs, ownMs] = libraries.map((_, at) =>
    median(rounds.map((round) => round[at].reduce((sum, ms) => sum + ms) / QUERIES.length)),
  );
  report('Documents', [
    { what: 'A 2 MB 10-K, from added to found (s)', value: adding.ms / 1000, atMost: 5 },
    { what: `Search ${NVDA.length} documents (ms)`, value: fewMs },
    {
      what: '  times as long at ten times the documents, of other symbols',
      value: othersMs / fewMs,
      atMost: 2,
    },
    { what: '  times as long at ten times the documents, of this symbol', value: ownMs / fewMs, atMost: 2 },
    { what: 'The longest search (ms)', value: Math.max(...rounds.flat(2)), atMost: 100 },
  ]);
});
