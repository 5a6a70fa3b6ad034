import { describe, expect, it } from 'vitest';
import { guessAccount } from '../../../../src/shared/portfolio/accounts';
import { choicesOf } from '../../../../src/shared/portfolio/mend';
import { holdings, portfolioUnder, table, trades } from './support';

const schwab = (name: string, ...rows: string[]) =>
  table(name, 'Date,Action,Symbol,Description,Quantity,Price,Fees & Comm,Amount', ...rows);
const fidelity = (name: string, ...rows: string[]) =>
  table(
    name,
    'Run Date,Account,Account Number,Action,Symbol,Description,Price ($),Quantity,Amount ($)',
    ...rows,
  );
const OAK = '01/15/2025,Buy,OAK,OAK CO,20,$60.00,,-$1200.00';
const ELM = '03/03/2025,Buy,ELM,ELM CO,5,$10.00,,-$50.00';
const FIR = '05/01/2026,Buy,FIR,FIR CO,3,$7.00,,-$21.00';

it.each([
  ['Non-retirement', 'taxable', false],
  ['Non Retirement Brokerage', 'taxable', false],
  ['not an IRA', 'taxable', false],
  ['Taxable (for retirement)', 'taxable', false],
  ["Lisa's brokerage", 'taxable', false],
  ["Ira's account", 'taxable', false],
  ['Individual ...529', 'taxable', false],
  ['Joint XXX457', 'taxable', false],
  ['Fidelity Roth IRA', 'sheltered', false],
  ['Trading 212 ISA', 'sheltered', false],
  ['Moneybox LISA', 'sheltered', false],
  ['Non-taxable', 'sheltered', false],
  ['RothIRA', 'sheltered', false],
  ['TSP', 'sheltered', false],
  ['SEP_IRA', 'sheltered', false],
  ['Work 401(k)', 'sheltered', false],
  ['Retirement', 'sheltered', true],
  ['Sep trades', 'sheltered', true],
  ['Taxable IRA', 'sheltered', true],
])('takes "%s" to be %s', (name, kind, isDoubtful) => {
  expect(guessAccount(name)).toMatchObject({ kind, isDoubtful });
});

describe("an account's kind", () => {
  const inAccount = (name: string) =>
    table(
      'a.csv',
      'date,type,symbol,quantity,price,account',
      `2026-01-06,buy,OAK,10,20,${name}`,
      `2026-09-01,sell,OAK,5,30,${name}`,
    );

  it('is taxable for "Non-retirement"', async () => {
    const { portfolio, profile } = portfolioUnder('us');
    expect((await portfolio.lots(inAccount('Non-retirement'), profile)).sales).toMatchObject([
      { gain: '50.00' },
    ]);
  });

  it('is asked about when its name could mean either', async () => {
    const { portfolio, open, answer, accounts } = portfolioUnder('us');
    await portfolio.import([inAccount('Retirement')]);
    await answer('account-kind', 'taxable');
    expect([await accounts(), await open()]).toEqual([{ Retirement: 'taxable' }, []]);
  });

  it('follows the name of a typed account, and is unconfirmed until the user says', async () => {
    const { portfolio, type, accounts } = portfolioUnder('us');
    await type('buy', {
      account: 'Fidelity Roth IRA',
      symbol: 'OAK',
      date: '2026-01-06',
      quantity: '1',
      amount: '9',
    });
    expect(await accounts()).toEqual({ 'Fidelity Roth IRA': 'sheltered' });
    const [first] = await portfolio.import([schwab('a.csv', OAK)]);
    expect(first.accounts).toMatchObject([
      { name: 'Schwab', kind: 'taxable', isNew: true, isConfirmed: false },
    ]);
    const [second] = await portfolio.import([{ ...schwab('b.csv', OAK, ELM), kind: 'sheltered' }]);
    expect(second.accounts).toMatchObject([
      { name: 'Schwab', kind: 'sheltered', isNew: false, isConfirmed: true },
    ]);
  });

  it("parts a nameless file from its broker's account of the other kind", async () => {
    const { portfolio, accounts } = portfolioUnder('us');
    await portfolio.import([
      { ...schwab('a.csv', OAK), kind: [{ name: 'Schwab', kind: 'taxable' }] },
      { ...schwab('b.csv', FIR), kind: [{ name: 'Schwab', kind: 'sheltered' }] },
      { ...schwab('c.csv', FIR), kind: [{ name: 'Schwab', kind: 'taxable' }] },
    ]);
    expect(await accounts()).toEqual({ Schwab: 'taxable', 'Schwab sheltered': 'sheltered' });
  });

  it("finds its broker's one account of the kind that the user gives", async () => {
    const { portfolio, accounts } = portfolioUnder('us');
    await portfolio.import([schwab('a.csv', OAK)]);
    await portfolio.import([{ ...schwab('b.csv', ELM), kind: 'sheltered' }]);
    await portfolio.import([{ ...schwab('c.csv', FIR), kind: 'sheltered' }]);
    expect(await accounts()).toEqual({ Schwab: 'taxable', 'Schwab sheltered': 'sheltered' });
  });

  it('is told to a harvest that skips the preview, with the warnings of its file', async () => {
    const { portfolio, profile } = portfolioUnder('us');
    const file = trades('trades.csv', '2026-06-01,buy,XYZ,10,100', '2026-07-01,sell,GONE,1,5');
    const { book } = await portfolio.harvestBook({ profile, file });
    expect(book.assumptions.join(' ')).toContain('"Main" is taken to be taxable');
    expect(book.warnings.join(' ')).toContain('GONE');
  });
});

