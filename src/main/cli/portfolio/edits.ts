import { badInput } from '../../../shared/errors';
import {
  FIELDS_OF,
  ROW_FIELDS,
  type RowField,
  type RowForm,
  type RowType,
} from '../../../shared/portfolio/row-fields';
import { formOf, itemOf } from '../../../shared/portfolio/row-form';
import type { StoredRow } from '../../../shared/portfolio/views';
import {
  answering,
  idOf,
  cachedView,
  type Answer,
  type PortfolioFlags,
  type PortfolioInvocation,
} from './requests';
import { rowLines } from '../print/import-lines';

const rowId = ({ argument }: PortfolioInvocation): number =>
  idOf(argument, 'a row; see "rostrum portfolio rows"');

const showing = (row: StoredRow, { terminal }: PortfolioInvocation): Answer => ({
  json: row,
  lines: rowLines([row], terminal),
});

/** A flag that the row has no field for would otherwise be dropped in silence. */
function fieldsIn(flags: PortfolioFlags, type: RowType): Partial<RowForm> {
  const given = (Object.keys(ROW_FIELDS) as RowField[]).filter((field) => flags[field] !== undefined);
  const stray = given.find((field) => !FIELDS_OF[type].includes(field));
  if (stray) throw badInput(`A ${type} has no ${stray}; it has ${FIELDS_OF[type].join(', ')}.`);
  return Object.fromEntries(given.map((field) => [field, flags[field]]));
}

export function add(invocation: PortfolioInvocation): Promise<number> {
  const [type, symbol = ''] = invocation.operands as [RowType, string];
  return answering(invocation, async (core) => {
    const { portfolio } = core;
    const { accounts } = await cachedView(invocation, core);
    if (accounts.length > 1 && !invocation.flags.account) {
      throw badInput(
        `Say with --account which account it is in: ${accounts.map(({ name }) => name).join(', ')} or a new one.`,
      );
    }
    const known = portfolio
      .rows({ symbol, page: 0 })
      .rows.find(({ item }) => item.symbol === symbol.toUpperCase());
    const usual = {
      date: portfolio.today(),
      account: accounts[0]?.name ?? 'Main',
      asset: known?.item.asset ?? 'share',
    };
    const form = { type, symbol, ...usual, ...fieldsIn(invocation.flags, type) };
    return showing(portfolio.saveRow({ id: null, ...itemOf(form) }), invocation);
  });
}

export function edit(invocation: PortfolioInvocation): Promise<number> {
  return answering(invocation, ({ portfolio }) => {
    const { id, item } = portfolio.row(rowId(invocation));
    const form = formOf(item);
    return showing(
      portfolio.saveRow({ id, ...itemOf({ ...form, ...fieldsIn(invocation.flags, form.type) }, item) }),
      invocation,
    );
  });
}

export function remove(invocation: PortfolioInvocation): Promise<number> {
  return answering(invocation, ({ portfolio }) => {
    const row = portfolio.row(rowId(invocation));
    portfolio.removeRow(row.id);
    return showing({ ...row, removed: true }, invocation);
  });
}

export function restore(invocation: PortfolioInvocation): Promise<number> {
  return answering(invocation, ({ portfolio }) => {
    portfolio.restoreRow(rowId(invocation));
    return showing(portfolio.row(rowId(invocation)), invocation);
  });
}
