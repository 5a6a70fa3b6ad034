import { Decimal, ZERO } from '../../../shared/decimal';
import type { Sale, SalePart } from '../../../shared/portfolio/book';
import { RULE_NAMES, SALE_KINDS, type TaxForm } from '../../../shared/portfolio/realised';
import type { TaxProfile } from '../../../shared/portfolio/tax-profile';
import { compareText } from '../../portfolio/lots/lot';
import type { Reconciled } from '../../portfolio/reconcile/reconcile';
import { cents, portion, toCents } from '../../portfolio/tax/money';
import type { SalesOfYear } from '../../portfolio/tax/realised';
import { csvOf, type Cell } from './csv';

/** One lot of one sale. An unknown amount is null, and its cell stays empty. */
interface Line extends SalePart {
  sale: Sale;
  isin: string | null;
  isForeign: boolean;
  /** Its share of the charges on the sale, which `proceeds` is net of. */
  fee: Decimal;
  note: string;
}

interface Form {
  file: string;
  /** The first names the part of the form that a line goes in, and the lines are sorted by it. */
  columns: Record<string, (line: Line) => Cell>;
}

const withFee = (amount: string | null, { fee }: Line): string | null => amount && cents(fee.plus(amount));
const perShare = (amount: string | null | undefined, { quantity }: Line): Cell =>
  amount && new Decimal(amount).div(quantity).toDecimalPlaces(4).toFixed();
const ifAny = (amount: string | null): Cell => (Number(amount) > 0 ? amount : null);
const usDate = (day: string | null): Cell => day?.replace(/(\d+)-(\d+)-(\d+)/, '$2/$3/$1');

function part8949({ sale, term }: Line): string {
  if (sale.kind === 'index-option') return 'Form 6781';
  return term === 'short' ? 'I' : term === 'long' ? 'II' : 'Unknown';
}

function schedule({ sale, term, isForeign }: Line): string {
  if (sale.asset === 'crypto') return 'VDA';
  if (isForeign || sale.kind !== 'shares') return 'Not worked out';
  if (term === 'intraday') return 'Intraday, not a capital gain';
  return term === 'long' ? '112A' : term === 'short' ? 'CG (111A)' : 'Unknown';
}

const FORMS: Record<TaxProfile['country'], Form> = {
  us: {
    file: 'form_8949',
    columns: {
      Part: part8949,
      '(a) Description of property': ({ quantity, sale: { kind, asset, symbol } }) =>
        `${quantity}${kind === 'shares' && asset === 'share' ? ' sh.' : ''} ${symbol}`,
      '(b) Date acquired': ({ acquired }) => usDate(acquired),
      '(c) Date sold or disposed of': ({ sale }) => usDate(sale.date),
      '(d) Proceeds': ({ proceeds }) => proceeds,
      '(e) Cost or other basis': ({ cost }) => cost,
      '(f) Code': ({ disallowed }) => ifAny(disallowed) && 'W',
      '(g) Amount of adjustment': ({ disallowed }) => ifAny(disallowed),
      '(h) Gain or (loss)': ({ gain }) => gain,
      Account: ({ sale }) => sale.account,
      // Digital assets have boxes of their own on the form.
      Asset: ({ sale }) => (sale.asset === 'crypto' ? 'digital asset' : 'security'),
    },
  },
  // HMRC wants the proceeds before the costs of selling, and those among the allowable costs.
  uk: {
    file: 'sa108_computation',
    columns: {
      Section: ({ sale }) => (sale.asset === 'crypto' ? 'Cryptoassets' : 'Listed shares and securities'),
      'Date of disposal': ({ sale }) => sale.date,
      Asset: ({ sale }) => sale.symbol,
      Quantity: ({ quantity }) => quantity,
      'Matching rule': ({ rule }) => rule && RULE_NAMES[rule],
      'Disposal proceeds': (line) => withFee(line.proceeds, line),
      'Allowable costs': (line) => withFee(line.cost, line),
      'Of which costs of disposal': ({ fee }) => cents(fee),
      'Gain or loss': ({ gain }) => gain,
    },
  },
  in: {
    file: 'schedule_cg_112a',
    columns: {
      Schedule: schedule,
      'ISIN code': ({ isin }) => isin,
      'Name of the share or unit': ({ sale }) => sale.symbol,
      'Date of acquisition': ({ acquired }) => acquired,
      'Date of transfer': ({ sale }) => sale.date,
      'Number of shares or units': ({ quantity }) => quantity,
      'Sale price per share or unit': (line) => perShare(withFee(line.proceeds, line), line),
      'Full value of consideration': (line) => withFee(line.proceeds, line),
      'Cost of acquisition without indexation': ({ cost }) => cost,
      'Actual cost of acquisition': ({ cost, grandfathered }) => grandfathered?.paid ?? cost,
      'Fair market value per share on 31 January 2018': (line) =>
        perShare(line.grandfathered?.value2018, line),
      'Total fair market value': ({ grandfathered }) => grandfathered?.value2018,
      'Expenditure on the transfer': ({ fee }) => cents(fee),
      'Loss disallowed under section 94': ({ disallowed }) => ifAny(disallowed),
      Balance: ({ gain }) => gain,
      Account: ({ sale }) => sale.account,
    },
  },
  flat: {
    file: 'realised_gains',
    columns: {
      Account: ({ sale }) => sale.account,
      Symbol: ({ sale }) => sale.symbol,
      Quantity: ({ quantity }) => quantity,
      Acquired: ({ acquired }) => acquired,
      Sold: ({ sale }) => sale.date,
      Proceeds: ({ proceeds }) => proceeds,
      Cost: ({ cost }) => cost,
      Gain: ({ gain }) => gain,
    },
  },
};

