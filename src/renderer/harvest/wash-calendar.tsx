import type { ReactNode } from 'react';
import type { HarvestBook, SalePlan } from '../../shared/portfolio/harvest-book';
import { DAY_MS, isoDate } from '../../shared/time';

/** The days on which buying would undo a loss, for the plan's sales and for those already made. */
export function WashCalendar({ book, plan }: { book: HarvestBook; plan: SalePlan }): ReactNode {
  const all = [...plan.windows, ...book.windows];
  const windows = [...new Map(all.map((span) => [`${span.symbol} ${span.saleDate} ${span.planned}`, span]))];
  if (windows.length === 0) return null;
  const times = [book.today, ...all.flatMap(({ from, to }) => [from, to])].map(Date.parse);
  const [first, end] = [Math.min(...times), Math.max(...times) + DAY_MS];
  const at = (day: string, days = 0): number =>
    (100 * (Date.parse(day) + days * DAY_MS - first)) / (end - first);
  return (
    <section className="card" aria-label="Wash-sale calendar">
      <h2>Wash-sale calendar</h2>
      <p className="muted">
        Buying on a shaded day, by hand or by a reinvested dividend, can undo the loss. The line is the day of
        the plan.
      </p>
      <div className="scrolls" role="group" aria-label="Days to avoid" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th>Position</th>
              <th>Sale</th>
              <th className="span">
                <span>{isoDate(first)}</span> <span>{isoDate(end - DAY_MS)}</span>
              </th>
              <th className="figure">Do not buy</th>
            </tr>
          </thead>
          <tbody>
            {windows.map(([key, { symbol, saleDate, from, to, planned }]) => (
              <tr key={key}>
                <th scope="row">{symbol}</th>
                <td>
                  <time>
                    {planned ? 'planned for' : 'sold on'} {saleDate}
                  </time>
                </td>
                <td className="days">
                  <svg aria-hidden>
                    <rect x={`${at(from)}%`} width={`${at(to, 1) - at(from)}%`} y="2" height="10" rx="2" />
                    <line x1={`${at(book.today, 0.5)}%`} x2={`${at(book.today, 0.5)}%`} y1="0" y2="14" />
                  </svg>
                </td>
                <td className="figure">
                  {from} to {to}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
