import { badInput, RostrumError } from '../../../../shared/errors';
import { listed } from '../../../../shared/figures';
import {
  MAPPED_TABLE,
  type BrokerFile,
  type ColumnMapping,
  type MappedField,
} from '../../../../shared/portfolio/broker-file';
import type { Entry } from '../../../../shared/portfolio/ledger';
import { plainText, quoteCell } from '../../../sources/files/table/cells';
import { moneyCode } from '../currencies';
import { contractOf } from '../instruments';
import type { ReadOptions } from '../options';
import type { Block } from '../table/blocks';
import { readBlocks } from '../table/read-blocks';
import type { Sheet, SheetRow } from '../table/sheet';
import { stateOf } from '../typed/status';
import { typedLayout, type TypedReading } from '../typed/table';
import { meaningOf, type Meaning } from '../typed/words';
import { candidatesFor, columnsOf, currenciesOf } from './suggestions';
import { columnOf, headingsOf, ownColumns, recordsOf, tableOf, type Columns, type Table } from './tables';

/** A mapping that leaves these out would count cancelled orders, or options as shares. */
const NEVER_LOST = [
  'status',
  'filled',
  'description',
  'asset',
  'right',
  'strike',
  'expiry',
  'multiplier',
] as const;

const chosenIn = ({ columns }: ColumnMapping): [MappedField, string][] =>
  Object.entries(columns) as [MappedField, string][];

export function saysNothing({ columns, types, statuses }: ColumnMapping): boolean {
  return Object.keys({ ...columns, ...types, ...statuses }).length === 0;
}

/** Words alone add to the remembered mapping, and columns replace it. */
export function amended(remembered: ColumnMapping, given: ColumnMapping): ColumnMapping {
  if (chosenIn(given).length > 0) return given;
  const statuses = { ...remembered.statuses, ...given.statuses };
  return { columns: remembered.columns, types: { ...remembered.types, ...given.types }, statuses };
}

export function hasColumnsOf({ header }: Table, mapping: ColumnMapping): boolean {
  return chosenIn(mapping).every(
    ([field, heading]) =>
      !heading || field === 'currency' || / \d+$/.test(heading) || columnOf(heading, header) >= 0,
  );
}

/** A mapping with its headings resolved to one table's columns. */
interface ResolvedMapping {
  headings: string[];
  columns: Columns;
  /** The currency of every row, where the mapping gives a code in place of a column. */
  currency: string | null;
  /** Whether it reads the very columns that the table's own layout does. */
  agrees: boolean;
}

/** The user's columns, with those of a recognised layout, or those that must not be lost, for the fields left unsaid. */
function resolveMapping(table: Table, mapping: ColumnMapping, name: string): ResolvedMapping {
  const records = recordsOf(table);
  const headings = headingsOf(table, records);
  const own = ownColumns(table);
  const columns: Columns = new Map();
  let currency: string | null = null;
  for (const [field, heading] of chosenIn(mapping).filter(([, one]) => one)) {
    const column = columnOf(heading, headings);
    if (column >= 0) columns.set(field, column);
    else if (field === 'currency' && moneyCode(heading)) currency = moneyCode(heading);
    else throw badInput(`${name} has no column ${quoteCell(heading)}: map its columns again.`);
  }
  const agrees = !currency && chosenIn(mapping).every(([field]) => columns.get(field) === own.get(field));

  const isUnsaid = (field: MappedField): boolean =>
    mapping.columns[field] === undefined && !columns.has(field);
  const taken = new Set(columns.values());
  // A broker's price can be in another currency than its total, and a total would overrule the user's price.
  const isPriced = columns.has('price') || columns.has('amount');
  const isBrokers = Boolean(table.known?.layout.broker);
  const isOverruled = (field: MappedField): boolean =>
    field === 'amount' ? isPriced : field === 'price' && (isPriced || (isBrokers && own.has('amount')));
  for (const [field, column] of own) {
    if (isUnsaid(field) && !taken.has(column) && !isOverruled(field)) columns.set(field, column);
  }
  const all = columnsOf(headings, records);
  for (const field of NEVER_LOST.filter(isUnsaid)) {
    const column = candidatesFor(field, all).find(
      ({ at }) => field === 'filled' || ![...columns.values()].includes(at),
    );
    if (column) columns.set(field, column.at);
  }

  const money = all[columns.get('amount') ?? columns.get('price') ?? -1];
  const isOwnMoney = money?.at === (own.get('amount') ?? own.get('price'));
  if (money && mapping.columns.currency === undefined && !(isOwnMoney && own.has('currency'))) {
    const found = currenciesOf(money, all, table.header);
    if (found.length > 1 && !agrees) {
      const choices = listed(found.map(({ heading }) => quoteCell(heading)));
      throw badInput(
        `${name} gives currencies under ${choices}: map the one of ${quoteCell(money.heading)} as its currency.`,
      );
    }
    if (found[0]) columns.set('currency', found[0].at);
    else columns.delete('currency');
  }
  return { headings, columns, currency, agrees };
}

