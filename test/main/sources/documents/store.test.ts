import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { restoreFile } from '../../../../src/main/features/backup/restore';
import { writeBackup } from '../../../../src/main/store/backup/write-backup';
import { PAGES, generatedFiling, metaOf, parsed, prose, table } from '../../../support/generated-filing';
import { tempFolder } from '../../../support/temp-folder';
import { testCore } from '../../../support/test-core';

const NOTE = parsed([
  prose(1, 'Kettles', 'One.', 'Two.'),
  prose(1, 'Empty'),
  table(2, null, 'Units', ['Three | 3', 'Four | 4']),
]);

describe('the store of documents', () => {
  it('keeps the same content once for a symbol, with the date given last', () => {
    const store = testCore().services().documents;
    const first = store.add(metaOf(NOTE, 'note'), NOTE);
    const again = store.add(
      metaOf(NOTE, 'note', { symbol: 'ketl', knownAt: '2025-01-02T00:00:00.000Z' }),
      NOTE,
    );
    const other = store.add(metaOf(NOTE, 'note', { symbol: 'TOST' }), NOTE);
    expect(again.id).toBe(first.id);
    expect(other.id).not.toBe(first.id);
    expect(store.list('KETL', Date.parse('2025-01-02T00:00:00Z'))).toEqual([again]);
    expect(store.list('KETL', Date.parse('2025-01-01T23:59:59Z'))).toEqual([]);
    expect(store.list()).toEqual([other, again]);
  });

  it.each([
    ['user', 'sec'],
    ['sec', 'user'],
  ])("goes by the SEC's time for a file that the user dated too early (%s first)", (...origins) => {
    const store = testCore().services().documents;
    const times = { user: '2025-01-02T00:00:00.000Z', sec: '2025-02-03T21:00:00.000Z' };
    for (const origin of origins) store.add(metaOf(NOTE, 'note', { origin, knownAt: times[origin] }), NOTE);
    expect(store.list('KETL')).toMatchObject([{ origin: 'sec', knownAt: times.sec }]);
    expect(store.list('KETL', Date.parse('2025-02-01'))).toEqual([]);
  });

  it('knows a fetched document by each of its keys', () => {
    const store = testCore().services().documents;
    for (const key of ['a', 'b']) store.add(metaOf(NOTE, 'note', { key }), NOTE);
    expect(['a', 'b', 'c'].map((key) => store.has(key))).toEqual([true, true, false]);
  });

  it('numbers passages through the document, and reads a range across its blocks', () => {
    const store = testCore().services().documents;
    const { id } = store.add(metaOf(NOTE, 'note'), NOTE);
    expect(store.read(id, 2, 3)).toEqual([
      { document: id, page: 1, section: 'Kettles', heading: null, passages: [{ number: 2, text: 'Two.' }] },
      {
        document: id,
        page: 2,
        section: null,
        heading: 'Units',
        passages: [{ number: 3, text: 'Three | 3' }],
      },
    ]);
    expect([store.read(id, 5, 9), store.read(id, 3, 2), store.passageCount(id)]).toEqual([[], [], 4]);
  });

  it('leaves nothing of a removed document to the next', () => {
    const store = testCore().services().documents;
    const { id } = store.add(metaOf(NOTE, 'note'), NOTE);
    expect(store.remove(id)?.title).toBe('note');
    const next = parsed([prose(1, null, 'Toasters.')]);
    const ids = [id, store.add(metaOf(next, 'next'), next).id];
    expect([store.get(id), store.remove(id), store.search(ids, 'kettles', 5)]).toEqual([null, null, []]);
  });

  it('is carried by a backup', async () => {
    const [here, filing, file] = [testCore(), generatedFiling(2024), join(tempFolder(), 'backup.db')];
    const document = here.services().documents.add(metaOf(filing, '10-K'), filing);
    await writeBackup(here.host.home, file);
    const there = testCore();
    await there.close();
    await restoreFile(there.host, file);
    const store = testCore({ home: there.host.home }).services().documents;
    expect(store.search([document.id], 'capex', 1)).toMatchObject([
      { document, excerpt: { page: PAGES.cashFlow } },
    ]);
  });
});
