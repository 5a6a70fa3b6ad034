import { useState, type ReactNode } from 'react';
import {
  MAPPED_FIELDS,
  columnMappingSchema,
  type ColumnMapping,
  type UnmappedFile,
} from '../../../shared/portfolio/broker-file';
import { Select } from '../../ui/fields';
import { VirtualTable } from '../../ui/virtual-table';

const TITLES: Record<(typeof MAPPED_FIELDS)[number], string> = {
  date: 'Date',
  type: 'Type of trade',
  symbol: 'Symbol',
  quantity: 'Quantity',
  price: 'Price',
  amount: 'Total',
  fee: 'Fee',
  account: 'Account',
  currency: 'Currency',
  ratio: 'Split ratio',
};
const MEANINGS = columnMappingSchema.shape.types.valueType.options;

interface MappingProps {
  unmapped: UnmappedFile;
  given: ColumnMapping | undefined;
  onApply(mapping: ColumnMapping): void;
}

function withChoice<Choices extends object>(choices: Choices, key: string, value: string): Choices {
  return Object.fromEntries(
    Object.entries({ ...choices, [key]: value }).filter(([, chosen]) => chosen),
  ) as Choices;
}

export function MappingForm({ unmapped, given, onApply }: MappingProps): ReactNode {
  const { headings, sampleRows, words, suggested } = unmapped;
  const [{ columns, types }, setMapping] = useState(given ?? suggested);
  const named = [...new Set(headings.filter(Boolean))].map((heading) => [heading, heading] as const);
  const typeWords = Object.entries(words).find(([heading]) => heading === columns.type)?.[1] ?? [];
  return (
    <div className="stack short">
      <p className="muted">
        Rostrum does not know this layout. Choose at least the date, the symbol, the quantity, and the price
        or the total. The mapping is remembered for the next file like it.
      </p>
      <VirtualTable
        label="The file's first rows"
        columns={headings.map((title, at) => ({ title: title || `Column ${at + 1}`, width: 130 }))}
        rows={sampleRows}
        cells={(row) => headings.map((_, at) => row[at] ?? '')}
      />
      <div className="grid narrow">
        {MAPPED_FIELDS.map((field) => (
          <Select
            key={field}
            label={TITLES[field]}
            value={columns[field] ?? ''}
            options={[['', 'None'], ...named]}
            onChange={(heading) => setMapping({ columns: withChoice(columns, field, heading), types })}
          />
        ))}
      </div>
      <div className="grid narrow">
        {typeWords.map((word) => (
          <Select
            key={word}
            label={`"${word}" means`}
            value={Object.entries(types).find(([known]) => known === word)?.[1] ?? ''}
            options={[['', 'Not sure'], ...MEANINGS.map((meaning) => [meaning, meaning] as const)]}
            onChange={(meaning) => setMapping({ columns, types: withChoice(types, word, meaning) })}
          />
        ))}
      </div>
      <div className="row">
        <button onClick={() => onApply({ columns, types })}>Read with these columns</button>
      </div>
    </div>
  );
}
