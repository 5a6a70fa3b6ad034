import { useState, type ReactNode } from 'react';
import { plannedFill, type Fill, type OrderChoice } from '../../shared/harvest/orders';
import type { Order } from '../../shared/portfolio/harvest-book';
import { api, orpc, refetch } from '../engine';
import { FormDialog } from '../ui/form-dialog';
import { TableHead } from '../ui/table';

const FIELDS: [keyof Fill, string][] = [
  ['date', 'Sold on'],
  ['quantity', 'Quantity'],
  ['price', 'Price'],
  ['fee', 'Fee'],
];

interface RecordSalesProps {
  id: string;
  choice: OrderChoice;
  orders: Order[];
  recorded: boolean[];
  currency: string | null;

  onClose(): void;
}

/** The step in which the user confirms what each order really did. */
export function RecordSales({
  id,
  choice,
  orders,
  recorded,
  currency,
  onClose,
}: RecordSalesProps): ReactNode {
  const [fills, setFills] = useState(() => orders.map(plannedFill));
  async function save(): Promise<void> {
    await api.harvest.record({ id, ...choice, fills });
    void refetch(orpc.harvest.status.key());
  }
  return (
    <FormDialog title="Record these sales" action="Record" onSave={save} onClose={onClose}>
      <p className="muted">
        Correct these to what you really got{currency && `, in ${currency}`}, with a quantity of 0 for what
        you did not sell. When your broker&apos;s export has the sales, its figures take their place and the
        lots stay as named.
      </p>
      <div className="scrolls fills">
        <table>
          <TableHead heading={['Order', 'Lot', ...FIELDS.map(([, name]) => name)]} figures={{ from: 2 }} />
          <tbody>
            {fills.map((fill, row) => (
              <tr key={row}>
                <th scope="row">
                  {row + 1}. {orders[row]?.symbol}
                </th>
                <td>
                  <time>{orders[row]?.lotDate}</time>
                  <div className="muted">{orders[row]?.account}</div>
                </td>
                {recorded[row] ? (
                  <td colSpan={FIELDS.length} className="figure muted">
                    recorded already
                  </td>
                ) : (
                  FIELDS.map(([field, name]) => (
                    <td key={field} className="figure">
                      <input
                        aria-label={`${name}, order ${row + 1}, ${orders[row]?.symbol}`}
                        value={fill[field]}
                        spellCheck={false}
                        onChange={(event) =>
                          setFills(fills.with(row, { ...fill, [field]: event.target.value }))
                        }
                      />
                    </td>
                  ))
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </FormDialog>
  );
}
