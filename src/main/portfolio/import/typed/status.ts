import type { ORDER_STATES } from '../../../../shared/portfolio/broker-file';
import { quoteCell } from '../../../sources/files/table/cells';
import type { Collector, Subject } from '../record/collector';
import { RowProblem } from '../record/source';
import { eachLine } from '../table/layout';
import { squash } from '../table/headings';
import type { Line } from '../table/line';

export type OrderState = (typeof ORDER_STATES)[number];

type Order<Own extends string> = Line<Own | 'status' | 'filled' | 'symbol'>;

const FILLED =
  /^((fully)?(filled|executed)|complete|completed|done|settled|traded|success|successful|confirmed|processed|closed|ausgeführt|uitgevoerd|exécuté|ejecutad[ao])$/;
/** "Open" is in neither list: it is an unfilled order at a broker, and a held position in a journal. */
const CANCELLED =
  /^(cancel\w*|rejected|failed|expired|pending|working|queued|placed|submitted|declined|void(ed)?|reverted|unfilled|not(filled|executed)|storniert|geannuleerd|annulé)$/;

export function stateOf(status: string): OrderState | undefined {
  const word = squash(status);
  if (FILLED.test(word)) return 'filled';
  return CANCELLED.test(word) ? 'cancelled' : undefined;
}

/** Why an order changes nothing, or null if it counts. What was filled counts, whatever became of the rest. */
export function whyUnfilled(line: Line<'status' | 'filled'>, state: OrderState | undefined): string | null {
  const [filled, status] = [line.number('filled'), line.text('status')];
  if (filled) return filled.isZero() ? 'None of the order was filled.' : null;
  if (status === '' || state === 'filled') return null;
  if (state === 'cancelled') return `The order was not filled: its status is ${quoteCell(status)}.`;
  throw new RowProblem(
    `Its status ${quoteCell(status)} does not say how much was filled: map that word to filled or cancelled.`,
  );
}

/** The orders of a broker's list that were filled, in whole or in part. The others are skipped. */
export function filledOrders<Own extends string>(
  lines: readonly Order<Own>[],
  account: string,
  out: Collector,
): Order<Own>[] {
  const filled: Order<Own>[] = [];
  const subjectOf = (line: Order<Own>): Subject => ({ symbol: line.code('symbol'), account });
  eachLine(lines, out, subjectOf, (line, subject) => {
    const why = whyUnfilled(line, stateOf(line.text('status')));
    if (why) out.skip(line, 'irrelevant', why, subject);
    else filled.push(line);
  });
  return filled;
}
