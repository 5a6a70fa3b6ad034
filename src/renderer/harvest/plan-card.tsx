import type { ReactNode } from 'react';
import { formatDecimal } from '../../shared/figures';
import type { Outcome } from '../../shared/harvest/outcome';
import type { HarvestSession } from '../../shared/harvest/session';
import { caveatsOf, money, orderPrice, planFigures, planHeadline } from '../../shared/harvest/wording';
import type { Order } from '../../shared/portfolio/harvest-book';
import { linkTo } from '../route';
import { ExportButton } from './export-button';

const FIGURES: [string, (order: Order) => string][] = [
  ['Quantity', ({ quantity }) => formatDecimal(quantity)],
  ['Price', ({ price }) => orderPrice(price)],
  ['Proceeds', ({ proceeds }) => money(proceeds)],
  ['Gain', ({ gain }) => money(gain)],
  ['Saves now', ({ taxSaved }) => money(taxSaved)],
  ['Sold only to carry', ({ quantityToCarry }) => formatDecimal(quantityToCarry)],
  ['Loss carried', ({ carriedForward }) => money(carriedForward)],
];

function Orders({ orders }: { orders: Order[] }): ReactNode {
  return (
    <div className="scrolls" role="group" aria-label="Lots to sell" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {['Sell', 'Account', 'Lot', 'Term'].map((name) => (
              <th key={name}>{name}</th>
            ))}
            {FIGURES.map(([name]) => (
              <th key={name} className="figure">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {orders.map((order, row) => (
            <tr key={row}>
              <th scope="row">{order.symbol}</th>
              <td>{order.account}</td>
              <td>{order.lotDate ?? <span className="muted">set by the rules</span>}</td>
              <td>{order.term}</td>
              {FIGURES.map(([name, figureOf]) => (
                <td key={name} className="figure">
                  {figureOf(order)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function PlanCard({
  session: { id, book },
  outcome,
}: {
  session: HarvestSession;
  outcome: Outcome;
}): ReactNode {
  const { plan, conclusion } = outcome;
  const { Warnings: warnings = [], Assumed: assumed = [] } = Object.fromEntries(caveatsOf(book, outcome));
  return (
    <section className="card plan" aria-label="Plan">
      <header className="row">
        <h2 className="grow">{planHeadline(outcome, book.currency)}</h2>
        {plan.orders.length > 0 && <ExportButton id={id} kind="orders" />}
        <ExportButton id={id} kind="audit" />
      </header>
      <p>
        {conclusion}{' '}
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
      <dl>
        {planFigures(plan, book).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {warnings.length > 0 && (
        <ul className="callout scrolls" aria-label="Warnings" tabIndex={0}>
          {/* A long list of symbols must not push the other warnings out of sight. */}
          {warnings
            .toSorted((a, b) => a.length - b.length)
            .map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
        </ul>
      )}
      {plan.orders.length > 0 && <Orders orders={plan.orders} />}
    </section>
  );
}