describe("an account's number", () => {
  it.each([
    ['Roth_Contributory_IRA_XXX781_Transactions_20261231.csv', 'Schwab 781', 'sheltered'],
    ['Individual_XXX529_Transactions_20260105-101500.csv', 'Schwab 529', 'taxable'],
    ['History_for_Account_Z20004321.csv', 'Schwab 4321', 'taxable'],
    ['account_2025.csv', 'Schwab', 'taxable'],
    ['account-20251231.csv', 'Schwab', 'taxable'],
    ['Transactions Sep 2026.csv', 'Schwab', 'taxable'],
    ['my ira.csv', 'Schwab IRA', 'sheltered'],
  ])('is read from the name %s', async (fileName, name, kind) => {
    const [read] = await portfolioUnder('us').portfolio.preview([schwab(fileName, OAK)]);
    expect(read).toMatchObject({ accounts: [{ name, kind }] });
  });

  it('keeps two accounts apart, even with the same trades or the same last digits', async () => {
    const { portfolio, profile, open } = portfolioUnder('us');
    const buy = 'YOU BOUGHT,OAK,OAK CO,40,100,-4000';
    await portfolio.import([fidelity('a.csv', `02/03/2025,Individual,X10003333,${buy}`)]);
    await portfolio.import([fidelity('c.csv', `02/03/2025,Trust,X70003333,${buy}`)]);
    await portfolio.import([
      fidelity(
        'b.csv',
        '06/01/2026,Joint,X20006666,YOU SOLD,OAK,OAK CO,70,-50,3500',
        '03/02/2026,Joint,X20006666,YOU BOUGHT,OAK,OAK CO,80,100,-8000',
      ),
    ]);
    const { accounts, positions } = await portfolio.view();
    expect(accounts.map(({ name }) => name)).toEqual(['Fidelity 3333', 'Fidelity 3333 2', 'Fidelity 6666']);
    expect([positions[0].quantity, await open()]).toEqual(['250', []]);
    expect((await portfolio.harvestBook({ profile })).book.realised).toMatchObject({
      short: '-500.00',
      long: '0.00',
    });
  });

  it("is all of a Zerodha client's ID", async () => {
    const { portfolio, held, accounts } = portfolioUnder('in');
    const tradebook = (id: string) =>
      table(
        `tradebook-${id}-EQ.csv`,
        'symbol,isin,trade_date,segment,trade_type,quantity,price,order_execution_time',
        'INFY,INE009A01021,2026-02-02,EQ,buy,10,1800,2026-02-02T10:10:00',
      );
    await portfolio.import([tradebook('AB1234'), tradebook('CD1234')]);
    expect([Object.keys(await accounts()), await held()]).toEqual([
      ['Zerodha AB1234', 'Zerodha CD1234'],
      { INFY: '20' },
    ]);
  });

  it('finds the account under the name that the user gave it', async () => {
    const { portfolio, accounts } = portfolioUnder('us');
    const name = 'Roth_IRA_XXX781_Transactions.csv';
    await portfolio.import([{ ...schwab(name, OAK, ELM), account: 'Schwab Roth IRA' }]);
    expect(await portfolio.import([schwab(name, OAK, ELM)])).toMatchObject([
      { counts: { added: 0 }, importId: null },
    ]);
    await portfolio.import([schwab('Nest_egg_XXX781_Transactions.csv', FIR)]);
    expect(await accounts()).toEqual({ 'Schwab Roth IRA': 'sheltered' });
  });

  it('joins holdings to a nameless history that adds up to them, and asks about another history', async () => {
    const { portfolio, held, open } = portfolioUnder('us');
    const positions = table(
      'p.csv',
      '"Positions for account Individual ...777 as of 08/01/2025"',
      'Symbol,Description,Quantity,Price,Market Value,Cost Basis',
      'OAK,OAK CO,20,$50,$1000,$1200',
    );
    await portfolio.import([schwab('a.csv', OAK), positions]);
    expect([await held(), await open()]).toEqual([{ OAK: '20' }, []]);

    const other = portfolioUnder('us');
    await other.portfolio.import([schwab('a.csv', OAK), schwab('Joint_XXX902.csv', FIR)]);
    await other.answer('same-account', 'one');
    expect(await other.accounts()).toEqual({ 'Schwab 902': 'taxable' });
  });
});

