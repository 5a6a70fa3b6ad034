import { Decimal } from '../../../../shared/decimal';
import { badInput } from '../../../../shared/errors';
import type { BrokerFile } from '../../../../shared/portfolio/broker-file';
import { quoteCell } from '../../../sources/files/table/cells';
import { readNumber } from '../../../sources/files/table/numbers';
import { compareText } from '../../lots/lot';
import { plain, sumOfSizes } from '../exact';
import { contractOf } from '../instruments';
import type { ReadOptions } from '../options';
import type { Block } from '../table/blocks';
import { readBlocks } from '../table/read-blocks';
import type { Sheet, SheetRow } from '../table/sheet';
import { OFX_COLUMNS, OFX_NUMBERS, ofxLayouts, type OfxField } from './layouts';
import { all, parseOfx, text, type Aggregate } from './parse';

type Cells = Partial<Record<OfxField, string>>;
type Securities = ReadonlyMap<string, Cells>;

const FIELDS = Object.keys(OFX_COLUMNS) as OfxField[];
const COLUMNS = new Map(FIELDS.map((field, at) => [field, at]));
const NUMBER_CELLS = new Set(OFX_NUMBERS.map((field) => FIELDS.indexOf(field)));

/** So that an account is the same one in OFX and in its broker's CSV. */
const BROKERS: [RegExp, string][] = [
  [/fidelity/i, 'Fidelity'],
  [/vanguard/i, 'Vanguard'],
  [/schwab/i, 'Schwab'],
  [/e\W?trade/i, 'E*Trade'],
  [/interactive ?brokers|^4705$/i, 'Interactive Brokers'],
  [/robinhood/i, 'Robinhood'],
  [/webull/i, 'Webull'],
];
const SUBTYPES = ['buytype', 'selltype', 'optbuytype', 'optselltype', 'optaction', 'tferaction'];
const CHARGES = ['commission', 'fees', 'taxes', 'load'];

/** OFX allows a decimal comma, and no grouping. What is no number stays as written, for the message. */
function numberIn(from: Aggregate | undefined, tag: string): string {
  const written = text(from, tag);
  return readNumber(written.replace(/^([^,.]*),/, '$1.'), 'point') ?? written;
}

const isNumber = (cell: string): boolean => /^-?\d+(\.\d+)?$/.test(cell);
const asLeaving = (units: string): string =>
  isNumber(units) ? plain(new Decimal(units).abs().neg()) : units;

/** `20250314093012.000[-4:EDT]`. A broker that keeps no time gives a whole hour, such as noon or the close. */
function dateIn(written: string): string {
  const [, year, month, day, clock = ''] = /^(\d{4})(\d\d)(\d\d)(\d{6})?/.exec(written) ?? [];
  if (!year) return written;
  const time = /^(\d\d0000)?$/.test(clock) ? '' : clock.replace(/(..)(..)(..)/, ' $1:$2:$3');
  return `${year}-${month}-${day}${time}`;
}

function securitiesIn(ofx: Aggregate): Securities {
  const infos = all(ofx, 'seclistmsgsrsv1', 'seclist').flatMap((list) =>
    Object.keys(list).flatMap((tag) =>
      all(list, tag).map((info) => ({ info, kind: tag.replace('info', '').toUpperCase() })),
    ),
  );
  const idOf = (info: Aggregate): string => text(info, 'secinfo', 'secid', 'uniqueid');
  const tickers = new Map(infos.map(({ info }) => [idOf(info), text(info, 'secinfo', 'ticker')]));
  return new Map(
    infos.map(({ info, kind }) => {
      const [id, name] = [idOf(info), text(info, 'secinfo', 'secname')];
      const ticker = text(info, 'secinfo', 'ticker') || id;
      const root = tickers.get(text(info, 'secid', 'uniqueid')) || contractOf(ticker, name)?.symbol;
      const [, year, month, day] = /^(\d{4})(\d\d)(\d\d)/.exec(text(info, 'dtexpire')) ?? [];
      const contract =
        root &&
        year &&
        `${root} ${month}/${day}/${year} ${numberIn(info, 'strikeprice')} ${text(info, 'opttype')}`;
      return [id, { symbol: contract || ticker, name, kind, multiplier: numberIn(info, 'shperctrct') }];
    }),
  );
}

/** What a transaction and a position both have. A security that the file does not list goes by its CUSIP. */
function commonCells(tag: string, body: Aggregate, securities: Securities): Cells {
  const id = text(body, 'secid', 'uniqueid');
  const kind = /(OPT|DEBT)$/.exec(tag.toUpperCase())?.[0];
  return {
    symbol: id,
    ...securities.get(id),
    ...(kind && { kind }),
    isin: id,
    quantity: numberIn(body, 'units'),
    price: numberIn(body, 'unitprice'),
    // `ORIGCURRENCY` is not read: it says that the amounts are already in the account's currency.
    currency: text(body, 'currency', 'cursym'),
  };
}

