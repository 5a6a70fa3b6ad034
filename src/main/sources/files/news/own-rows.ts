import { badInput } from '../../../../shared/errors';
import { pairOf } from '../prices/symbols';
import { isBlank, plainText, quoteCell } from '../table/cells';

/** `BTC` for `BTC/USDT`, `INFY` for `INFY.NS` or `NSE:INFY`: the news is the same wherever it trades. */
function bareSymbol(symbol: string): string {
  const text = plainText(symbol).toUpperCase();
  return pairOf(text)?.base ?? text.replaceAll(/^\w+:|\.[A-Z]{2}$|[^\p{L}\d]/gu, '');
}

/** The rows that are labelled with the symbol, or with none. Another asset's news is never read in its place. */
export function rowsAbout<Row extends { symbol: string }>(rows: Row[], symbol: string, name: string): Row[] {
  const wanted = bareSymbol(symbol);
  const labels = [...new Set(rows.map((row) => row.symbol))];
  const own = new Set(
    labels.filter(
      (label) =>
        isBlank(label) ||
        label
          .split(/[\s,;|]+/)
          .map(bareSymbol)
          .includes(wanted),
    ),
  );
  if (labels.length > 0 && own.size === 0) {
    const held = labels.slice(0, 5).map(quoteCell).join(', ') + (labels.length > 5 ? ' and more' : '');
    throw badInput(
      `Up to the as-of time, ${name} has headlines for ${held} and none for ${symbol}: use another file, or remove its symbol column.`,
    );
  }
  return rows.filter((row) => own.has(row.symbol));
}
