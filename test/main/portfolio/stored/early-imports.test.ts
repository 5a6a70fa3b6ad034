import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { migrate } from '../../../../src/main/store/migrate';
import { MIGRATIONS } from '../../../../src/main/store/migrations';
import { tempFolder } from '../../../support/temp-folder';
import { portfolioUnder, table } from './support';

const SCHWAB = 'Date,Action,Symbol,Description,Quantity,Price,Fees & Comm,Amount';
const FIDELITY = 'Run Date,Account,Account Number,Action,Symbol,Description,Price ($),Quantity,Amount ($)';
const entry = (type, date, quantity, more = {}) => ({
  type,
  date,
  symbol: 'OAK',
  asset: 'share',
  currency: 'USD',
  quantity,
  ...more,
});
const buy = (date, quantity, amount) => entry('buy', date, quantity, { how: 'purchase', amount });

/** A portfolio as format 21 stored it. */
function storedBefore(...imports) {
  const home = tempFolder();
  const database = new Sqlite(join(home, 'rostrum.db'));
  migrate(database, MIGRATIONS.slice(0, 21));
  for (const [
    at,
    { name, layout = 'Schwab transactions', account, kind = 'taxable', rows },
  ] of imports.entries()) {
    database
      .prepare(`INSERT INTO portfolio_imports VALUES (?, ?, ?, ?, '2026-11-02', ?, '[]')`)
      .run(at + 1, `digest ${at}`, name, layout, JSON.stringify([{ name: account, kind, owner: 'self' }]));
    for (const [line, row] of rows.entries()) {
      const { lastInsertRowid } = database
        .prepare('INSERT INTO portfolio_rows (key, kind, symbol, date, json) VALUES (?, ?, ?, ?, ?)')
        .run(
          `${at}-${line}`,
          row.why ? 'skipped' : row.type ? 'entry' : 'holding',
          row.symbol,
          row.date ?? null,
          JSON.stringify({ ...row, account }),
        );
      database.prepare('INSERT INTO portfolio_row_sources VALUES (?, ?)').run(lastInsertRowid, at + 1);
    }
  }
  database.close();
  return portfolioUnder('us', { home });
}

