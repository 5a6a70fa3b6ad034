import { Decimal } from '../../../shared/decimal';
import { badInput } from '../../../shared/errors';
import { TOO_DEEP, isTooDeep, refuseManyRows } from '../../../shared/limits';
import type { BrokerFile } from '../../../shared/portfolio/broker-file';
import { DAY_MS, isoDate } from '../../../shared/time';
import { isBlank, quoteCell } from '../../sources/files/table/cells';
import { readNumber } from '../../sources/files/table/numbers';
import { currencyCode, currencyOfCell } from './currencies';
import { plain, plainOrNull } from './exact';
import { assetOf, whyNotHandled } from './instruments';
import type { ReadOptions } from './options';
import { Collector } from './record/collector';
import { RowProblem, type Source } from './record/source';
import { squash } from './table/headings';
import { TYPED_ACCOUNT } from './typed/accounts';

const MAX_HOLDING_DAYS = 36_500;
const STARTS_AS_JSON = /^\s*(```\w*\s*)?(\{\s*["}]|\[\s*[[{"\]])/;

/** The text without Markdown's code fences, if it starts as JSON does. */
export function jsonIn(text: string): string | null {
  return STARTS_AS_JSON.test(text.slice(0, 2000)) ? text.replaceAll(/^```.*$/gm, '') : null;
}

/** Numbers keep the digits that were written. */
function parseExactly(text: string, name: string): unknown {
  if (isTooDeep(text)) throw badInput(`${name} ${TOO_DEEP}: give a plain list of positions.`);
  try {
    return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
      typeof value === 'number' ? new Decimal(context?.source ?? value) : value,
    );
  } catch (error) {
    const line = /line \d+/.exec(String(error))?.[0];
    throw badInput(
      `${name} is not valid JSON${line ? ` at ${line}` : ''}: check its commas, quotes and brackets.`,
    );
  }
}

class Position {
  readonly #fields: Map<string, unknown>;

  constructor(item: unknown) {
    this.#fields = new Map(Object.entries(item ?? {}).map(([key, value]) => [squash(key), value]));
  }

  text(key: string): string {
    const value = this.#fields.get(squash(key));
    return typeof value === 'string' || Decimal.isDecimal(value) ? String(value).trim() : '';
  }

  number(key: string): Decimal | null {
    const value = this.#fields.get(squash(key)) ?? '';
    if (Decimal.isDecimal(value) && Math.abs(value.e) < 40) return value;
    if (typeof value === 'string' && isBlank(value.trim())) return null;
    const digits = typeof value === 'string' ? readNumber(value.trim(), 'point') : null;
    if (digits !== null) return new Decimal(digits);
    throw new RowProblem(
      `Its ${key}, ${quoteCell(this.text(key) || JSON.stringify(value))}, is not a number.`,
    );
  }
}

function acquiredOn(days: Decimal | null, today: string): string | null {
  if (days === null) return null;
  if (!days.isInteger() || days.lt(0) || days.gt(MAX_HOLDING_DAYS)) {
    throw new RowProblem(`Its holding_days must be a whole number from 0 to ${MAX_HOLDING_DAYS}.`);
  }
  return isoDate(Date.parse(today) - days.toNumber() * DAY_MS);
}

function readPosition(
  position: Position,
  symbol: string,
  source: Source,
  today: string,
  out: Collector,
): void {
  const quantity = position.number('quantity');
  if (!symbol || !quantity || quantity.isZero()) throw new RowProblem('It needs a symbol and a quantity.');
  const why = whyNotHandled(symbol);
  if (why) return out.skip(source, 'not-handled', why, { symbol });
  const [loss = null, saving = null] = ['loss_amount', 'tax_saving'].map((key) =>
    plainOrNull(position.number(key)),
  );
  const account = position.text('account');
  out.holding(source, {
    account: account ? out.accounts.named(account) : out.accounts.at(TYPED_ACCOUNT),
    symbol,
    asset: assetOf(symbol, position.text('asset')),
    currency: currencyCode(position.text('currency')) || currencyOfCell(position.text('cost_basis')),
    quantity: plain(quantity),
    cost: plainOrNull(position.number('cost_basis')?.times(quantity.abs())),
    acquired: acquiredOn(position.number('holding_days'), today),
    price: plainOrNull(position.number('current_price')),
    asOf: today,
    ...((loss ?? saving) !== null && { stated: { loss, saving } }),
  });
}

/** A list of positions, or an audit file with one. An item's place in the list stands for its line. */
export function readPositionsJson(text: string, options: ReadOptions): BrokerFile {
  const json = parseExactly(text, options.name);
  const list = json instanceof Object && 'positions' in json ? json.positions : json;
  if (!Array.isArray(list) || !list.some((item) => new Position(item).text('symbol'))) {
    throw badInput(
      `${options.name} has no list of positions: give each a symbol, quantity, cost_basis, current_price and holding_days.`,
    );
  }
  refuseManyRows(options.name, list.length);
  const out = new Collector(options);
  for (const [index, item] of list.entries()) {
    const position = new Position(item);
    const symbol = position.text('symbol').toUpperCase();
    const source = { line: index + 1, written: JSON.stringify(item) };
    out.attempt(source, { symbol }, () => readPosition(position, symbol, source, options.today, out));
  }
  return out.finish(list === json ? 'JSON list of positions' : 'Positions of an audit file');
}
