import type { Entry } from '../../../../shared/portfolio/ledger';
import { quoteCell } from '../../../sources/files/table/cells';
import { Exact, plain } from '../exact';
import { RowProblem } from '../record/source';
import type { Line } from '../table/line';

type Change = Extract<Entry, { type: 'split' | 'bonus' }>['change'];

const PAIR = /^(\d+(?:\.\d+)?)[ -]*(?::|\/|for)[ -]*(\d+(?:\.\d+)?)$/i;

/**
 * A split gives the shares after for those before, or the number that multiplies them,
 * and a bonus gives the new shares for those held, as Indian companies announce it.
 */
export function changeOf(line: Line<'ratio' | 'quantity'>, type: 'split' | 'bonus'): Change {
  if (line.isEmpty('ratio')) {
    const added = type === 'bonus' ? line.number('quantity') : null;
    if (added?.gt(0)) return { added: plain(added) };
    throw new RowProblem(`A ${type} needs a ratio, such as ${type === 'split' ? '2-for-1' : '1:1'}.`);
  }
  const [, first, second] = PAIR.exec(line.text('ratio')) ?? [];
  const given = first ? new Exact(first) : line.needNumber('ratio');
  const before = new Exact(second ?? 1);
  if (given.lte(0) || before.isZero()) throw new RowProblem('Its ratio must be above zero.');
  if (type === 'bonus' && !first && !given.eq(1)) {
    throw new RowProblem(
      `The bonus ratio ${quoteCell(line.text('ratio'))} can be read two ways: write new shares to those held, such as 1:1.`,
    );
  }
  return { after: plain(type === 'bonus' ? given.plus(before) : given), before: plain(before) };
}
