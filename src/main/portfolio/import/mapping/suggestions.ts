import {
  MAPPED_FIELDS,
  type ColumnMapping,
  type MappedField,
  type UnmappedFile,
} from '../../../../shared/portfolio/broker-file';
import { isBlank } from '../../../sources/files/table/cells';
import { readDate } from '../../../sources/files/table/dates';
import { readNumber } from '../../../sources/files/table/numbers';
import { currencyOfHeading, moneyCode } from '../currencies';
import { isinOrNull } from '../instruments';
import { columnsNamed, spellingsOf, squash } from '../table/headings';
import type { SheetRow } from '../table/sheet';
import { FEES, NUMBER_FIELDS, TYPED_COLUMNS } from '../typed/columns';
import { stateOf } from '../typed/status';
import { meaningOf } from '../typed/words';
import { columnOf, headingsOf, ownColumns, recordsOf, type Columns, type Table } from './tables';

const SAMPLE_ROWS = 8;
const JUDGED_VALUES = 200;
const MAX_WORDS = 40;

/** A column as its heading and its cells describe it. */
interface Column {
  at: number;
  heading: string;
  /** Squashed. */
  name: string;
  /** Distinct and not blank. */
  values: string[];
}

const isNumber = (cell: string): boolean => (readNumber(cell, 'point') ?? readNumber(cell, 'comma')) !== null;
/** A bare number could be read as a count of days or seconds, but is likelier an amount or an id. */
const isDate = (cell: string): boolean =>
  /^(19|20)\d{6}$|\d\W+\w+\W+\d|\p{L}/u.test(cell) &&
  (readDate(cell, 'dmy') ?? readDate(cell, 'mdy')) !== null;
const isWord = (cell: string): boolean => /^\P{N}*\p{L}/u.test(cell) && !isNumber(cell) && !isDate(cell);
const isTicker = (cell: string): boolean => /^[A-Z][A-Z\d.&/:-]{0,11}$/.test(cell) && !moneyCode(cell);

