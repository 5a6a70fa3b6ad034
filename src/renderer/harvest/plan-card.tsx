import { orpc, useQuery, type Query } from '../engine';
import { skipToken } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { formatDecimal } from '../../shared/figures';
import { ORDER_FIGURES, lotAdvice, type OrderChoice, type OrdersStatus } from '../../shared/harvest/orders';
import type { HarvestResult, Scenario } from '../../shared/harvest/outcome';
import type { HarvestSession } from '../../shared/harvest/session';
import {
  ASSUMED,
  WARNINGS,
  caveatsOf,
  changesIn,
  conclusionOf,
  planFigures,
  planHeadline,
} from '../../shared/harvest/wording';
import { inWindow } from '../../shared/message';
import { formatMoney } from '../../shared/money';
import type { Order } from '../../shared/portfolio/harvest-book';
import { MINUTE_MS } from '../../shared/time';
import { linkTo } from '../route';
import { Retry } from '../ui/states';
import { FigureList, ScrollingTable } from '../ui/table';
import { ExportButton } from './export-button';
import { RecordSales } from './record-sales';

/** The scenario whose orders are shown. */
export interface Chosen {
  choice: OrderChoice;
  scenario: Scenario;
}

const EFFECTS: typeof ORDER_FIGURES = [
  ['Saves now', ({ taxSaved }) => formatMoney(taxSaved)],
  ['Sold only to carry', ({ quantityToCarry }) => formatDecimal(quantityToCarry)],
  ['Loss carried', ({ carriedForward }) => formatMoney(carriedForward)],
];

function Orders(props: { label: string; orders: Order[]; figures: typeof ORDER_FIGURES }): ReactNode {
  const { label, orders, figures } = props;
  return (
    <ScrollingTable
      title={label}
      heading={['Sell', 'Account', 'Lot', 'Term', ...figures.map(([name]) => name)]}
      figures={{ from: 4 }}
      rows={orders.map((order) => [
        order.symbol,
        order.account,
        order.lotDate ? <time>{order.lotDate}</time> : <span className="muted">set by the rules</span>,
        order.term,
        ...figures.map(([, figureOf]) => figureOf(order)),
      ])}
    />
  );
}

/** It is asked again each minute, since a page that is left open must learn of the close. */
export function useOrdersStatus({ id, outcome }: HarvestSession, choice?: OrderChoice): Query<OrdersStatus> {
  return useQuery(
    orpc.harvest.status.queryOptions({
      input: outcome ? { id, ...choice } : skipToken,
      refetchInterval: MINUTE_MS,
    }),
  );
}

interface PlanCardProps {
  session: HarvestSession;
  outcome: HarvestResult;
  /** Null for the panel's own plan. */
  chosen: Chosen | null;
  status: Query<OrdersStatus>;
}

export function PlanCard({ session: { id, book }, outcome, chosen, status }: PlanCardProps): ReactNode {
  const [isRecording, setRecording] = useState(false);
  const [shown, choice] = [chosen?.scenario ?? outcome, chosen?.choice ?? {}];
  const { plan } = shown;
  const { state = 'open', notice, whyNotRecordable } = status.data ?? {};
  const { [WARNINGS]: warnings = [], [ASSUMED]: assumed = [] } = Object.fromEntries(caveatsOf(book, outcome));
  return (
    <section className="card plan" aria-label="Plan" tabIndex={-1}>
      <header className="row">
        <h2 className="grow">{planHeadline(shown, book.currency, state)}</h2>
        {plan.orders.length > 0 && <ExportButton id={id} kind="orders" choice={choice} />}
        <ExportButton id={id} kind="audit" />
      </header>
      {status.error && <Retry message={status.error.message} onRetry={status.retry} />}
      {notice && (
        <p className="callout" role="status">
          {notice} <a href={linkTo('portfolio')}>Open the Portfolio</a>
        </p>
      )}
      <p>
        {chosen
          ? `These are the orders of "${chosen.scenario.name}". Against the panel's plan: ${changesIn(chosen.scenario, outcome)}.`
          : conclusionOf(outcome, book, state)}{' '}
        <span className="muted">
          The plan is an estimate; what it {assumed.length > 0 && 'assumes and '}leaves out is at the foot of
          the page.
        </span>
      </p>
      {book.positions.length === 0 && book.notDebated.length > 0 && (
        <p>
          <a href={linkTo('portfolio')}>Open the Portfolio</a> to enter what is missing, then start again.
        </p>
      )}
      <FigureList figures={planFigures(plan, book, state)} />
      {warnings.length > 0 && (
        <ul className="callout scrolls" aria-label="Warnings" tabIndex={0}>
          {/* A long list of symbols must not push the other warnings out of sight. */}
          {warnings
            .map(inWindow)
            .toSorted((a, b) => a.length - b.length)
            .map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
        </ul>
      )}
      {plan.orders.length > 0 && (
        <>
          <Orders label="Lots to sell" orders={plan.orders} figures={ORDER_FIGURES} />
          {state !== 'recorded' && (
            <div className="row next-step">
              <p className="grow">
                <b>{state === 'open' && lotAdvice(plan)}</b> <span className="muted">{whyNotRecordable}</span>
              </p>
              <button
                className="primary"
                disabled={whyNotRecordable !== null}
                onClick={() => setRecording(true)}
              >
                Record these sales
              </button>
            </div>
          )}
          <details>
            <summary>What each order saves</summary>
            <Orders label="What each order saves" orders={plan.orders} figures={EFFECTS} />
          </details>
        </>
      )}
      {isRecording && status.data && (
        <RecordSales
          id={id}
          choice={choice}
          orders={plan.orders}
          recorded={status.data.recorded}
          currency={book.currency}

          onClose={() => setRecording(false)}
        />
      )}
    </section>
  );
}
