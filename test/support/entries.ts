import { taxProfileSchema } from '../../src/shared/portfolio/tax-profile';

const place = { account: 'main', symbol: 'XYZ', asset: 'share', currency: null };
const text = (amount) => (amount === null ? null : String(amount));

export const entry = (type, date, fields) => ({ ...place, type, date, ...fields });

export const buy = (date, quantity, amount, more = {}) =>
  entry('buy', date, { how: 'purchase', quantity: text(quantity), amount: text(amount), ...more });

export const sell = (date, quantity, amount, more = {}) =>
  entry('sell', date, { quantity: text(quantity), amount: text(amount), ...more });

/** A put on XYZ at 20, unless `more` says otherwise. */
export const option = (date, action, quantity, amount, more = {}) =>
  entry('option', date, {
    action,
    right: 'put',
    strike: '20',
    expiry: '2025-07-18',
    quantity: text(quantity),
    amount: text(amount),
    ...more,
  });

export const split = (date, after, before, more = {}) =>
  entry('split', date, { change: { after: text(after), before: text(before) }, ...more });

export const transfer = (date, quantity, from, to, more = {}) => [
  entry('transfer-out', date, { quantity: text(quantity), account: from, ...more }),
  entry('transfer-in', date, { quantity: text(quantity), account: to, cost: null, acquired: null, ...more }),
];

export const profileOf = (country, more = {}) =>
  taxProfileSchema.parse({ country, ...(country === 'flat' && { ratePercent: '30' }), ...more });

export const ACCOUNTS = [
  { name: 'ira', kind: 'sheltered', owner: 'self' },
  { name: 'isa', kind: 'sheltered', owner: 'self' },
  { name: 'spouse', kind: 'taxable', owner: 'spouse' },
];