describe('a file with no number', () => {
  it('goes to the account whose trades it continues', async () => {
    const { portfolio, accounts, held } = portfolioUnder('us');
    await portfolio.import([{ ...schwab('a.csv', OAK, ELM), account: 'Roth' }, schwab('b.csv', ELM, FIR)]);
    expect([await accounts(), await held()]).toEqual([
      { Roth: 'sheltered' },
      { OAK: '20', ELM: '5', FIR: '3' },
    ]);
  });

  it('adds nothing under another name, unless the user says that it is another account', async () => {
    const { portfolio, held, open } = portfolioUnder('us');
    const file = schwab('a.csv', OAK, ELM);
    await portfolio.import([{ ...file, account: 'Mine' }]);
    const [again] = await portfolio.import([{ ...file, account: 'Ours' }]);
    expect(again).toMatchObject({ counts: { added: 0 }, accounts: [{ name: 'Mine', isRepeated: true }] });
    await portfolio.import([{ ...file, account: 'Ours', separate: true }]);
    await portfolio.import([{ ...file, account: 'Ours' }]);
    expect([await held(), await open()]).toEqual([{ OAK: '40', ELM: '10' }, []]);
  });

  it('takes its rows along when it comes back with a name', async () => {
    const { portfolio, accounts, held } = portfolioUnder('us');
    await portfolio.import([schwab('a.csv', OAK, ELM)]);
    await portfolio.import([{ ...schwab('a.csv', OAK, ELM), account: 'Roth IRA' }]);
    expect([await accounts(), await held()]).toEqual([{ 'Roth IRA': 'sheltered' }, { OAK: '20', ELM: '5' }]);
  });

  it('counts once what two named accounts share, and asks', async () => {
    const { portfolio, held, answer, planned } = portfolioUnder('us');
    await portfolio.import([{ ...schwab('a.csv', OAK, ELM), account: 'Mine' }]);
    const [read] = await portfolio.import([{ ...schwab('b.csv', ELM, FIR), account: 'Ours' }]);
    portfolio.note({ kind: 'price', symbol: 'OAK', price: '1', currency: null, date: '2026-12-10' });
    expect([read.counts.added, await held(), await planned()]).toEqual([
      1,
      { OAK: '20', ELM: '5', FIR: '3' },
      [],
    ]);
    await answer('same-account', 'two');
    expect([await held(), await planned()]).toEqual([{ OAK: '20', ELM: '10', FIR: '3' }, ['OAK']]);
  });

  it('keeps the same trades of a taxable and a sheltered account, once the user says that there are two', async () => {
    const { portfolio, held, answer, accounts } = portfolioUnder('us');
    await portfolio.import([schwab('taxable.csv', OAK, ELM)]);
    await portfolio.import([{ ...schwab('other.csv', OAK, ELM), account: 'Roth IRA' }]);
    expect(await held()).toEqual({ OAK: '20', ELM: '5' });
    await answer('same-account', 'two');
    expect([await accounts(), await held()]).toEqual([
      { Schwab: 'taxable', 'Roth IRA': 'sheltered' },
      { OAK: '40', ELM: '10' },
    ]);
  });

  it('is asked about when it sells what only the sheltered account bought', async () => {
    const { portfolio, held, open } = portfolioUnder('us');
    await portfolio.import([schwab('a.csv', ELM), { ...schwab('b.csv', OAK), account: 'Roth IRA' }]);
    await portfolio.import([schwab('c.csv', '06/01/2026,Sell,OAK,OAK CO,5,$30.00,,$150.00')]);
    const question = (await open()).find(
      (mend) => mend.kind === 'same-account' && mend.sameAs === 'Roth IRA',
    );
    portfolio.note(choicesOf(question)[0].notes[0]);
    expect([await held(), await open()]).toEqual([{ OAK: '15', ELM: '5' }, []]);
  });

  it('is asked about when its holdings have a lot that is older than any before', async () => {
    const { portfolio, held, open } = portfolioUnder('us');
    await portfolio.import([holdings('a.csv', 'AAA,10,1000,2025-01-06,90')]);
    await portfolio.import([holdings('b.csv', 'AAA,4,100,2021-03-01,90')]);
    expect([await held(), await open()]).toMatchObject([{ AAA: '14' }, [{ kind: 'same-account' }]]);
  });

  it('is asked about when it has other trades for the same months', async () => {
    const { portfolio, answer, accounts } = portfolioUnder('us');
    const buy = (date: string, symbol: string) => `${date}/2025,Buy,${symbol},,1,$1.00,,-$1.00`;
    await portfolio.import([
      schwab('a.csv', ...['01/06', '03/03', '04/01', '09/02'].map((day) => buy(day, 'OAK'))),
    ]);
    await portfolio.import([
      schwab('b.csv', ...['02/03', '03/04', '03/20', '06/02'].map((day) => buy(day, 'ELM'))),
    ]);
    await answer('same-account', 'two');
    expect(Object.keys(await accounts())).toEqual(['Schwab', 'Schwab 2']);
  });

  it.each([
    ['two', { AAA: '10', BBB: '10', CCC: '10' }],
    ['one', { CCC: '10' }],
  ])('loses no holdings to a list of others, until the answer "%s"', async (given, after) => {
    const { portfolio, held, answer, open, planned } = portfolioUnder('us');
    const row = (symbol: string) => `${symbol},10,1000,2025-01-06,90`;
    await portfolio.import([holdings('a.csv', row('AAA'), row('BBB'))]);
    await portfolio.import([holdings('b.csv', row('CCC'))]);
    expect([await held(), await planned()]).toEqual([{ AAA: '10', BBB: '10', CCC: '10' }, []]);
    await answer('same-account', given);
    await portfolio.import([holdings('b2.csv', 'CCC,10,1000,2025-01-06,80')]);
    expect([await held(), await open()]).toEqual([after, []]);
  });
});