function refuseLacking(columns: Columns, name: string): void {
  const lacking = (['date', 'symbol', 'quantity'] as const).find((field) => !columns.has(field));
  if (lacking || !(columns.has('price') || columns.has('amount'))) {
    throw badInput(`The mapping for ${name} has no ${lacking ?? 'price or amount'} column: choose one.`);
  }
}

function byWord<Value>(words: Record<string, Value> = {}): (word: string) => Value | undefined {
  const known = new Map(Object.entries(words).map(([word, value]) => [plainText(word).toLowerCase(), value]));
  return (word) => known.get(plainText(word).toLowerCase());
}

/** Without a type column, a negative quantity is a sale. */
function readingOf(mapping: ColumnMapping, { columns, currency }: ResolvedMapping): TypedReading {
  const [typeOf, statusOf] = [byWord(mapping.types), byWord(mapping.statuses)];
  return {
    meaning(line) {
      const isNothing = (field: MappedField): boolean => line.number(field)?.isZero() ?? true;
      const word = line.text('type');
      const meaning = line.has('type')
        ? (typeOf(word) ?? meaningOf(word))
        : line.number('quantity')?.lt(0)
          ? 'sell'
          : 'buy';
      // A list of orders has those that were never filled.
      const isUnfilled =
        (meaning === 'buy' || meaning === 'sell') && line.number('quantity')?.isZero() && isNothing('amount');
      return isUnfilled ? 'ignore' : meaning;
    },
    ...(columns.has('status') && { state: (status) => statusOf(status) ?? stateOf(status) }),
    currency: () => currency,
  };
}

function mappedBlock(
  table: Table,
  resolved: ResolvedMapping,
  reading: Parameters<typeof typedLayout>[1],
  rows: SheetRow[],
): Block {
  const { broker = null, dateOrder, dateSpelling } = table.known?.layout ?? {};
  const layout = { ...typedLayout(MAPPED_TABLE, reading), broker, dateOrder, dateSpelling };
  return {
    sheet: table.sheet,
    above: table.above,
    layout,
    headings: resolved.headings,
    columns: resolved.columns,
    rows,
  };
}

function sideOf(entry: Entry | undefined): Meaning | undefined {
  if (entry?.type === 'sell') return entry.position === 'short' ? 'short' : 'sell';
  if (entry?.type !== 'buy') return undefined;
  if (entry.position === 'short') return 'cover';
  return ({ purchase: 'buy', reinvestment: 'reinvest', reward: 'reward' } as const)[entry.how];
}

/**
 * A broker's table under a mapping. The mapping reads the rows whose words it names and, where it names other columns,
 * the trades. The rest stay with the broker's layout, which knows its splits, transfers and accounts.
 */
