import { badInput } from '../../../shared/errors';
import { guessAccount } from '../../../shared/portfolio/accounts';
import { isNewPurchase, purchaseWarning } from '../../../shared/portfolio/do-not-buy';
import { daySchema } from '../../../shared/portfolio/ledger';
import {
  FIELDS_OF,
  ROW_FIELDS,
  type RowField,
  type RowForm,
  type RowType,
} from '../../../shared/portfolio/row-fields';
import { formOf, itemOf, namedAccount } from '../../../shared/portfolio/row-form';
import { describeMatched, type PortfolioView, type StoredRow } from '../../../shared/portfolio/views';
import { describeNote } from '../../../shared/portfolio/wording';
import type { Core } from '../../app/core';
import {
  answering,
  cachedView,
  idOf,
  type Answer,
  type PortfolioFlags,
  type PortfolioInvocation,
} from './requests';
import { rowLines, warningLines } from '../print/import-lines';
import { said } from '../print/layout';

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
  const { flags, terminal } = invocation;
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
    ? said(describeNote({ kind: 'account', account: { name, kind, owner } }), terminal)
    : [];
  return {
    json: { ...row, warnings },
    lines: [...rowLines([row], terminal), ...confirmed, ...warningLines(warnings, terminal)],
  };
}

export function add(invocation: PortfolioInvocation): Promise<number> {
  const [type, symbol = ''] = invocation.operands as [RowType, string];
  return answering(invocation, async (core) => {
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
}

export function edit(invocation: PortfolioInvocation): Promise<number> {
  return answering(invocation, async (core) => {
    const row = core.portfolio.row(rowId(invocation));
    const old = formOf(row.item);
    const form = { ...old, ...fieldsIn(invocation.flags, old.type) };
    return save(form, await viewBefore(form.date, invocation, core), invocation, core, row);
  });
}

export function remove(invocation: PortfolioInvocation): Promise<number> {
  return answering(invocation, async ({ portfolio }) => {
    const row = portfolio.row(rowId(invocation));
    const namedLot = 'lotDate' in row.item && (await portfolio.repeatedRows()).includes(row.id);
    portfolio.removeRow(row.id);
    const { json, lines } = showing({ ...row, removed: true }, invocation);
    return {
      json,
      lines: [...lines, ...warningLines(namedLot ? [describeMatched(row)] : [], invocation.terminal)],
    };
  });
}

export function restore(invocation: PortfolioInvocation): Promise<number> {
  return answering(invocation, ({ portfolio }) => {
    portfolio.restoreRow(rowId(invocation));
    return showing(portfolio.row(rowId(invocation)), invocation);
  });
}