describe('a portfolio of format 21', () => {
  it('has its "Non-retirement" account taxed, and is asked about "Retirement"', async () => {
    const sheltered = (account) => ({
      name: 'a.csv',
      layout: 'Hand-typed table',
      account,
      kind: 'sheltered',
      rows: [buy('2026-01-06', String(account.length), '9')],
    });
    const { accounts, open } = storedBefore(...['Non-retirement', 'Retirement', 'Roth IRA'].map(sheltered));
    expect(await accounts()).toEqual({
      'Non-retirement': 'taxable',
      Retirement: 'sheltered',
      'Roth IRA': 'sheltered',
    });
    expect(await open()).toMatchObject([{ kind: 'account-kind', account: 'Retirement' }]);
  });

  it('counts once a file that it has under two names, in the sheltered one', async () => {
    const rows = [buy('2025-01-15', '20', '1200'), buy('2025-03-03', '5', '250')];
    const { held, accounts, answer, open } = storedBefore(
      { name: 'a.csv', account: 'Schwab Roth IRA', kind: 'sheltered', rows },
      { name: 'a.csv', account: 'Schwab', rows },
    );
    expect([await held(), await accounts()]).toEqual([{ OAK: '25' }, { 'Schwab Roth IRA': 'sheltered' }]);
    await answer('same-account', 'one');
    expect([await held(), await open()]).toEqual([{ OAK: '25' }, []]);
  });

  it("moves an IRA's rows out of the taxable account when its file comes again", async () => {
    const name = 'Roth_IRA_XXX781_Transactions.csv';
    const { portfolio, held, accounts } = storedBefore({
      name,
      account: 'Schwab',
      rows: [buy('2025-01-15', '20', '1200')],
    });
    await portfolio.import([table(name, SCHWAB, '01/15/2025,Buy,OAK,OAK CO,20,$60.00,,-$1200.00')]);
    expect([await held(), await accounts()]).toEqual([{ OAK: '20' }, { 'Schwab 781': 'sheltered' }]);
  });

  it('asks for the files of a pooled account again, and then tells them apart', async () => {
    const pooled = { layout: 'Fidelity history', account: 'Fidelity' };
    const { portfolio, open } = storedBefore(
      { ...pooled, name: 'a.csv', rows: [buy('2025-02-03', '10', '400')] },
      { ...pooled, name: 'b.csv', rows: [buy('2026-03-02', '30', '2400')] },
    );
    expect(await open()).toMatchObject([{ kind: 'import-again', account: 'Fidelity' }]);
    const reads = await portfolio.import([
      table('a.csv', FIDELITY, '02/03/2025,Individual,X10003333,YOU BOUGHT,OAK,OAK CO,40,10,-400'),
      table('b.csv', FIDELITY, '03/02/2026,Joint,X20006666,YOU BOUGHT,OAK,OAK CO,80,30,-2400'),
    ]);
    expect([reads.map(({ counts }) => counts.added), await open()]).toEqual([[0, 0], []]);
    expect((await portfolio.view()).positions[0].lots).toMatchObject([
      { account: 'Fidelity', quantity: '10' },
      { account: 'Fidelity 6666', quantity: '30' },
    ]);
  });

  it("knows an account's number from its file's name", async () => {
    const { portfolio, accounts } = storedBefore({
      name: 'Individual_XXX123_Transactions.csv',
      account: 'Schwab',
      rows: [buy('2025-01-15', '20', '1200')],
    });
    const later = (name: string) => table(name, SCHWAB, '03/02/2026,Buy,ELM,ELM CO,1,$6.00,,-$6.00');
    await portfolio.import([later('Individual_XXX123_2026.csv'), later('Joint_XXX987_2026.csv')]);
    expect(Object.keys(await accounts())).toEqual(['Schwab', 'Schwab 987']);
  });

  it('counts "main" as "Main", and asks', async () => {
    const own = (account, date) => ({
      name: 'a.csv',
      layout: 'Hand-typed table',
      account,
      rows: [buy(date, '1', '9')],
    });
    const { accounts, open } = storedBefore(own('Main', '2026-01-06'), own('main', '2026-02-02'));
    expect([Object.keys(await accounts()).length, await open()]).toMatchObject([
      1,
      [{ kind: 'same-account' }],
    ]);
  });

  it('says that one list of holdings replaced a wholly different one', async () => {
    const list = (name, symbol) => ({
      name,
      layout: 'Hand-typed holdings',
      account: 'Main',
      rows: [
        {
          symbol,
          asset: 'share',
          currency: null,
          quantity: '1',
          cost: '9',
          acquired: '2025-01-06',
          price: null,
          asOf: null,
        },
      ],
    });
    expect(await storedBefore(list('a.csv', 'OAK'), list('b.csv', 'ELM')).open()).toMatchObject([
      { kind: 'import-again', message: expect.stringContaining('b.csv replaced the holdings of a.csv') },
    ]);
  });

  it.each([
    [
      'a thousands comma',
      [{ ...buy('2026-01-06', '10', '260'), fee: '250' }],
      ['2026-01-06,buy,OAK,10,"1,250.00",'],
      { quantity: '10', cost: '12500.00' },
    ],
    [
      'a reverse split',
      [
        buy('2026-01-06', '100', '200'),
        entry('split', '2026-03-02', undefined, { change: { before: '1', after: '10' } }),
      ],
      ['2026-01-06,buy,OAK,100,2,', '2026-03-02,reverse split,OAK,,,10:1'],
      { quantity: '10', cost: '200.00' },
    ],
  ])('asks for a table with %s again, and takes its new reading', async (_, rows, lines, position) => {
    const first = { ...buy('2025-01-06', '1', '5'), symbol: 'ZED', currency: null };
    const { portfolio, open } = storedBefore({
      name: 'a.csv',
      layout: 'Hand-typed table',
      account: 'Main',
      rows: [first, ...rows.map((row) => ({ ...row, currency: null }))],
    });
    expect(await open()).toMatchObject([{ kind: 'import-again' }]);
    await portfolio.import([
      table('a.csv', 'date,type,symbol,quantity,price,ratio', '2025-01-06,buy,ZED,1,5,', ...lines),
    ]);
    expect([(await portfolio.view()).positions[0], await open()]).toMatchObject([position, []]);
  });

  it('drops a cancelled order that a mapping had counted', async () => {
    const { portfolio, open, held } = storedBefore({
      name: 'a.csv',
      layout: 'Mapped columns',
      account: 'Main',
      rows: [buy('2026-01-06', '30', '300'), buy('2026-02-02', '50', '600')].map((row) => ({
        ...row,
        currency: null,
      })),
    });
    expect(await open()).toMatchObject([{ kind: 'import-again', symbols: ['OAK'] }]);
    await portfolio.import([
      table(
        'a.csv',
        'date,type,symbol,quantity,price,status',
        '2026-01-06,buy,OAK,30,10,Executed',
        '2026-02-02,buy,OAK,50,12,Cancelled',
      ),
    ]);
    expect([await held(), await open()]).toEqual([{ OAK: '30' }, []]);
  });

  it('takes the new reading of a merger and an option in place of the old, until that is undone', async () => {
    const [cash, option] = [
      '10/15/2026,Cash Merger,OAK,OAK CO,,,,$900.00',
      '06/16/2026,Sell to Open,ELM 07/17/2026 20.00 P,PUT ELM,1,$3.00,,$300.00',
    ];
    const { portfolio, profile, open } = storedBefore({
      name: 'a.csv',
      account: 'Schwab',
      rows: [
        buy('2024-03-14', '10', '500'),
        entry('transfer-out', '2026-10-15', '10'),
        { line: 2, kind: 'to-mend', why: 'It has no quantity.', symbol: 'OAK', text: cash },
        {
          line: 4,
          kind: 'not-handled',
          why: 'Options are not handled.',
          symbol: 'ELM 07/17/2026 20.00 P',
          text: option,
        },
      ],
    });
    const before = await open();
    expect(before.map(({ kind }) => kind)).toEqual(['row', 'transferred-out', 'import-again']);
    const expiry = '07/17/2026,Expired,ELM 07/17/2026 20.00 P,PUT ELM,1,,,';
    const [{ importId }] = await portfolio.import([
      table(
        'a.csv',
        SCHWAB,
        cash,
        '10/15/2026,Cash Merger Adj,OAK,OAK CO,-10,,,',
        expiry,
        option,
        '03/14/2024,Buy,OAK,OAK CO,10,$50.00,,-$500.00',
      ),
    ]);
    expect(await open()).toEqual([]);
    expect((await portfolio.harvestBook({ profile })).book.realised).toMatchObject({
      short: '300.00',
      long: '400.00',
    });
    await portfolio.undo(importId);
    expect(await open()).toEqual(before);
  });
});