function overlay(known: Block, recognised: BrokerFile, mapping: ColumnMapping, name: string): Block[] {
  const table = tableOf(known);
  const resolved = resolveMapping(table, mapping, name);
  const entries = new Map(recognised.entries.map(({ line, entry }) => [line, entry]));
  const skipped = new Map(recognised.skipped.map((row) => [row.line, row]));
  const [typeOf, statusOf] = [byWord(mapping.types), byWord(mapping.statuses)];
  const cell = ({ cells }: SheetRow, field: MappedField): string =>
    cells[resolved.columns.get(field) ?? -1] ?? '';
  const isMapped = (row: SheetRow): boolean => {
    const kind = skipped.get(row.line)?.kind;
    // A word for "buy" must not make shares of a bond or a future.
    if (kind === 'not-handled' && !contractOf(cell(row, 'symbol'), cell(row, 'name'))) return false;
    if (cell(row, 'symbol') === '' && kind === 'irrelevant') return false;
    if (typeOf(cell(row, 'type')) ?? statusOf(cell(row, 'status'))) return true;
    const isTrade =
      sideOf(entries.get(row.line)) ?? /^(buy|sell|short|cover)/.test(meaningOf(cell(row, 'type')) ?? '');
    return !resolved.agrees && (Boolean(isTrade) || kind === 'to-mend');
  };
  const { mapped = [], left = [] } = Object.groupBy(known.rows, (row) => (isMapped(row) ? 'mapped' : 'left'));
  if (mapped.length === 0) return [known];
  refuseLacking(resolved.columns, name);

  const plainReading = readingOf(mapping, resolved);
  const [currency = null, other] = new Set(recognised.entries.map(({ entry }) => entry.currency));
  const usual =
    resolved.currency ?? (other === undefined && !resolved.columns.has('currency') ? currency : null);
  const isOwnAccount = resolved.columns.get('account') === known.columns.get('account');
  const reading: Parameters<typeof typedLayout>[1] = (out) => ({
    ...plainReading,
    meaning(line) {
      const meaning = plainReading.meaning(line) ?? sideOf(entries.get(line.line));
      return meaning === 'split' && !line.has('ratio') ? 'split-shares' : meaning;
    },
    account(line) {
      if (!isOwnAccount) return undefined;
      const account =
        (entries.get(line.line) ?? skipped.get(line.line))?.account ?? recognised.accounts[0]?.name;
      return account ? out.accounts.named(account) : out.accounts.at(known.layout.broker ?? '');
    },
    currency: (line) =>
      resolved.currency ?? ((line.currencyOf('amount') ?? line.currencyOf('price')) ? null : usual),
  });
  return [{ ...known, rows: left }, mappedBlock(table, resolved, reading, mapped)];
}

/** What a file gives as it is recognised, or null if it can't be read so. */
function asRecognised(
  sheets: readonly Sheet[],
  blocks: readonly Block[],
  options: ReadOptions,
): BrokerFile | null {
  try {
    return readBlocks(sheets, blocks, options);
  } catch (error) {
    if (error instanceof RostrumError) return null;
    throw error;
  }
}

/** Reads every table of the file that has the headings of `table` by the mapping. */
export function readMapped(
  sheets: readonly Sheet[],
  blocks: readonly Block[],
  table: Table,
  mapping: ColumnMapping,
  options: ReadOptions,
): BrokerFile {
  const { name } = options;
  const isHistory = table.known?.layout.broker && table.known.columns.has('date');
  const recognised = isHistory ? asRecognised(sheets, blocks, options) : null;
  const whole = (one: Table): Block => {
    const resolved = resolveMapping(one, mapping, name);
    refuseLacking(resolved.columns, name);
    return mappedBlock(one, resolved, () => readingOf(mapping, resolved), one.rows());
  };
  const remapped = (block: Block): Block[] => {
    if (tableOf(block).signature !== table.signature) return [block];
    return recognised ? overlay(block, recognised, mapping, name) : [whole(tableOf(block))];
  };
  const read = readBlocks(sheets, table.known ? blocks.flatMap(remapped) : [whole(table)], options);
  const accounts = new Map(recognised?.accounts.map((account) => [account.name, account]));
  const securities = new Map(recognised?.securities.map((security) => [security.symbol, security]));
  return {
    ...read,
    accounts: read.accounts.map((account) => accounts.get(account.name) ?? account),
    securities: read.securities.map((security) => securities.get(security.symbol) ?? security),
    mapped: { signature: table.signature, mapping },
  };
}
