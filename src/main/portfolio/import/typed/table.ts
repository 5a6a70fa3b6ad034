import type { MappedField } from '../../../../shared/portfolio/broker-file';
import { contractName } from '../../../../shared/portfolio/ledger';
import { quoteCell } from '../../../sources/files/table/cells';
import { isinOrNull, whyKindNotHandled, whyNotHandled } from '../instruments';
import type { Collector } from '../record/collector';
import { RowProblem } from '../record/source';
import { isSide, ON_AN_OPTION, OPTION_NOT_READ, type Place, type Side } from '../record/trades';
import { defineLayout, type Layout, type Section } from '../table/layout';
import { accountNamer } from './accounts';
import { changeOf, readExchange, readPayment, readSpinOff, RESIZES, type Resize } from './actions';
import { kindOf, NUMBER_FIELDS, TYPED_COLUMNS, type TypedLine } from './columns';
import { contractOfRow, isCash, placeOf, readOption, readTrade, readTransfer } from './read-row';
import { stateOf, whyUnfilled, type OrderState } from './status';
import { thousandsCheck } from './thousands';
import type { Meaning } from './words';

/** What differs between a hand-typed table and a mapped one. A hook that is left out reads the row itself. */
export interface TypedReading {
  meaning(line: TypedLine): Meaning | undefined;
  /** Without it, a status column counts only if it has a word for an order's state. */
  state?(status: string): OrderState | undefined;
  account?(line: TypedLine): string | undefined;
  /** Of a row that names none. */
  currency?(line: TypedLine): string | null;
}

const sideOf = (meaning: Meaning): Side | undefined =>
  meaning === 'cash-merger' ? 'sell' : isSide(meaning) ? meaning : undefined;

/** Some brokers open and close positions in shares with the words for options. */
const ON_SHARES: Partial<Record<Meaning, Side>> = {
  'buy-to-open': 'buy',
  'sell-to-close': 'sell',
  'sell-to-open': 'short',
  'buy-to-close': 'cover',
};

const isResize = (meaning: Meaning): meaning is Resize => RESIZES.includes(meaning as Resize);

function readResize(line: TypedLine, resize: Resize, place: Place, out: Collector): void {
  out.entry(line, { ...place, type: resize === 'bonus' ? 'bonus' : 'split', change: changeOf(line, resize) });
}

/** Returns where the row left shares. */
function readShares(line: TypedLine, meaning: Meaning, place: Place, out: Collector): Place {
  const side =
    sideOf(meaning) ?? (/^(share|stock|equit|etf)/i.test(kindOf(line)) ? ON_SHARES[meaning] : undefined);
  if (side) readTrade(line, side, place, out);
  else if (meaning === 'spin-off') return readSpinOff(line, place, out);
  else if (meaning === 'return-of-capital' || meaning === 'cash-in-lieu')
    readPayment(line, meaning, place, out);
  else if (meaning === 'rename' || meaning === 'merger') readExchange(line, place, out);
  else if (meaning.startsWith('transfer')) readTransfer(line, meaning, place, out);
  else {
    throw new RowProblem(
      'Its type is for an option, but it names no contract: give its right, strike and expiry, or a symbol such as XYZ260116P00018000.',
    );
  }
  return place;
}

function readLines(section: Section<MappedField>, reading: TypedReading, out: Collector): void {
  const { lines, columns } = section;
  const namedAccount = accountNamer(out);
  const refuseShifted = thousandsCheck(section);
  const hasOrders =
    columns.has('filled') ||
    (columns.has('status') && (reading.state || lines.some((line) => stateOf(line.text('status')))));
  const holders = new Map<string, Set<string>>();
  const forEveryHolder: { line: TypedLine; resize: Resize; place: Place }[] = [];

  function readLine(line: TypedLine, subject: { symbol: string; account: string }): void {
    const skip = (why: string): void => out.skip(line, 'irrelevant', why, subject);
    const meaning = reading.meaning(line);
    const isOrder = !meaning || sideOf(meaning) !== undefined || /^(buy|sell)/.test(meaning);
    if (isOrder) refuseShifted(line);
    line.refuseOverflow();
    const unfilled =
      hasOrders &&
      (isOrder || line.isEmpty('filled')) &&
      whyUnfilled(line, (reading.state ?? stateOf)(line.text('status')));
    if (unfilled) return skip(unfilled);
    if (meaning === 'ignore') return skip('It changes no holding.');

    const placeFor = (symbol: string): Place =>
      placeOf(line, symbol, reading.account?.(line) ?? namedAccount(line), reading.currency?.(line) ?? null);
    const contract = contractOfRow(line, subject.symbol);
    const action = ON_AN_OPTION.get(meaning);
    if (contract && action) return readOption(line, action, contract, placeFor(contract.symbol), out);
    const why = contract
      ? meaning && OPTION_NOT_READ
      : (whyNotHandled(subject.symbol, line.text('description') || line.text('name')) ??
        whyKindNotHandled(kindOf(line)));
    if (why)
      return out.skip(line, 'not-handled', why, {
        ...subject,
        ...(contract && { symbol: contractName(contract) }),
      });
    if (!meaning) {
      const isOnlyCash =
        !subject.symbol && line.isEmpty('quantity') && !(line.isEmpty('type') && line.isEmpty('amount'));
      if (isOnlyCash) return skip('It changes no holding.');
      const word = line.needText('type');
      throw new RowProblem(
        `${quoteCell(word)} is not a type that Rostrum knows, such as buy, sell or split.`,
      );
    }
    if (isCash(line, meaning)) return skip('It changes no holding.');

    const place = placeFor(line.needCode('symbol'));
    const market = /^[A-Z]{2}$/.exec(line.code('market').replace('UK', 'GB'))?.[0];
    out.security(place.symbol, { name: line.text('name'), isin: isinOrNull(line.text('isin')), market });
    if (!isResize(meaning)) {
      const { symbol, account } = readShares(line, meaning, place, out);
      holders.set(symbol, (holders.get(symbol) ?? new Set<string>()).add(account));
    } else if (subject.account || meaning === 'split-shares' || line.isEmpty('ratio'))
      readResize(line, meaning, place, out);
    else forEveryHolder.push({ line, resize: meaning, place });
  }

  for (const line of lines) {
    const subject = { symbol: line.code('symbol'), account: line.text('account') };
    out.attempt(line, subject, () => readLine(line, subject));
  }
  for (const { line, resize, place } of forEveryHolder) {
    out.attempt(line, place, () => {
      for (const account of holders.get(place.symbol) ?? [place.account]) {
        readResize(line, resize, { ...place, account }, out);
      }
    });
  }
}

/** A table of one trade a row, with a column for each part of it. */
export function typedLayout(name: string, reading: (out: Collector) => TypedReading): Layout {
  return defineLayout({
    name,
    broker: null,
    columns: TYPED_COLUMNS,
    required: ['date', 'type', 'symbol', 'quantity', ['price', 'amount']],
    numbers: NUMBER_FIELDS,
    dates: ['date', 'lotDate', 'expiry'],
    read: (section, out) => readLines(section, reading(out), out),
  });
}
