import type { ReactNode } from 'react';
import {
  MAPPED_FIELDS,
  MEANINGS,
  type ColumnMapping,
  type MappedField,
  type UnmappedFile,
} from '../../../shared/portfolio/broker-file';
import { Select } from '../../ui/fields';
import { VirtualTable } from '../../ui/virtual-table';
import { applyMapping, editMapping, type Draft } from './import-store';

const TITLES: Record<MappedField, string> = {
  date: 'Date',
  type: 'Type of trade',
  symbol: 'Symbol',
  quantity: 'Quantity',
  price: 'Price',
  amount: 'Total',
  fee: 'Fee',
  currency: 'Currency',
  status: 'Order status',
  account: 'Account',
  filled: 'Quantity filled',
  time: 'Time of day',
  commission: 'Commission',
  duty: 'Stamp duty',
  ratio: 'Split ratio',
  toSymbol: 'New symbol',
  toQuantity: 'New quantity',
  cash: "Merger's cash",
  toValue: 'Value of new shares',
  taxed: "Merger's taxed part",
  parent: "Spin-off's parent",
  costPercent: "Spin-off's cost, in %",
  right: 'Call or put',
  strike: 'Strike',
  expiry: 'Expiry',
  multiplier: 'Shares to a contract',
  lotDate: 'Lot date',
  fmv2018: 'Value on 31 Jan 2018',
  accountKind: 'Kind of account',
  owner: 'Owner',
  asset: 'Kind of asset',
  name: 'Name',
  description: 'Description',
  isin: 'ISIN',
  market: 'Market',
};
const USUAL_FIELDS = MAPPED_FIELDS.slice(0, MAPPED_FIELDS.indexOf('account') + 1);
const OTHER_FIELDS = MAPPED_FIELDS.slice(USUAL_FIELDS.length);

const CURRENCIES = 'USD GBP GBX EUR INR CAD AUD CHF JPY HKD SGD NZD SEK NOK DKK PLN'.split(' ');

const MEANING_TITLES: Partial<Record<(typeof MEANINGS)[number], string>> = {
  short: 'sell short',
  cover: 'buy to cover',
  split: 'split, by its ratio',
  'split-shares': 'split, by shares added',
  transfer: 'transfer, by its sign',
  'spin-off': 'spin-off',
};
const TYPE_OPTIONS = MEANINGS.map(
  (meaning) => [meaning, MEANING_TITLES[meaning] ?? meaning.replaceAll('-', ' ')] as const,
);
const STATUS_OPTIONS = [
  ['filled', 'filled'],
  ['cancelled', 'cancelled or not filled'],
] as const;

interface WordsProps<Meaning extends string> {
  words: string[];
  meanings: Record<string, Meaning>;
  options: readonly (readonly [Meaning | '', string])[];
  onChange(meanings: Record<string, Meaning>): void;
}

function Words<Meaning extends string>({
  words,
  meanings,
  options,
  onChange,
}: WordsProps<Meaning>): ReactNode {
  const others = (word: string): [string, Meaning][] =>
    Object.entries(meanings).filter(([one]) => one !== word);
  return words.map((word) => (
    <Select
      key={word}
      label={word ? `"${word}" means` : 'An empty type means'}
      value={Object.entries(meanings).find(([one]) => one === word)?.[1] ?? ''}
      options={options}
      onChange={(meaning) =>
        onChange(Object.fromEntries(meaning ? [...others(word), [word, meaning]] : others(word)))
      }
    />
  ));
}

export function MappingForm({ draft, table }: { draft: Draft; table: UnmappedFile }): ReactNode {
  const { headings, sampleRows, words, suggested, remembered, layout } = table;
  const mapping = draft.edited ?? draft.file.mapping ?? remembered ?? suggested;
  const { columns, types, statuses = {} } = mapping;
  const edit = (change: Partial<ColumnMapping>): void => editMapping(draft, { ...mapping, ...change });
  const wordsOf = (field: MappedField): string[] =>
    Object.entries(words).find(([heading]) => heading === columns[field])?.[1] ?? [];
  const unsaid = ['', layout ? 'As the broker means it' : 'Not sure'] as const;
  const codes = CURRENCIES.filter((code) => !headings.includes(code));
  const select = (field: MappedField): ReactNode => (
    <Select
      key={field}
      label={TITLES[field]}
      value={columns[field] ?? ''}
      options={[
        ['', 'None'],
        ...headings,
        ...(field === 'currency'
          ? codes.map((code) => [code, `All in ${code === 'GBX' ? 'pence' : code}`] as const)
          : []),
      ]}
      onChange={(heading) => edit({ columns: { ...columns, [field]: heading } })}
    />
  );
  const others = OTHER_FIELDS.filter((field) => columns[field]).map((field) => TITLES[field]);
  return (
    <div className="stack short">
      <p className="muted">
        {layout
          ? `Rostrum knows this layout as ${layout}. What you choose here comes first.`
          : 'Choose at least the date, the symbol, the quantity, and the price or the total.'}{' '}
        The mapping is remembered for the next file like it.
      </p>
      <VirtualTable
        label="The file's first rows"
        columns={headings.map((title) => ({ title, width: 130 }))}
        rows={sampleRows}
        cells={(row) => row}
      />
      <div className="grid narrow">{USUAL_FIELDS.map(select)}</div>
      <details>
        <summary>More columns{others.length > 0 && `: ${others.join(', ')}`}</summary>
        <div className="grid narrow">{OTHER_FIELDS.map(select)}</div>
      </details>
      <div className="grid narrow">
        <Words
          words={wordsOf('type')}
          meanings={types}
          options={[unsaid, ...TYPE_OPTIONS]}
          onChange={(chosen) => edit({ types: chosen })}
        />
        <Words
          words={wordsOf('status').filter(Boolean)}
          meanings={statuses}
          options={[unsaid, ...STATUS_OPTIONS]}
          onChange={(chosen) => edit({ statuses: chosen })}
        />
      </div>
      <div className="row">
        <button
          className={draft.edited ? 'primary' : undefined}
          onClick={() => void applyMapping(draft, mapping)}
        >
          Read with these columns
        </button>
        {draft.edited && (
          <button className="quiet" onClick={() => editMapping(draft, null)}>
            Undo my changes
          </button>
        )}
        {!draft.edited && mapping !== suggested && (
          <button className="quiet" onClick={() => editMapping(draft, suggested)}>
            Start again
          </button>
        )}
      </div>
    </div>
  );
}
