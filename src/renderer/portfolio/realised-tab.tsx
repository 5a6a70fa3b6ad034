import { useState, type ReactNode } from 'react';
import { formatDecimal } from '../../shared/figures';
import {
  FORM_NAMES,
  SALE_KINDS,
  termText,
  totalsShown,
  yearCaveats,
  type RealisedSale,
  type RealisedYear,
} from '../../shared/portfolio/realised';
import type { PortfolioView } from '../../shared/portfolio/views';
import { api, orpc, useQuery } from '../engine';
import { Select } from '../ui/fields';
import { ActionButton, QueryStatus } from '../ui/states';
import { FigureList } from '../ui/table';
import { saveText } from '../ui/user-files';
import { VirtualTable, type Column } from '../ui/virtual-table';
import { Gain, figure } from './holdings-tab';

type SaleColumn = Column & { cell(sale: RealisedSale): ReactNode };

function columnsUnder(country: PortfolioView['country']): SaleColumn[] {
  const hasTerms = country === 'us' || country === 'in';
  const columns: (SaleColumn | false)[] = [
    { title: 'Sold', width: 92, cell: ({ date }) => date },
    country !== 'uk' && { title: 'Acquired', width: 92, cell: ({ acquired }) => acquired },
    { title: 'Symbol', cell: ({ symbol, kind }) => [symbol, SALE_KINDS[kind]].filter(Boolean).join(', ') },
    country !== 'uk' && { title: 'Account', cell: ({ account }) => account },
    { title: 'Quantity', width: 84, figure: true, cell: ({ quantity }) => formatDecimal(quantity) },
    { title: 'Proceeds', width: 104, figure: true, cell: ({ proceeds }) => figure(proceeds) },
    { title: 'Cost', width: 104, figure: true, cell: ({ cost }) => figure(cost) },
    hasTerms && {
      title: 'Disallowed',
      width: 92,
      figure: true,
      cell: ({ disallowed }) => figure(disallowed),
    },
    { title: 'Gain', width: 104, figure: true, cell: ({ gain }) => <Gain gain={gain} /> },
    hasTerms && { title: 'Term', width: 76, cell: termText },
    country === 'uk' && { title: 'Matched with', cell: termText },
  ];
  return columns.filter((column) => column !== false);
}

function YearFigures({ year }: { year: RealisedYear }): ReactNode {
  const shown = totalsShown([year]).filter(([field]) => field !== 'disallowed' || year.short !== null);
  const amountOf = (field: (typeof shown)[number][0]): ReactNode =>
    field === 'disallowed' ? figure(year[field]) : <Gain gain={year[field]} />;
  return <FigureList figures={shown.map(([field, name]) => [name, amountOf(field)])} />;
}

export function RealisedTab({ view: { country } }: { view: PortfolioView }): ReactNode {
  const [year, setYear] = useState<number>();

  const query = useQuery(orpc.portfolio.realised.queryOptions({ input: { year } }));
  if (!query.data) return <QueryStatus query={query}>Working out the gains…</QueryStatus>;
  const { years, chosen } = query.data;
  if (!chosen) {
    // An undo can take away the year that was chosen.
    if (year !== undefined) setYear(undefined);
    return <p className="state">Nothing was sold in a taxable account. Import a history, or add a trade.</p>;
  }
  const columns = columnsUnder(country);
  return (
    <section className="card" aria-label="Realised gains">
      <div className="totals">
        <Select
          label="Tax year"
          value={String(chosen.year)}
          options={years.map((one) => [String(one.year), one.label])}
          onChange={(text) => setYear(Number(text))}
        />
        <YearFigures year={chosen} />
        {country && (
          <ActionButton
            work={() => api.portfolio.realisedCsv({ year: chosen.year }).then(saveText)}
          >{`Save as CSV for ${FORM_NAMES[country]}`}</ActionButton>
        )}
      </div>

      {yearCaveats(chosen).length > 0 && <p className="callout">{yearCaveats(chosen).join(' ')}</p>}
      <VirtualTable
        label="Sales"
        columns={columns}
        rows={chosen.sales}
        cells={(sale) => columns.map(({ cell }) => cell(sale))}
      />
      <small>
        {country === null && 'Choose your tax rules in Settings for terms, wash sales and the form. '}
        Proceeds are after fees. Sheltered accounts and gains made elsewhere are not here.
        {country === 'us' &&
          ' A broker reports only the wash sales within one account, so yours may be more.'}
      </small>
    </section>
  );
}