function transactionCells(tag: string, whole: Aggregate, securities: Securities): Cells[] {
  const body = all(whole, 'invbuy')[0] ?? all(whole, 'invsell')[0] ?? whole;
  const head = all(body, 'invtran')[0] ?? all(body, 'stmttrn')[0];
  const subtype = SUBTYPES.map((one) => text(whole, one))
    .join('')
    .toUpperCase();
  const charges = CHARGES.map((one) => numberIn(body, one)).filter((charge) => charge !== '');
  const cells = {
    ...commonCells(tag, body, securities),
    date: dateIn(text(head, 'dttrade') || text(head, 'dtposted')),
    action: `${tag.toUpperCase()} ${subtype}`.trim(),
    amount: numberIn(body, 'total') || numberIn(head, 'trnamt'),
    fee:
      charges.find((charge) => !isNumber(charge)) ??
      plain(sumOfSizes(charges.map((charge) => new Decimal(charge)))),
    memo: text(head, 'memo'),
    id: text(head, 'fitid'),
    ...(whole.shperctrct && { multiplier: numberIn(whole, 'shperctrct') }),
  };
  if (subtype === 'OUT') return [{ ...cells, quantity: asLeaving(cells.quantity ?? '') }];
  if (tag !== 'split') return [cells];
  const [before, after, cash] = ['oldunits', 'newunits', 'fraccash'].map((one) => numberIn(body, one));
  const added =
    before && after && isNumber(before) && isNumber(after) ? plain(new Decimal(after).minus(before)) : '';
  return [
    { ...cells, quantity: added },
    ...(cash && cash !== '0' ? [{ ...cells, action: 'FRACCASH', amount: cash }] : []),
  ];
}

/** Oldest first. A transaction that reverses another leaves neither. */
function transactionsIn(statement: Aggregate, securities: Securities): Cells[] {
  const found = all(statement, 'invtranlist').flatMap((list) =>
    Object.keys(list).flatMap((tag) => all(list, tag).map((whole) => ({ tag, whole }))),
  );
  const heads = found.flatMap(({ whole }) =>
    [whole, ...all(whole, 'invbuy'), ...all(whole, 'invsell')].flatMap((body) => all(body, 'invtran')),
  );
  const ids = new Set(heads.map((head) => text(head, 'fitid')));
  const reversed = new Set(
    heads.flatMap((head) =>
      head.reversalfitid && ids.has(text(head, 'reversalfitid'))
        ? [text(head, 'fitid'), text(head, 'reversalfitid')]
        : [],
    ),
  );
  return found
    .flatMap(({ tag, whole }) => transactionCells(tag, whole, securities))
    .map((cells) => (reversed.has(cells.id ?? '') ? { ...cells, action: `REVERSED ${cells.action}` } : cells))
    .sort((a, b) => compareText(a.date ?? '', b.date ?? ''));
}

function positionsIn(statement: Aggregate, securities: Securities): Cells[] {
  return all(statement, 'invposlist').flatMap((list) =>
    Object.keys(list).flatMap((tag) =>
      all(list, tag, 'invpos').map((body) => {
        const cells = { ...commonCells(tag, body, securities), action: tag.toUpperCase() };
        return text(body, 'postype') === 'SHORT'
          ? { ...cells, quantity: asLeaving(cells.quantity ?? '') }
          : cells;
      }),
    ),
  );
}

/**
 * Reads an OFX or QFX statement, in SGML or XML. Its records are laid out as the rows of a table, so that they are read
 * as any broker's are. Many such files are one long line, so a row's number is its place among those records.
 */
export async function readOfx(written: string, options: ReadOptions): Promise<BrokerFile> {
  const ofx = await parseOfx(written, options.name);
  const statements = all(ofx, 'invstmtmsgsrsv1', 'invstmttrnrs', 'invstmtrs');
  if (statements.length === 0) {
    const status = all(ofx, 'signonmsgsrsv1', 'sonrs', 'status').find(
      (one) => text(one, 'severity') === 'ERROR',
    );
    const cause = status
      ? `holds only the broker's error ${quoteCell(text(status, 'message') || text(status, 'code'))}`
      : 'has no investment account';
    throw badInput(
      `${options.name} is an OFX file that ${cause}: download the brokerage account's statement.`,
    );
  }
  const securities = securitiesIn(ofx);
  const sheet: Sheet = { name: null, separator: null, rows: [] };
  const headings = Object.values(OFX_COLUMNS);
  let line = 0;
  const rowOf = (cells: Cells): SheetRow => ({
    line: ++line,
    cells: FIELDS.map((field) => cells[field] ?? ''),
    hasQuotes: false,
    numberCells: NUMBER_CELLS,
  });
  const blocks = statements.flatMap((statement) => {
    const names = [
      text(statement, 'invacctfrom', 'brokerid'),
      text(ofx, 'signonmsgsrsv1', 'sonrs', 'fi', 'org'),
    ];
    const isPlan =
      Boolean(statement.inv401k ?? statement.inv401kbal) ||
      JSON.stringify(statement).includes('"inv401ksource"');
    const layouts = ofxLayouts({
      broker:
        BROKERS.find(([pattern]) => names.some((name) => pattern.test(name)))?.[1] ??
        (names[1] || names[0] || 'OFX'),
      label: `${isPlan ? '401(k) ' : ''}${text(statement, 'invacctfrom', 'acctid')}`,
      currency: text(statement, 'curdef').toUpperCase(),
      asOf: /^\d{4}-\d\d-\d\d/.exec(dateIn(text(statement, 'dtasof')))?.[0] ?? null,
    });
    return [transactionsIn, positionsIn].map((recordsIn, at): Block => ({
      layout: layouts[at as 0 | 1],
      sheet,
      above: undefined,
      headings,
      columns: COLUMNS,
      rows: recordsIn(statement, securities).map(rowOf),
    }));
  });
  return readBlocks([sheet], blocks, options);
}
