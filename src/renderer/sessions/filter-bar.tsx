import type { ReactNode } from 'react';
import { create } from 'zustand';
import { LIBRARY_FORMATS, OUTCOMES } from '../../shared/choices';
import { RULES_ONLY, VERDICT_FILTERS, type Filters } from '../../shared/library/query';
import type { Facets } from '../../shared/library/views';
import { FORMAT_NAMES } from '../../shared/debate/seats';
import { Input, Select, Toggle } from '../ui/fields';
import { OUTCOME_NAMES } from './library-table';

/** Outside the screen, so that coming back from a session finds the same list. */
export const useFilters = create<Filters>(() => ({}));

export function setFilter(name: keyof Filters, value: string | boolean): void {
  useFilters.setState({ [name]: value || undefined });
}

export const isFiltered = (filters: Filters): boolean =>
  Object.values({ ...filters, bin: false }).some(Boolean);

export const clearFilters = (): void => useFilters.setState(({ bin }) => ({ bin }), true);

export function FilterBar({ facets }: { facets: Facets | undefined }): ReactNode {
  const filters = useFilters();
  const choice = <Value extends string>(
    name: 'format' | 'verdict' | 'model' | 'outcome' | 'tag',
    label: string,
    values: readonly Value[],
    nameOf: (value: Value) => string = String,
  ): ReactNode => {
    // The chosen one stays on offer after its last session is gone.
    const offered = [...new Set([...values, ...(filters[name] ? [filters[name] as Value] : [])])];
    return (
      <Select<string>
        label={label}
        value={filters[name] ?? ''}
        options={[['', 'Any'], ...offered.map((value) => [value, nameOf(value)] as const)]}
        onChange={(value) => setFilter(name, value)}
      />
    );
  };
  const typed = (name: 'symbol' | 'from' | 'to', label: string): ReactNode => (
    <Input
      label={label}
      {...(name === 'symbol' ? { placeholder: 'Any', maxLength: 60 } : { type: 'date', max: '9999-12-31' })}
      value={filters[name] ?? ''}
      onChange={(text) => setFilter(name, text)}
    />
  );
  return (
    <div className="library-filters">
      {typed('symbol', 'Symbol')}
      {choice('format', 'Format', LIBRARY_FORMATS, (format) => FORMAT_NAMES[format])}
      {choice('verdict', 'Verdict', VERDICT_FILTERS, (verdict) =>
        verdict === 'none' ? 'No verdict' : verdict,
      )}
      {choice('outcome', 'Outcome', OUTCOMES, (outcome) => OUTCOME_NAMES[outcome])}
      {choice('model', 'Model', [RULES_ONLY, ...(facets?.models ?? [])])}
      {choice('tag', 'Tag', facets?.tags ?? [])}
      {typed('from', 'As of, from')}
      {typed('to', 'As of, to')}
      <Toggle
        label="Backtests too"
        checked={filters.backtests ?? false}
        onChange={(on) => setFilter('backtests', on)}
      />
    </div>
  );
}
