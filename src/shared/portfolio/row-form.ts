import type { z } from 'zod';
import { currencyAsTyped } from '../currency';
import { Decimal } from '../decimal';
import { badInput } from '../errors';
import { formatDecimal, typedAmount } from '../figures';
import { findAccount } from './accounts';
import { entrySchema, holdingSchema, type Account, type Entry, type Holding } from './ledger';
import { notesOf } from './notes';
import { FIELDS_OF, RATIO_HINT, ROW_FIELDS, type RowField, type RowForm } from './row-fields';
import type { PortfolioView } from './views';

const NULL_WHEN_EMPTY: RowField[] = ['amount', 'cost', 'acquired', 'currency'];
const CAPITALS: RowField[] = ['currency', 'symbol', 'toSymbol', 'parent'];

/** No tax year is known before it, so an earlier date is a slip of the hand. */
const FIRST_DAY = '1900-01-01';

export function formOf(item: Entry | Holding): RowForm {
  const texts = Object.entries(item).filter(([, value]) => typeof value === 'string');
  const form: RowForm = { type: 'holding', ...Object.fromEntries(texts) };
  if (!('change' in item)) return form;
  const { change } = item;
  return {
    ...form,
    ratio: 'added' in change ? change.added.replace(/^(?!-)/, '+') : `${change.after}:${change.before}`,
  };
}

function changeOf(ratio: string): unknown {
  if (/^[+-]\d+(\.\d+)?$/.test(ratio)) return { added: ratio.replace('+', '') };
  const [, after, before = '1'] = /^(\d+(?:\.\d+)?)(?::(\d+(?:\.\d+)?))?$/.exec(ratio) ?? [];
  if (Number(after) > 0 && Number(before) > 0) return { after, before };
  throw badInput(`Ratio: write the ${RATIO_HINT}.`);
}

/** A figure loses its thousands marks. Any other comma in it may be a decimal mark, and is not guessed at. */
function withoutMarks(field: RowField, text: string): string {
  const [, sign, figure] = /^([+-]?)([\d.]*,[\d.,]*)$/.exec(text) ?? [];
  if (!figure || field === 'account' || CAPITALS.includes(field)) return text;
  const amount = typedAmount(figure);
  if (amount !== null) return sign + amount;
  throw badInput(`${ROW_FIELDS[field]}: "${text}" is unclear; write decimals after a point, as in 1,250.50.`);
}

function parsed<Item>(schema: z.ZodType<Item>, form: RowForm, original: Entry | Holding | undefined): Item {
  const before: Partial<RowForm> = original ? formOf(original) : {};
  const values: Record<string, unknown> = { how: 'purchase', currency: null, ...original, type: form.type };
  for (const field of FIELDS_OF[form.type]) {
    const text = withoutMarks(field, form[field]?.trim() ?? '');
    const spelt =
      CAPITALS.includes(field) && text !== before[field]
        ? field === 'currency'
          ? currencyAsTyped(text)
          : text.toUpperCase()
        : text;
    values[field] = spelt || (NULL_WHEN_EMPTY.includes(field) ? null : undefined);
    if (field === 'ratio') values.change = changeOf(text);
  }
  const result = schema.safeParse(values);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = String(issue?.path[0]) as RowField;
  throw badInput(
    `${ROW_FIELDS[field] ?? field}: ${values[field] === undefined ? 'fill this in' : issue?.message}.`,
  );
}

/** What the form does not show, such as a trade's time, stays as in `original`. */
export function itemOf(
  form: RowForm,
  original?: Entry | Holding,
): { kind: 'entry'; item: Entry } | { kind: 'holding'; item: Holding } {
  return form.type === 'holding'
    ? { kind: 'holding', item: parsed(holdingSchema, form, original) }
    : { kind: 'entry', item: parsed(entrySchema, form, original) };
}

export function checkDay(day: string, today: string): void {
  if (day > today) throw badInput(`${day} is after today; check the date.`);
  if (day < FIRST_DAY) throw badInput(`${day} is too long ago; check the year.`);
}

/** Refuses what can't have happened. `before` is the row that it replaces. */
export function checkRow(item: Entry | Holding, today: string, before?: Entry | Holding): void {
  const form = formOf(item);
  const { quantity, date = today, expiry, amount, fee } = form;
  if (quantity !== undefined && !/[1-9]/.test(quantity))
    throw badInput('The quantity must be more than zero.');
  checkDay(date, today);
  for (const field of ['acquired', 'lotDate'] as const) {
    const day = form[field] ?? date;
    checkDay(day, today);
    if (day > date)
      throw badInput(`${ROW_FIELDS[field]}: ${day} is after the trade of ${date}; check the date.`);
  }
  if (expiry) checkDay(expiry, expiry);
  // A broker's sale of worthless shares can net less than its fee, and its row must stay open to other edits.
  const old = before && formOf(before);
  if (!amount || !fee || (old?.amount === amount && old.fee === fee)) return;
  if (new Decimal(amount).abs().lt(fee)) {
    throw badInput(
      `The fees of ${formatDecimal(fee)} are more than the total of ${formatDecimal(amount)}; check both. The total counts the fees already, so they may be left out.`,
    );
  }
}

/** The account that a typed name stands for, also where it was merged into another. Undefined for a new one. */
export function namedAccount({ accounts, notes }: PortfolioView, name: string): Account | undefined {
  return findAccount(accounts, findAccount(notesOf(notes, 'same-account'), name)?.sameAs ?? name);
}
