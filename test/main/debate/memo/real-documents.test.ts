import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readDocument } from '../../../../src/main/sources/documents/read/read-document';
import { memoPassages } from '../../../../src/shared/debate/memo-layout';
import { asFile, debateToEnd, testCore } from '../../../support/test-core';
import { hasTestData, testData } from '../../../support/test-data';

const DOCUMENTS = [
  'edgar/NVDA-10-K-2025-01-26.htm',
  'releases/NVDA-2025-02-26.html',
  'transcripts/NVDA-2025-02-26.txt',
];

describe.skipIf(!hasTestData)("with no model, on NVIDIA's results of 2025-02-26", () => {
  it('the next day has the outlook and the fall in gross margin, each with its quotation, and the day before has neither', async () => {
    const core = testCore();
    for (const name of DOCUMENTS) {
      const parsed = await readDocument({ name, bytes: readFileSync(testData('documents', name)) });
      const listing = { symbol: 'NVDA', origin: 'user' as const, source: name, url: null };
      core.documents.add(
        { ...listing, title: name, kind: parsed.kind, knownAt: '2025-02-26T22:00:00.000Z' },
        parsed,
      );
    }
    const file = asFile('NVDA.csv', readFileSync(testData('prices', 'NVDA.csv')));
    const linesAt = async (asOf: string, format: string) =>
      memoPassages((await debateToEnd(core, { symbol: 'NVDA', file, asOf, format })).verdict.memo);

    for (const format of ['war-room', 'bull-bear']) {
      const lines = await linesAt('2025-02-27', format);
      for (const [topic, figure] of [
        [/outlook/, '43.0'],
        [/margin fell/, '73.0'],
      ] as const) {
        const line = lines.find(({ text }) => topic.test(text) && text.includes(figure));
        expect(line.quotes.some(({ text }) => text.includes(figure))).toBe(true);
      }
      expect(lines.filter(({ check }) => check === 'contradicted' || check === 'unsupported')).toEqual([]);
    }
    expect((await linesAt('2025-02-25', 'war-room')).flatMap(({ quotes = [] }) => quotes)).toEqual([]);
  }, 60_000);
});
