import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readDocument } from '../../../../../src/main/sources/documents/read/read-document';
import { hasTestData, testData } from '../../../../support/test-data';

const bytesAt = (path: string) => readFileSync(testData('documents', path));
const read = (path: string) => readDocument({ name: path, bytes: bytesAt(path) });

/** The years for which a filing's inline XBRL tags each figure. */
function taggedYears(html: string) {
  const contexts = html.matchAll(/<xbrli:context id="([^"]+)">.*?<xbrli:(?:endDate|instant)>(\d{4})/gs);
  const yearOf = new Map([...contexts].map(([, id, year]) => [id, year]));
  const tags = [...html.matchAll(/<ix:nonFraction[^>]*contextRef="([^"]+)"[^>]*>([\d,]{5,})</g)];
  return (figure: string) => tags.filter((tag) => tag[2] === figure).map((tag) => yearOf.get(tag[1]));
}

describe.skipIf(!hasTestData)('real documents', () => {
  it.each(['edgar/NVDA-10-K-2025-01-26.htm', 'edgar/AAPL-10-Q-2025-06-28.htm'])(
    'puts each figure of %s under the year that its XBRL gives',
    async (path) => {
      const yearsOf = taggedYears(bytesAt(path).toString());
      const statements = (await read(path)).blocks.filter(
        ({ heading, section }) => heading && /^Item (?:15|1)\./.test(section),
      );
      const placed = statements.flatMap(({ heading, passages }) => {
        const years = heading
          .split('\n')
          .at(-1)
          .split('|')
          .map((head) => /20\d\d/.exec(head)?.[0]);
        // An opening balance is tagged with the year before.
        return passages
          .filter((row) => !/beginning/i.test(row))
          .flatMap((row) =>
            row.split('|').map((cell, at) => ({
              row,
              year: at > 0 && years[at],
              tagged: yearsOf(cell.replace(/[ $()]/g, '')),
            })),
          );
      });
      const checked = placed.filter(({ year, tagged }) => year && tagged.length > 0);
      expect(checked.length).toBeGreaterThan(400);
      expect(checked.filter(({ year, tagged }) => !tagged.includes(year))).toEqual([]);
    },
  );

  it("finds a PDF's statements on their pages", async () => {
    const { title, blocks } = await read('pdf/AAPL-10-Q-2023-07-01.pdf');
    const statements = blocks.filter(({ heading }) => /^condensed consolidated/i.test(heading));
    expect([title, ...statements.map(({ page }) => page)]).toEqual([
      'Apple 10-Q, quarter to 2023-07-01',
      4,
      5,
      6,
      7,
      8,
    ]);
  });

  it("finds a newsroom page's outlook, and every speaker of a call in Windows-1252", async () => {
    const release = await read('releases/NVDA-2025-02-26.html');
    expect([release.kind, release.blocks.filter(({ section }) => section === 'Outlook').length]).toEqual([
      'release',
      6,
    ]);
    const call = await read('transcripts/AAPL-2020-10-29.txt');
    expect(new Set(call.blocks.flatMap(({ section }) => section ?? [])).size).toBe(12);
  });
});