function guessMeaning(word: string): ColumnMapping['types'][string] | undefined {
  const meaning = meaningOf(word) ?? /^(buy|sell)(?= ?[-_(])/i.exec(word)?.[0].toLowerCase();
  return meaning === 'dividend' ? 'ignore' : (meaning as ColumnMapping['types'][string] | undefined);
}

const mostly =
  (test: (cell: string) => unknown) =>
  ({ values }: Column): boolean =>
    values.filter(test).length > values.length / 2;
const holdsSides = ({ values }: Column): boolean =>
  values.length <= MAX_WORDS &&
  values.some((word) => /^(buy|sell)/.test(guessMeaning(word) ?? '')) &&
  mostly(isWord)({ values } as Column);
const holdsStates = ({ values }: Column): boolean => values.length <= MAX_WORDS && values.some(stateOf);
const holdsCurrencies = mostly(moneyCode);

/** Totals and values of something other than the trade. */
const NO_AMOUNT =
  /^(?!.*(incl|after|with)).*(fee|commission|charge|tax|qty|quantity|units|gain|profit|balance|marketvalue)/;

/** What the cells of a field's column must be like. */
const CELLS: Partial<Record<MappedField, (column: Column) => boolean>> = {
  ...Object.fromEntries(NUMBER_FIELDS.map((field) => [field, mostly(isNumber)])),
  date: (column) =>
    mostly(isDate)(column) ||
    (/date|time/.test(column.name) && mostly((cell) => /^(\d{5}|\d{10}|\d{13})(\.\d+)?$/.test(cell))(column)),
  amount: (column) => mostly(isNumber)(column) && !NO_AMOUNT.test(column.name),
  lotDate: mostly(isDate),
  expiry: mostly(isDate),
  time: mostly((cell) => /^\d\d?:\d\d[\d:.]*( ?[AP]M)?$/i.test(cell)),
  type: mostly(isWord),
  ratio: mostly((cell) => /\d/.test(cell)),
  status: holdsStates,
  asset: mostly((cell) =>
    /^(shares?|stocks?|eq|equit|etf|(mutual )?fund|mf|crypto|coin|opt|bond|fut)\w*( options?)?$/i.test(cell),
  ),
  accountKind: mostly((cell) => /taxable|sheltered|ira|isa|sipp/i.test(cell)),
};

const CHARGE = /^(?!.*(bps|%|rate)).*(fee|commission|charge|gebühr|kosten)/;

/** Beside the hand-typed names: the headings that are better than those, and the ones to try after them. */
const NAMES: Partial<Record<MappedField, [better: RegExp | null, worse: RegExp]>> = {
  date: [/fill|exec|trade|deal/, /^(?!.*(placed|settle|expir|valu|pay))/],
  type: [null, /type|action|side|direction|kind/],
  symbol: [null, /symbol|ticker|code|epic|product/],
  quantity: [
    /^(filled|executed)(qty|quantity|shares)?$|^(qty|quantity)filled$/,
    /quant|qty|shares|units|nominal|anzahl|aantal|antal|stück|cantidad/,
  ],
  price: [/(avg|average|fill|filled|exec\w*)price/, /price|kurs|koers|cours|preis|prix|precio/],
  amount: [
    /^(net(amount|total|value)|total|totaal|gesamt)(amount)?([a-z]{3})?$/,
    /amount|total|value|consideration|betrag|montant/,
  ],
  fee: [/^(transa[ck]ti|broker).*(fee|cost|kosten|gebühr)/, CHARGE],
  commission: [null, CHARGE],
  duty: [null, CHARGE],
  account: [null, /^(account|konto|depot)(no|number|nummer|id)?$/],
  status: [null, /status|state/],
  ratio: [null, /ratio$/],
};

export function columnsOf(headings: readonly string[], records: readonly SheetRow[]): Column[] {
  return headings.map((heading, at) => {
    const values = new Set<string>();
    for (const { cells } of records) {
      if (!isBlank(cells[at] ?? '') && values.add(cells[at] ?? '').size >= JUDGED_VALUES) break;
    }
    return { at, heading, name: squash(heading), values: [...values] };
  });
}

/** The columns that could be a field's, the likeliest first. */
export function candidatesFor(field: MappedField, columns: readonly Column[]): Column[] {
  const [better, worse] = NAMES[field] ?? [];
  const fitting = columns.filter((column) => column.values.length > 0 && (CELLS[field]?.(column) ?? true));
  const spellings = fitting.map(({ heading }) => spellingsOf(heading));
  const names = TYPED_COLUMNS[field].split('|').map(squash);
  const byName = [
    ...fitting.filter(({ name }) => better?.test(name)),
    ...columnsNamed(spellings, names).flatMap((at) => fitting[at] ?? []),
    ...fitting.filter(({ name }) => worse?.test(name)),
  ];
  if (field === 'type') return [...byName.filter(holdsSides), ...fitting.filter(holdsSides), ...byName];
  if (field !== 'symbol') return byName;
  const isCode = mostly((cell) => isinOrNull(cell) ?? isTicker(cell));
  return [
    ...byName.filter(({ name, values }) => /^(symbol|ticker)$/.test(name) && values.some(isTicker)),
    ...byName.filter(isCode),
    ...fitting.filter(mostly(isinOrNull)),
    ...byName,
    ...fitting.filter(isCode),
  ];
}

/** The columns that could give the currency of an amount, or none where its heading does. Of several, nothing tells which. */
export function currenciesOf(money: Column, columns: readonly Column[], header: readonly string[]): Column[] {
  // A dollar sign fits any dollar.
  if (currencyOfHeading(money.heading.replace(/(?<!\p{Lu})\$/u, ''))) return [];
  const all = columns.filter(holdsCurrencies);
  const isOwn = ({ at, name }: Column): boolean =>
    (at === money.at + 1 && !header[at]) || name.includes(money.name);
  const named = all.filter(({ heading }) =>
    /currenc|ccy|währung|waehrung|devise|valuta|moneda|divisa/i.test(heading),
  );
  const found =
    [all.filter(isOwn), named, all.filter(({ at }) => !header[at])].find(({ length }) => length > 0) ?? [];
  const isOneCurrency = new Set(found.flatMap(({ values }) => values)).size === 1;
  return isOneCurrency ? found.slice(0, 1) : found;
}

function suggestColumns(table: Table, columns: readonly Column[]): Columns {
  const chosen: Columns = new Map();
  const isFree = ({ at }: Column): boolean => ![...chosen.values()].includes(at);
  for (const field of MAPPED_FIELDS.filter((one) => one !== 'currency')) {
    const column = candidatesFor(field, columns).find(isFree);
    if (column) chosen.set(field, column.at);
  }
  const total = columns.find(
    ({ at, name }) => name.includes('total') && FEES.some((fee) => chosen.get(fee) === at),
  );
  if (total) {
    for (const fee of FEES) chosen.delete(fee);
    chosen.set('fee', total.at);
  }
  const [amount, price] = [columns[chosen.get('amount') ?? -1], columns[chosen.get('price') ?? -1]];
  const money = amount ?? price;
  if (!money) return chosen;
  const currencyOf = (column: Column): string | null =>
    currenciesOf(column, columns, table.header)[0]?.values.toSorted().join() ??
    currencyOfHeading(column.heading);
  // A price in the market's currency would contradict a total in the account's.
  if (amount && price && (currencyOf(price) ?? currencyOf(amount)) !== currencyOf(amount))
    chosen.delete('price');
  const [currency, rival] = currenciesOf(money, columns, table.header);
  if (currency && !rival) chosen.set('currency', currency.at);
  return chosen;
}

function meanings<Meaning>(
  words: readonly string[] = [],
  meaning: (word: string) => Meaning | undefined,
): Record<string, Meaning> {
  return Object.fromEntries(
    words.flatMap((word) => (meaning(word) ? [[word, meaning(word) as Meaning]] : [])),
  );
}

/** What the mapping step shows. It suggests a broker's own columns where the layout is known. */
export function describeTable(table: Table, remembered?: ColumnMapping): UnmappedFile {
  const records = recordsOf(table);
  const headings = headingsOf(table, records);
  const columns = columnsOf(headings, records);
  const layout = table.known?.layout.broker ? table.known.layout.name : undefined;
  const chosen = layout
    ? ownColumns(table)
    : new Map([...ownColumns(table)].filter(([field]) => !NAMES[field] && field !== 'currency'));
  if (!layout) for (const [field, at] of suggestColumns(table, columns)) chosen.set(field, at);
  // A broker's price can be in another currency than its total.
  else if (chosen.has('amount')) chosen.delete('price');
  const wordsOf = (field: MappedField): string[] =>
    layout ? [] : (columns[chosen.get(field) ?? -1]?.values ?? []);
  const statuses = meanings(wordsOf('status'), stateOf);
  const named = MAPPED_FIELDS.flatMap((field) => {
    const heading = headings[chosen.get(field) ?? -1];
    return heading ? [[field, heading]] : [];
  });
  const suggested = {
    columns: Object.fromEntries(named),
    types: meanings(wordsOf('type'), guessMeaning),
    ...(Object.keys(statuses).length > 0 && { statuses }),
  };
  const respelt = Object.entries(remembered?.columns ?? {}).map(([field, heading]) => [
    field,
    headings[columnOf(heading, headings)] ?? heading,
  ]);
  const hasEmpty = (at: number): boolean => records.some(({ cells }) => !cells[at]);
  return {
    signature: table.signature,
    headings,
    sampleRows: records.slice(0, SAMPLE_ROWS).map(({ cells }) => headings.map((_, at) => cells[at] ?? '')),
    words: Object.fromEntries(
      columns
        .filter(({ values }) => values.length <= MAX_WORDS)
        .map(({ at, heading, values }) => [heading, hasEmpty(at) ? [...values, ''] : values]),
    ),
    suggested,
    ...(remembered && {
      remembered: {
        ...remembered,
        columns: { ...(table.known && suggested.columns), ...Object.fromEntries(respelt) },
      },
    }),
    ...(layout && { layout }),
  };
}
