import { expect, it } from 'vitest';
import { formOf, itemOf } from '../../../src/shared/portfolio/row-form';
import { rowCells } from '../../../src/shared/portfolio/wording';

it.each([
  [
    {
      type: 'option',
      action: 'sell-to-open',
      right: 'put',
      strike: '20',
      expiry: '2026-01-16',
      quantity: '1',
      amount: '99.5',
    },
    'sell-to-open|OAK 2026-01-16 20 put|Main|1|99.50',
  ],
  [{ type: 'sell', position: 'short', quantity: '3', amount: '30' }, 'short|OAK|Main|3|30.00'],
  [{ type: 'spin-off', parent: 'ELM', costPercent: '7.5', quantity: '3' }, 'spin-off|OAK|Main|3 from ELM|'],
  [{ type: 'return-of-capital', amount: '4' }, 'return-of-capital|OAK|Main||4.00'],
  [{ type: 'cash-in-lieu', amount: '4', fraction: '0.5' }, 'cash-in-lieu|OAK|Main|0.5|4.00'],
  [
    {
      type: 'exchange',
      quantity: '4',
      toSymbol: 'ELM',
      toQuantity: '2',
      cash: '9',
      value: '50',
      taxed: 'cash',
    },
    'exchange|OAK|Main|4 to 2 ELM|9.00',
  ],
])('lets %o be typed, edited and listed', (fields, cells) => {
  const form = { date: '2025-06-02', symbol: 'OAK', account: 'Main', asset: 'share', ...fields };
  const { item } = itemOf(form as never);
  expect(formOf(item)).toEqual(form);
  expect(rowCells(item).slice(1).join('|')).toBe(cells);
});
