import { describe, expect, it } from 'vitest';
import type { UnmappedFile } from '../../../../src/shared/portfolio/broker-file';
import { holdingsOf, kindsOf, read, TODAY, told } from './reading';

describe('a JSON list of positions', () => {
  const list = `[{"symbol": "ACME", "quantity": 3, "cost_basis": 0.10000000000000000001, "current_price": 7,
    "holding_days": 349, "loss_amount": 12, "tax_saving": 3.6}]`;

  it.each([list, `{"session_id": "s", "positions": ${list}}`])('gives exact holdings', async (json) => {
    expect(holdingsOf(await read(json))).toMatchObject([
      {
        symbol: 'ACME',
        quantity: '3',
        cost: '0.30000000000000000003',
        price: '7',
        acquired: '2025-12-31',
        asOf: TODAY,
        stated: { loss: '12', saving: '3.6' },
      },
    ]);
  });

  it('is read in UTF-16', async () => {
    expect(await read(Buffer.from(`\ufeff${list}`, 'utf16le'))).toEqual(await read(list));
  });

  it('keeps what is missing unknown, and sets a bad item aside', async () => {
    const file = await read(
      '[{"symbol":"A","quantity":1},{"symbol":"B","quantity":"lots"},null,{"symbol":"C","quantity":1,"holding_days":-2}]',
    );
    expect(holdingsOf(file)).toMatchObject([{ symbol: 'A', cost: null, acquired: null, price: null }]);
    expect(kindsOf(file)).toEqual(['to-mend', 'to-mend', 'to-mend']);
    expect(file.warnings.join()).toMatch(/B and C.*cost of some A/);
  });

  it('refuses other JSON with the cause', async () => {
    await expect(read('[{"symbol": "A",}]')).rejects.toThrow('not valid JSON');
    await expect(read('{"name": "A"}')).rejects.toThrow('no list of positions');
  });
});

describe('an unknown layout', () => {
  const table = `Contract notes
Dealt on;Way;Epic;Nominal;Deal price;Charges
2025-01-06;Bought;XYZ;10;5,50;1
2025-02-06;Disposal;XYZ;4;6;1
2025-03-06;Lent;XYZ;4;6;1`;
  const unmapped = async (text) => (await read(text)) as unknown as UnmappedFile;

  it('comes back with a suggestion', async () => {
    const file = await unmapped(table);
    expect(file.words.Way).toEqual(['Bought', 'Disposal', 'Lent']);
    expect(file.sampleRows[0]).toEqual(['2025-01-06', 'Bought', 'XYZ', '10', '5,50', '1']);
    expect(file.suggested).toEqual({
      columns: {
        date: 'Dealt on',
        type: 'Way',
        symbol: 'Epic',
        quantity: 'Nominal',
        price: 'Deal price',
        fee: 'Charges',
      },
      types: { Bought: 'buy' },
    });
  });

  it('is read through the mapping remembered for its headings', async () => {
    const { signature, suggested } = await unmapped(
      'Dealt on,Way,Epic,Nominal,Deal Price,Charges\n2024-01-02,Bought,Q,1,2,3',
    );
    const { columns } = suggested;
    const file = await read(table, { mappings: { [signature]: { columns, types: { Disposal: 'sell' } } } });
    expect(told(file)).toEqual(['2025-01-06 buy 10 XYZ 56', '2025-02-06 sell 4 XYZ 23']);
    expect(kindsOf(file)).toEqual(['irrelevant', 'to-mend']);
    const dateless = { columns: { ...columns, date: undefined }, types: {} };
    await expect(read(table, { mapping: dateless })).rejects.toThrow('no date column');
  });

  it.each([
    ['', 'is empty'],
    ['%PDF-1.7', 'a PDF document'],
    ['2025-01-06,buy,XYZ,1,10', 'no row of column names'],
  ])('refuses %j', async (content, cause) => {
    await expect(read(content)).rejects.toThrow(cause);
  });
});