/** Shares out each day's selling fees by quantity, to the cent. It gives the next lot's part on each call. */
function feeSharer(
  { entries, accounts }: Reconciled,
  isPooled: boolean,
): (sale: Sale, quantity: string) => Decimal {
  const pooled = new Set(
    accounts.filter(({ kind, owner }) => kind === 'taxable' && owner === 'self').map(({ name }) => name),
  );
  const days = new Map<string, { fee: Decimal; quantity: Decimal }>();
  for (const entry of entries) {
    if (entry.type !== 'sell' || (isPooled && !pooled.has(entry.account))) continue;
    const key = `${entry.date} ${entry.symbol} ${isPooled ? null : entry.account}`;
    const { fee = ZERO, quantity = ZERO } = days.get(key) ?? {};
    days.set(key, { fee: fee.plus(entry.fee ?? 0), quantity: quantity.plus(entry.quantity) });
  }
  return ({ kind, date, symbol, account }, quantity) => {
    const left = days.get(`${date} ${symbol} ${account}`);
    if (kind !== 'shares' || !left?.quantity.gte(quantity)) return ZERO;
    const part = toCents(portion(left.fee, new Decimal(quantity), left.quantity));
    Object.assign(left, { fee: left.fee.minus(part), quantity: left.quantity.minus(quantity) });
    return part;
  };
}

/** A year's sales in the columns of the country's form, with one row for each lot or matching rule. */
export function taxForm(
  country: TaxProfile['country'],
  { totals, sales }: SalesOfYear,
  reconciled: Reconciled,
): TaxForm {
  const { file, columns } = FORMS[country];
  const isins = new Map(reconciled.symbols.map(({ symbol, isin }) => [symbol, isin]));
  const [foreign, toMend] = [new Set(reconciled.foreign), new Set(totals.toMend)];
  const feeOf = feeSharer(reconciled, country === 'uk');
  const lines = sales.flatMap((sale) =>
    sale.parts().map((part): Line => {
      const notes = [
        SALE_KINDS[sale.kind],
        part.gain === null && 'the gain is unknown',
        foreign.has(sale.symbol) && 'listed outside India',
        toMend.has(sale.symbol) && 'has something to mend in Rostrum',
      ];
      return {
        ...part,
        sale,
        isin: isins.get(sale.symbol) ?? null,
        isForeign: foreign.has(sale.symbol),
        // India allows no cost of selling a coin, so its proceeds are already gross.
        fee: country === 'in' && sale.asset === 'crypto' ? ZERO : feeOf(sale, part.quantity),
        note: notes.filter(Boolean).join('; '),
      };
    }),
  );
  const cells = Object.entries({ ...columns, Note: ({ note }: Line) => note });
  const [first = ''] = Object.keys(columns);
  const rows = lines
    .map((line) => Object.fromEntries(cells.map(([name, cellOf]) => [name, cellOf(line)])))
    .sort((a, b) => compareText(String(a[first]), String(b[first])));
  return {
    label: totals.label,
    name: `${file}_${totals.label}.csv`,
    text: csvOf(
      cells.map(([name]) => name),
      rows,
    ),
  };
}
