import { quoteCell } from '../../../sources/files/table/cells';
import { isinOrNull, whyKindNotHandled, whyNotHandled } from '../instruments';
import type { Collector } from '../record/collector';
import { RowProblem } from '../record/source';
import type { Place } from '../record/trades';
import { eachLine } from '../table/each-line';
import { defineLayout, type Layout } from '../table/layout';
import type { Line } from '../table/line';
import { accountNamer } from './accounts';
import { kindOf, TYPED_COLUMNS, type TypedField } from './columns';
import { changeOf } from './ratio';
import { isCash, placeOf, readExchange, readTrade, readTransfer } from './read-row';
import type { Meaning } from './words';

type TypedLine = Line<TypedField>;
type MeaningOf = (line: TypedLine) => Meaning | undefined;

function readAction(line: TypedLine, type: 'split' | 'bonus', place: Place, out: Collector): void {
  const change = changeOf(line, type);
  const looksReversed = 'after' in change && change.after === '1' && /^0?1 ?:/.test(line.text('ratio'));
  if (looksReversed) out.warn('reverseSplit', place.symbol);
  out.entry(line, { ...place, type, change });
}

function readLines(lines: readonly TypedLine[], meaningOf: MeaningOf, out: Collector): void {
  const accountOf = accountNamer(out);
  const holders = new Map<string, Set<string>>();
  const forEveryHolder: { line: TypedLine; type: 'split' | 'bonus'; place: Place }[] = [];
  const subjectOf = (line: TypedLine): { symbol: string; account: string } => ({
    symbol: line.code('symbol'),
    account: line.text('account'),
  });

  eachLine(lines, out, subjectOf, (line, subject) => {
    const { symbol } = subject;
    const why = whyNotHandled(symbol) ?? whyKindNotHandled(kindOf(line));
    if (why) return out.skip(line, 'not-handled', why, subject);
    const meaning = meaningOf(line);
    if (!meaning)
      throw new RowProblem(
        `${quoteCell(line.needText('type'))} is not a type that Rostrum knows, such as buy, sell or split.`,
      );
    if (isCash(line, meaning)) return out.skip(line, 'irrelevant', 'It changes no holding.', subject);

    const place = placeOf(line, accountOf(line));
    const market = /^[A-Z]{2}$/.exec(line.code('market').replace('UK', 'GB'))?.[0];
    out.security(symbol, { name: line.text('name'), isin: isinOrNull(line.text('isin')), market });
    if (meaning === 'split' || meaning === 'bonus') {
      if (subject.account || line.isEmpty('ratio')) readAction(line, meaning, place, out);
      else forEveryHolder.push({ line, type: meaning, place });
      return;
    }
    holders.set(symbol, (holders.get(symbol) ?? new Set<string>()).add(place.account));
    if (meaning === 'exchange') readExchange(line, place, out);
    else if (meaning === 'buy' || meaning === 'sell' || meaning === 'reinvest' || meaning === 'reward') {
      readTrade(line, meaning, place, out);
    } else readTransfer(line, meaning, place, out);
  });

  for (const { line, type, place } of forEveryHolder) {
    out.attempt(line, place, () => {
      for (const account of holders.get(place.symbol) ?? [place.account]) {
        readAction(line, type, { ...place, account }, out);
      }
    });
  }
}

/** A table of one trade a row, with a column for each part of it. */
export function typedLayout(name: string, meaningOf: MeaningOf): Layout {
  return defineLayout({
    name,
    broker: null,
    columns: TYPED_COLUMNS,
    required: ['date', 'type', 'symbol', 'quantity', ['price', 'amount']],
    numbers: ['quantity', 'price', 'amount', 'fee', 'commission', 'duty', 'ratio', 'fmv2018', 'toQuantity'],
    dates: ['date', 'lotDate'],
    read: ({ lines }, out) => readLines(lines, meaningOf, out),
  });
}
