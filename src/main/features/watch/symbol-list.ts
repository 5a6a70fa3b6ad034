import { badInput } from '../../../shared/errors';
import type { UserFile } from '../../../shared/requests';
import { refuseOtherText, textOfFile } from '../../sources/files/table/file-text';
import { splitRows } from '../../sources/files/table/rows';
import { bytesOf } from '../../sources/files/user-file';
import { venueOf } from '../../sources/markets/exchanges/venues';
import { YAHOO, guessSymbol } from '../../sources/markets/spelling';
import { endingOf, hasEnding, withEnding } from '../../sources/markets/stock-markets';
import { readLines, withoutRemark } from './symbol-lines';

export interface RequestedSymbol {
  /** As it was written. */
  text: string;
  symbol: string;
  exchange?: string | undefined;
  /** Why it can't be added as it stands. */
  problem?: string;
}

const SEPARATORS = ['\t', ';', ','];
const SYMBOL_HEADING = /^((stock|ticker|trading|coin)[ _]?)?(symbol|ticker|pair|instrument)s?$/i;
const EXCHANGE_HEADING =
  /^((stock|listing|primary)[ _]?)?(exchange|exch\.?|market|venue|mic)([ _]?(code|name))?$/i;
const CURRENCY_HEADING = /^(currency|ccy)$/i;
const TOTAL_ROW = /^((grand|account) )?totals?:?$/i;
/** An amount, or a name such as `Apple Inc.` */
const NO_SYMBOL = /^[$€£+-]?[\d.,]+%?$|^\p{Lu}\p{Ll}+ \p{Lu}/u;
const UNCLEAR =
  'It is not clear which of these words are symbols. Put one symbol on a line, with any remark after a #, and a market as in LSE:VOD.';
const NAME_THE_LISTING =
  "Write the symbol with Yahoo's ending, as in VOD.L, or with its market, as in NYSE:VOD.";

/** Null if the market is not known. */
function onMarket(text: string, symbol: string, market: string): RequestedSymbol | null {
  const [upper, ending, exchange] = [symbol.toUpperCase(), endingOf(market), market.toLowerCase()];
  if (venueOf(exchange)) return { text, symbol: upper, exchange };
  if (ending === undefined) return null;
  const isSpelt = hasEnding(upper) || /^\^|=/.test(upper);
  return { text, symbol: isSpelt ? upper : withEnding(upper, ending), exchange: YAHOO };
}

function parseSymbol(text: string): RequestedSymbol {
  const [, market = '', symbol = ''] = /^([A-Z\d]+):(.+)$/i.exec(text) ?? [];
  return onMarket(text, symbol, market) ?? { text, symbol: text };
}

/** A bare ticker means the US listing, so a row that points elsewhere, but not to a known market, is not guessed at. */
function symbolInRow(symbol: string, market: string, currency: string): RequestedSymbol {
  if (symbol.includes(':')) return parseSymbol(symbol);
  const text = market ? `${market}:${symbol}` : symbol;
  const placed = onMarket(text, symbol, market);
  if (placed) return placed;
  const isOpen = guessSymbol(symbol)?.kind === 'stock' && !hasEnding(symbol) && !/^\^|=/.test(symbol);
  if (isOpen && market)
    return { text, symbol, problem: `Rostrum can't tell which market "${market}" is. ${NAME_THE_LISTING}` };
  if (isOpen && /^(?!USD)[A-Z]{3}$/i.test(currency))
    return { text, symbol, problem: `The table gives ${currency} but no exchange. ${NAME_THE_LISTING}` };
  return { text, symbol };
}

/** Null unless one of the first lines is a heading with a symbol column. */
function readTable(lines: string[]): RequestedSymbol[] | null {
  for (const separator of SEPARATORS) {
    const rows = splitRows(lines, separator).map(({ cells }) => cells.map((cell) => cell.trim()));
    const at = rows.slice(0, 20).findIndex((cells) => cells.some((cell) => SYMBOL_HEADING.test(cell)));
    const headings = rows[at];
    if (!headings) continue;
    return rows.slice(at + 1).flatMap((cells) => {
      const under = (heading: RegExp): string =>
        cells.find((cell, column) => heading.test(headings[column] ?? '') && /[\p{L}\d]/u.test(cell)) ?? '';
      const symbol = cells[headings.findIndex((cell) => SYMBOL_HEADING.test(cell))] ?? '';
      if (!/[\p{L}\d]/u.test(symbol) || TOTAL_ROW.test(symbol)) return [];
      return symbolInRow(symbol, under(EXCHANGE_HEADING), under(CURRENCY_HEADING));
    });
  }
  return null;
}

/** Read as a list, its other words would be taken for symbols, and many are: OPEN, LOW, CORP. */
function refuseOtherTable(lines: string[]): void {
  const isTable = SEPARATORS.some((separator) => {
    const rows = splitRows(
      lines.slice(0, 20).map((line) => withoutRemark(line) ?? ''),
      separator,
    );
    return (
      rows.filter(({ cells }) => cells.length > 1 && cells.some((cell) => NO_SYMBOL.test(cell))).length > 1
    );
  });
  if (isTable)
    throw badInput(
      'That is a table with no column headed "Symbol" or "Ticker"; add that heading, or give only the symbols.',
    );
}

/** A table with a symbol column, or lines of symbols. Each is given once. */
export function readSymbols(text: string): RequestedSymbol[] {
  const lines = text.split(/\r\n|\r|\n/);
  const table = readTable(lines);
  if (!table) refuseOtherTable(lines);
  const all =
    table ??
    readLines(lines).map((item) =>
      item.unclear ? { text: item.text, symbol: item.text, problem: UNCLEAR } : parseSymbol(item.text),
    );
  return [...new Map(all.map((one) => [one.text, one])).values()];
}

export function readSymbolFile(file: UserFile): RequestedSymbol[] {
  const text = textOfFile(file.name, bytesOf(file));
  refuseOtherText(file.name, text);
  return readSymbols(text);
}
