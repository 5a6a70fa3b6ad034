import { describe, expect, it } from 'vitest';
import { forThePage } from '../../../../src/main/app/page-errors';
import { noteKey } from '../../../../src/shared/portfolio/notes';
import { formOf, itemOf } from '../../../../src/shared/portfolio/row-form';
import { holdings, portfolioUnder, table, trades } from './support';

const [JAN, JUN, NOV] = ['2025-01-06,BUY,XYZ,10,100', '2025-06-02,BUY,XYZ,5,90', '2026-11-02,BUY,XYZ,2,80'];

function edit(portfolio, { id, item }, change) {
  portfolio.saveRow({ id, ...itemOf({ ...formOf(item), ...change }, item) });
}
const rowsOf = (portfolio) => portfolio.rows({ symbol: '', page: 0 }).rows;

describe('importing', () => {
  it('counts both of two identical fills, and nothing on a second import', async () => {
    const { portfolio, held } = portfolioUnder('us');
    const file = trades('fills.csv', ...Array(2).fill('2025-12-03 16:07:14,BUY,IREN,1,40.20'));
    expect(await portfolio.preview([file])).toMatchObject([{ counts: { added: 2 } }]);
    expect(await held()).toEqual({});
    await portfolio.import([file]);
    expect(await portfolio.import([file])).toMatchObject([
      { counts: { added: 0, known: 2 }, importId: null },
    ]);
    expect(await held()).toEqual({ IREN: '2' });
  });

  it('merges overlapping files, and an undo keeps what the other still has', async () => {
    const { portfolio, held } = portfolioUnder('us');
    const [first, second] = await portfolio.import([trades('a.csv', JAN, JUN), trades('b.csv', JUN, NOV)]);
    expect(await held()).toEqual({ XYZ: '17' });
    expect(await portfolio.undo(first.importId)).toMatchObject({ rows: 2, ownRows: 1 });
    expect(await held()).toEqual({ XYZ: '7' });
    await portfolio.undo(second.importId);
    expect(rowsOf(portfolio)).toEqual([]);
  });

  it('names a command for an unknown layout in the terminal, but not in the window', async () => {
    const strange = table('odd.csv', 'Wann,Ding,Zahl,Wert', '2025-01-06,XYZ,1,2');
    const error = await portfolioUnder('us')
      .portfolio.import([strange])
      .catch((thrown) => thrown);
    expect(error.message).toMatch(/on the Portfolio screen, or with "rostrum portfolio import --map"\.$/);
    expect(forThePage(error).message).toMatch(/on the Portfolio screen\.$/);
  });

  it('stores nothing when one file is refused', async () => {
    const { portfolio } = portfolioUnder('us');
    const strange = table('odd.csv', 'Wann,Ding,Zahl,Wert', '2025-01-06,XYZ,1,2');
    await expect(portfolio.import([trades('a.csv', JAN), strange])).rejects.toThrow(
      /odd.csv is in no layout/,
    );
    expect([rowsOf(portfolio), portfolio.imports()]).toEqual([[], []]);
  });

  it('remembers a mapping for the next file of that layout', async () => {
    const { portfolio, held } = portfolioUnder('us');
    const odd = (row: string) => table('odd.csv', 'Wann,Tat,Ding,Zahl,Wert', row);
    const columns = { date: 'Wann', type: 'Tat', symbol: 'Ding', quantity: 'Zahl', price: 'Wert' };
    await portfolio.import([
      { ...odd('2025-01-06,rein,XYZ,3,2'), mapping: { columns, types: { rein: 'buy' } } },
    ]);
    await portfolio.import([odd('2026-01-06,rein,XYZ,4,2')]);
    expect(await held()).toEqual({ XYZ: '7' });
  });

  it('keeps an edit and a removal through a second import', async () => {
    const { portfolio, held } = portfolioUnder('us');
    await portfolio.import([trades('a.csv', JAN, JUN)]);
    const [june, january] = rowsOf(portfolio);
    edit(portfolio, january, { quantity: '11' });
    portfolio.removeRow(june.id);
    await portfolio.import([trades('longer.csv', JAN, JUN, NOV)]);
    expect(await held()).toEqual({ XYZ: '13' });
    for (const { id } of [june, january]) portfolio.restoreRow(id);
    expect(await held()).toEqual({ XYZ: '17' });
  });

  it('keeps a position with an unread row out of the plan until that is dismissed', async () => {
    const { portfolio, open, planned } = portfolioUnder('us');
    await portfolio.import([trades('a.csv', JAN, '2025-02-03,WIBBLE,XYZ,3,1')]);
    portfolio.note({ kind: 'price', symbol: 'XYZ', price: '50', currency: null, date: '2026-12-10' });
    const [mend] = await open();
    expect([mend.kind, await planned()]).toEqual(['row', []]);
    const dismissal = { kind: 'dismissal', mendId: mend.id } as const;
    portfolio.note(dismissal);
    expect(await planned()).toEqual(['XYZ']);
    portfolio.forget(noteKey(dismissal));
    expect(await planned()).toEqual([]);
  });
});

