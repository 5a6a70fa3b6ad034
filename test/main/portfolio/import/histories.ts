import { portfolioUnder, table } from '../stored/support';

export const SCHWAB = 'Date,Action,Symbol,Description,Quantity,Price,Fees & Comm,Amount';
export const FIDELITY =
  'Run Date,Action,Symbol,Description,Type,Quantity,Price ($),Commission ($),Fees ($),Amount ($)';
export const ROBINHOOD = 'Activity Date,Instrument,Description,Trans Code,Quantity,Price,Amount';
export const IBKR_TRADES =
  'Trades,Header,DataDiscriminator,Asset Category,Currency,Symbol,Date/Time,Quantity,T. Price,Proceeds,Comm/Fee,Code';
export const IBKR_ACTIONS =
  'Corporate Actions,Header,Asset Category,Currency,Report Date,Date/Time,Description,Quantity,Proceeds,Value,Realized P/L,Code';

/** A file's lots as `10 OAK 300.00 2025-01-06`, and its sales as `OAK 50.00 short`. */
export async function resultOf(lines: string[], tax = 'us') {
  const { portfolio, profile } = portfolioUnder(tax);
  const { lots, sales, warnings } = await portfolio.lots(table('history.csv', ...lines), profile);
  return {
    lots: lots.map((lot) => `${lot.quantity} ${lot.symbol} ${lot.cost} ${lot.acquired}`),
    sales: sales.map((sale) => `${sale.symbol} ${sale.gain} ${sale.term}`),
    warnings,
  };
}
