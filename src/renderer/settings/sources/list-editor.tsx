import { useMutation } from '@tanstack/react-query';
import { useState, type FormEvent, type ReactNode } from 'react';
import { Input, Select } from '../../ui/fields';
import { InlineError } from '../../ui/states';
import { Table } from '../../ui/table';

interface Column {
  label: string;
  placeholder?: string;
  options?: readonly (readonly [string, string])[];
}

interface ListEditorProps<Name extends string> {
  title: string;
  about: string;
  columns: Record<Name, Column>;
  rows: Record<Name, string>[];
  /** Stores `next` in the place of `old`. With no `old` it adds, and with no `next` it removes. */
  onChange(old: Record<Name, string> | null, next: Record<Name, string> | null): Promise<unknown>;
}

/** A short list that is edited a row at a time. A row that is refused stays in the form. */
export function ListEditor<Name extends string>(props: ListEditorProps<Name>): ReactNode {
  type Row = Record<Name, string>;
  const { title, about, columns, rows, onChange } = props;
  const names = Object.keys(columns) as Name[];
  const rowOf = (cell: (name: Name) => string): Row =>
    Object.fromEntries(names.map((name) => [name, cell(name)])) as Row;
  const blank = rowOf((name) => columns[name].options?.[0]?.[0] ?? '');
  const [{ old, draft }, setForm] = useState<{ old: Row | null; draft: Row }>({ old: null, draft: blank });
  const saving = useMutation({ mutationFn: (rows: Parameters<typeof onChange>) => onChange(...rows) });
  const shown = (row: Row, name: Name): string =>
    columns[name].options?.find(([value]) => value === row[name])?.[1] ?? row[name];
  const type = (name: Name, text: string): void => setForm({ old, draft: { ...draft, [name]: text } });
  const clear = (): void => setForm({ old: null, draft: blank });
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    saving.mutate([old, rowOf((name) => draft[name].trim())], { onSuccess: clear });
  };
  return (
    <details className="list" aria-label={title}>
      <summary>
        {title} <span className="tag">{rows.length || 'none'}</span>
      </summary>
      <p className="muted">{about}</p>
      {rows.length > 0 && (
        <Table
          heading={[...names.map((name) => columns[name].label), null]}
          figures={[names.length]}
          rows={rows.map((row) => [
            ...names.map((name) => shown(row, name)),
            <>
              <button className="link" onClick={() => setForm({ old: row, draft: row })}>
                Edit
              </button>{' '}
              <button className="link" onClick={() => saving.mutate([row, null])}>
                Remove
              </button>
            </>,
          ])}
        />
      )}
      <form className="row bottom" onSubmit={submit}>
        {names.map((name) => {
          const { label, placeholder, options } = columns[name];
          const field = { label, value: draft[name], onChange: (text: string) => type(name, text) };
          return options ? (
            <Select key={name} {...field} options={options} />
          ) : (
            <Input key={name} {...field} className="grow" placeholder={placeholder} />
          );
        })}
        <button disabled={saving.isPending}>{old ? 'Save' : 'Add'}</button>
        {old && (
          <button type="button" onClick={clear}>
            Cancel
          </button>
        )}
      </form>
      <InlineError error={saving.error} />
    </details>
  );
}

/** The list with `next` in the place of the first entry that `isOld` finds, or else at its end. */
export function replaced<Entry>(
  list: Entry[],
  isOld: (entry: Entry) => boolean,
  next: Entry | null,
): Entry[] {
  const index = list.findIndex(isOld);
  return list.toSpliced(index < 0 ? list.length : index, 1, ...(next ? [next] : []));
}