describe('a holdings file', () => {
  it('is checked against the history and never added to it', async () => {
    const { portfolio, held, open, planned } = portfolioUnder('us');
    await portfolio.import([
      trades('a.csv', JAN),
      holdings('now.csv', 'XYZ,15,1450,,50', 'ABC,4,400,2024-03-01,60'),
    ]);
    expect(await held()).toEqual({ XYZ: '10', ABC: '4' });
    expect(await open()).toMatchObject([
      { kind: 'mismatch', symbol: 'XYZ', message: expect.stringMatching(/15 XYZ .* add up to 10/) },
    ]);
    expect(await planned()).toEqual(['ABC']);
    await portfolio.import([trades('b.csv', JUN)]);
    expect(await planned()).toEqual(['XYZ', 'ABC']);
  });

  it('asks before it takes two names for one account, or for two', async () => {
    const { portfolio, held, open } = portfolioUnder('us');
    await portfolio.import([
      trades('a.csv', JAN),
      { ...holdings('now.csv', 'XYZ,10,1000,2025-01-06,50'), account: 'Broker 1234' },
    ]);
    const [question] = await open();
    expect([question.kind, await held()]).toEqual(['same-account', { XYZ: '10' }]);
    portfolio.note({ kind: 'dismissal', mendId: question.id });
    expect(await held()).toEqual({ XYZ: '20' });
    portfolio.note({ kind: 'same-account', name: 'Main', sameAs: 'Broker 1234' });
    expect([await held(), await open()]).toEqual([{ XYZ: '10' }, []]);
  });

  it('has lots that are as old as it says, not as new as the import', async () => {
    const { portfolio, profile } = portfolioUnder('us');
    const file = holdings(
      'lots.csv',
      'XYZ,10,1000,2024-03-01,50',
      'XYZ,5,100,2024-06-03,50',
      'XYZ,2,90,2026-12-01,50',
    );
    const [{ washSale, alone }] = (await portfolio.harvestBook({ profile, file })).book.positions;
    expect(washSale.recentPurchases).toMatchObject([{ date: '2026-12-01', quantity: '2' }]);
    expect(alone.allowedLoss).not.toBe('0.00');
    expect(portfolio.imports()).toEqual([]);
  });

  it('replaces an older one, and keeps a date that was typed for an unchanged holding', async () => {
    const { portfolio, held, open } = portfolioUnder('us');
    await portfolio.import([holdings('old.csv', 'XYZ,10,1000,,50', 'ABC,4,400,2024-03-01,60')]);
    const [mend] = await open();
    expect(mend).toMatchObject({ kind: 'no-date', symbol: 'XYZ' });
    edit(portfolio, portfolio.row(mend.rowId), { acquired: '2024-01-02' });
    const [{ warnings }] = await portfolio.import([holdings('new.csv', 'XYZ,10,1000,,45')]);
    expect(warnings[0]).toContain('only the newer one counts');
    expect([await held(), await open()]).toEqual([{ XYZ: '10' }, []]);
    expect((await portfolio.view()).positions).toMatchObject([{ gain: '-550.00', term: 'long' }]);
  });
});
