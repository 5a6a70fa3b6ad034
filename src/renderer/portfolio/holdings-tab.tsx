import { useMemo, useState, type ReactNode } from 'react';
import { formatDecimal } from '../../shared/figures';
import { formatMoney } from '../../shared/money';
import {
  describeOpen,
  type LotView,
  type PortfolioView,
  type PositionView,
} from '../../shared/portfolio/views';
import { gainText, priceAge, priceText } from '../../shared/portfolio/wording';
import { answersOffered, inWindow } from '../../shared/message';
import { PriceQuestion } from '../ui/price-question';
import { VirtualTable, type Column } from '../ui/virtual-table';
import { refresh, usePortfolio } from './portfolio-store';
import { PriceEditor } from './price-editor';

const COLUMNS: Column[] = [
  { title: 'Holding' },
  { title: 'Quantity', width: 104, figure: true },
  { title: 'Cost', width: 120, figure: true },
  { title: 'Price', width: 90, figure: true },
  { title: 'Price date and source', width: 160 },
  { title: 'Value', width: 120, figure: true },
  { title: 'Gain', width: 120, figure: true },
  { title: 'Term', width: 56 },
];

export function Gain({ gain }: { gain: string | null }): ReactNode {
  const tone = gain === null || !/[1-9]/.test(gain) ? 'flat' : gain.startsWith('-') ? 'down' : 'up';
  return <span className={`gain ${tone}`}>{gainText(gain)}</span>;
}

export const figure = (amount: string | null): ReactNode =>
  amount === null ? <span className="muted">{formatMoney(null)}</span> : formatMoney(amount);

function lotCells({
  account,
  acquired,
  holdingFrom,
  longTermFrom,
  quantity,
  cost,
  value,
  gain,
  term,
}: LotView): ReactNode[] {
  const since = holdingFrom !== acquired ? `, held from ${holdingFrom}` : '';
  return [
    account === null ? 'Section 104 pool' : `${acquired ?? 'No date'}, ${account}${since}`,
    formatDecimal(quantity),
    figure(cost),
    '',
    term === 'short' ? `long from ${longTermFrom}` : '',
    figure(value),
    <Gain key="gain" gain={gain} />,
    term ?? '',
  ];
}

export function HoldingsTab({ view }: { view: PortfolioView }): ReactNode {
  const { positions } = view;
  const [opened, setOpened] = useState<string[]>([]);
  const [pricing, setPricing] = useState<string | null>(null);
  const rows = useMemo(
    () =>
      positions.flatMap((position) => [position, ...(opened.includes(position.symbol) ? position.lots : [])]),
    [positions, opened],
  );
  const priced = positions.find(({ symbol }) => symbol === pricing);
  // Some countries' rules know no short or long term.
  const columns = positions.some(({ lots }) => lots.some(({ term }) => term))
    ? COLUMNS
    : COLUMNS.slice(0, -1);

  function positionCells({
    symbol,
    name,
    quantity,
    cost,
    price,
    value,
    gain,
    term,
    keptOut,
    whyNoPrice,
    parts,
  }: PositionView): ReactNode[] {
    const isOpen = opened.includes(symbol);
    return [
      <span key="holding" className="holding">
        <button
          className="quiet"
          aria-expanded={isOpen}
          title="Show its lots"
          onClick={() => setOpened(isOpen ? opened.filter((one) => one !== symbol) : [...opened, symbol])}
        >
          <span aria-hidden>{isOpen ? '▾' : '▸'}</span> <b>{symbol}</b>
        </button>
        {keptOut && (
          <button className="tag warn" onClick={() => usePortfolio.setState({ tab: 'mend' })}>
            to mend
          </button>
        )}
        <small title={name ?? undefined}>{name}</small>
      </span>,
      formatDecimal(quantity),
      figure(cost),
      <button
        key="price"
        className="link"
        title={`Edit the price of ${symbol}`}
        onClick={() => setPricing(symbol)}
      >
        {price ? priceText(price) : 'Set price'}
      </button>,
      <span
        key="age"
        className={!price || price.isOld ? 'doubtful' : 'muted'}
        title={price?.source ?? inWindow(parts ?? whyNoPrice ?? '')}
      >
        {price ? priceAge(price) : 'no price'}
      </span>,
      figure(value),
      <Gain key="gain" gain={gain} />,
      term ?? '',
    ];
  }

  if (positions.length === 0)
    return (
      <p className="state">Nothing is held now. The trades are under Trades. {describeOpen(view.open)}</p>
    );
  return (
    <div className="card">
      {positions.map(
        ({ symbol, parts = [] }) =>
          answersOffered(parts).length > 0 && (
            <PriceQuestion key={symbol} message={parts} onAnswered={refresh} />
          ),
      )}
      <VirtualTable<PositionView | LotView>
        label="Holdings"
        columns={columns}
        rows={rows}
        cells={(row) => ('lots' in row ? positionCells(row) : lotCells(row)).slice(0, columns.length)}
        classOf={(row) => ('lots' in row ? undefined : 'lot')}
      />
      {view.open.length > 0 && <small>{describeOpen(view.open)}</small>}
      {view.cautions.map((caution) => (
        <small key={caution}>{caution}</small>
      ))}
      {priced && <PriceEditor position={priced} view={view} onClose={() => setPricing(null)} />}
    </div>
  );
}
