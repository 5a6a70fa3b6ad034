import { badInput } from '../../../../shared/errors';
import { guessAccount } from '../../../../shared/portfolio/accounts';
import { isNewPurchase, purchaseWarning } from '../../../../shared/portfolio/do-not-buy';
import { daySchema } from '../../../../shared/portfolio/ledger';
import {
  FIELDS_OF,
  ROW_FIELDS,
  type RowField,
  type RowForm,
  type RowType,
} from '../../../../shared/portfolio/row-fields';
import { formOf, itemOf, namedAccount } from '../../../../shared/portfolio/row-form';
import { describeMatched, type PortfolioView, type StoredRow } from '../../../../shared/portfolio/views';
import { describeNote } from '../../../../shared/portfolio/wording';
import type { Core } from '../../../app/core';
import { callout, callouts, paragraph } from '../../../features/export/report/blocks';
import type { Answer } from '../answer';
import { rowsOutput } from './import-output';
import {
  cachedView,
  idOf,
  portfolioCommand,
  type PortfolioFlags,
  type PortfolioInvocation,
} from './requests';

const rowId = ({ argument }: PortfolioInvocation): number =>
  idOf(argument, 'a row; see "rostrum portfolio rows"');

/** A flag that the row has no field for would otherwise be dropped in silence. */
function fieldsIn(flags: PortfolioFlags, type: RowType): Partial<RowForm> {
  const given = (Object.keys(ROW_FIELDS) as RowField[]).filter((field) => flags[field] !== undefined);
  const stray = given.find((field) => !FIELDS_OF[type].includes(field));
  if (stray) throw badInput(`A ${type} has no ${stray}; it has ${FIELDS_OF[type].join(', ')}.`);
  return Object.fromEntries(given.map((field) => [field, flags[field]]));
}

/** The portfolio before the change, with the windows that a purchase on that day falls in. */
function viewBefore(
  date: string | undefined,
  invocation: PortfolioInvocation,
  core: Core,
): Promise<PortfolioView> {
  return cachedView(invocation, core, daySchema.safeParse(date).data);
}

function save(
  form: RowForm,
  view: PortfolioView,
  invocation: PortfolioInvocation,
  { portfolio }: Core,
  before?: StoredRow,
): Answer {
  const { flags } = invocation;
  const typed = itemOf(form, before?.item);
  const { item } = typed;
  const known = namedAccount(view, item.account);
  const { name, owner, kind: assumed } = known ?? guessAccount(item.account);
  const given = flags.kind;
  const kind = given ?? assumed;
  const row = portfolio.saveRow({
    id: before?.id ?? null,
    ...typed,
    describes: given && { kind, owner },
  });
  const other = kind === 'taxable' ? 'sheltered' : 'taxable';
  const warnings = [
    !known &&
      !given &&
      `${name} is a new account, taken to be ${kind} from its name. If it is not, say so with "rostrum portfolio account NAME --kind ${other}".`,
    isNewPurchase(item, before?.item) && purchaseWarning(item, { kind, owner }, view),
  ].filter((warning) => typeof warning === 'string');
  const confirmed = given
    ? paragraph(describeNote({ kind: 'account', account: { name, kind, owner } }))
    : null;
  return { json: { ...row, warnings }, output: [rowsOutput([row]), confirmed, callouts(warnings)] };
}

export const add = portfolioCommand(async (core, invocation) => {
  const [type, symbol = ''] = invocation.operands as [RowType, string];
  const { portfolio } = core;
  const view = await viewBefore(invocation.flags.date, invocation, core);
  const { accounts } = view;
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
  return save({ type, symbol, ...usual, ...fieldsIn(invocation.flags, type) }, view, invocation, core);
});

export const edit = portfolioCommand(async (core, invocation) => {
  const row = core.portfolio.row(rowId(invocation));
  const old = formOf(row.item);
  const form = { ...old, ...fieldsIn(invocation.flags, old.type) };
  return save(form, await viewBefore(form.date, invocation, core), invocation, core, row);
});

export const remove = portfolioCommand(async ({ portfolio }, invocation) => {
  const row = portfolio.row(rowId(invocation));
  const namedLot = 'lotDate' in row.item && (await portfolio.repeatedRows()).includes(row.id);
  portfolio.removeRow(row.id);
  const removed = { ...row, removed: true };
  return { json: removed, output: [rowsOutput([removed]), namedLot && callout(describeMatched(row))] };
});

export const restore = portfolioCommand(({ portfolio }, invocation) => {
  portfolio.restoreRow(rowId(invocation));
  const row = portfolio.row(rowId(invocation));
  return { json: row, output: rowsOutput([row]) };
});
