import { skipToken } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { KIND_CHOICES, guessAccount } from '../../shared/portfolio/accounts';
import { isNewPurchase, purchaseWarning } from '../../shared/portfolio/do-not-buy';
import type { Account, EntryOf } from '../../shared/portfolio/ledger';
import {
  CHOICES_OF,
  ENTRY_TYPES,
  FIELDS_OF,
  RATIO_HINT,
  ROW_FIELDS,
  type RowField,
  type RowForm,
} from '../../shared/portfolio/row-fields';
import { itemOf, namedAccount } from '../../shared/portfolio/row-form';
import {
  describeMatched,
  type LossWindow,
  type PortfolioView,
  type StoredRow,
} from '../../shared/portfolio/views';
import { api, orpc, useQuery } from '../engine';
import { Input, Select } from '../ui/fields';
import { FormDialog } from '../ui/form-dialog';
import { InlineError } from '../ui/states';
import { changing, refresh, saveNote, usePortfolio, type Editing } from './portfolio-store';

const DAY = 'YYYY-MM-DD';

/** Null until the form holds a whole purchase that the portfolio has not counted. */
function purchaseIn(form: RowForm, before: StoredRow | undefined): EntryOf<'buy'> | null {
  try {
    const { item } = itemOf(form, before?.item);
    return isNewPurchase(item, before?.item) ? item : null;
  } catch {
    return null;
  }
}

export function RowEditor({ editing, view }: { editing: Editing; view: PortfolioView }): ReactNode {
  const { row, mends } = editing;
  const onlyAccount = view.accounts[1] ? '' : (view.accounts[0]?.name ?? 'Main');
  const [form, setForm] = useState<RowForm>({
    ...editing.form,
    account: editing.form.account ?? onlyAccount,
  });
  const [chosenKind, setKind] = useState<Account['kind']>();
  const name = form.account?.trim() ?? '';
  const known = namedAccount(view, name);
  const { kind: guessedKind, owner } = known ?? guessAccount(name);
  const kind = known ? guessedKind : (chosenKind ?? guessedKind);

  // The view has today's windows. Those of an earlier day are asked for.
  const purchase = purchaseIn(form, row);
  const hasWindows = view.country === 'us' || view.country === 'uk';
  const earlier = hasWindows && purchase && purchase.date !== view.today ? purchase.date : null;
  const windows = useQuery(
    orpc.portfolio.doNotBuy.queryOptions({ input: earlier ? { date: earlier } : skipToken }),
  );
  const warningIn = (doNotBuy: LossWindow[] = []): string | null =>
    purchase && purchaseWarning(purchase, { kind, owner }, { ...view, doNotBuy });
  const warning = warningIn(earlier ? windows.data : view.doNotBuy);

  const placeholders: Partial<Record<RowField, string>> = {
    date: DAY,
    acquired: DAY,
    expiry: DAY,
    lotDate: 'Only if named to the broker',
    amount: 'Unknown',
    cost: 'Unknown',
    currency: view.currency ?? '',
    ratio: '2:1',
  };
  const suggestions: Partial<Record<RowField, string[]>> = {
    account: view.accounts.map(({ name }) => name),
    symbol: view.positions.map(({ symbol }) => symbol),
  };

  async function save(): Promise<void> {
    if (earlier && windows.isLoading && warningIn(await api.portfolio.doNotBuy({ date: earlier })))
      throw new Error('Read the warning, then save again.');
    const describes = known ? undefined : { kind, owner };
    await api.portfolio.saveRow({ id: row?.id ?? null, ...itemOf(form, row?.item), describes });
    if (mends) await api.portfolio.note({ kind: 'dismissal', mendId: mends.id });
    await refresh();
  }
  const others = [
    row && !row.removed && (['Remove', () => changing(api.portfolio.removeRow(row))] as const),
    row &&
      (row.removed || row.origin === 'edited') &&
      (['Restore as imported', () => changing(api.portfolio.restoreRow(row))] as const),
    row &&
      view.repeatedRows.includes(row.id) &&
      ([
        'Count it beside the file’s trade',
        () => saveNote({ kind: 'repeat', rowId: row.id, isRepeat: false }),
      ] as const),
  ].flatMap((other) => (other ? [other] : []));

  const input = (field: RowField): ReactNode =>
    CHOICES_OF[field] ? (
      <Select
        key={field}
        label={ROW_FIELDS[field]}
        value={form[field] ?? ''}
        options={CHOICES_OF[field]}
        onChange={(word) => setForm({ ...form, [field]: word })}
      />
    ) : (
      <Input
        key={field}
        label={ROW_FIELDS[field]}
        value={form[field] ?? ''}
        placeholder={placeholders[field]}
        suggestions={suggestions[field]}
        hint={field === 'ratio' ? `The ${RATIO_HINT}.` : undefined}
        onChange={(text) => setForm({ ...form, [field]: text })}
      />
    );
  return (
    <FormDialog
      title={row ? `Edit this ${row.kind === 'holding' ? 'holding' : 'trade'}` : 'Add a trade'}
      action={warning ? 'Save anyway' : 'Save'}
      others={others}
      onSave={save}
      onClose={() => usePortfolio.setState({ editing: null })}
    >
      {row && view.repeatedRows.includes(row.id) && <p className="callout">{describeMatched(row)}</p>}
      {mends && <code>{mends.text}</code>}
      <div className="grid narrow">
        {form.type !== 'holding' && (
          <Select
            label="Type"
            value={form.type}
            options={ENTRY_TYPES}
            onChange={(type) => setForm({ ...form, type })}
          />
        )}
        {FIELDS_OF[form.type].filter((field) => field !== 'fmv2018' || view.country === 'in').map(input)}
      </div>
      {name !== '' && !known && (
        <div className="row bottom">
          <Select<Account['kind']>
            label="Kind of account"
            value={kind}
            options={KIND_CHOICES}
            onChange={setKind}
          />
          <p className="muted grow">{name} is a new account. Sales in a sheltered one bear no tax.</p>
        </div>
      )}
      <InlineError error={windows.error} about="The losses that this purchase may undo" />
      {warning && (
        <p className="callout" role="alert">
          {warning}
        </p>
      )}
    </FormDialog>
  );
}
