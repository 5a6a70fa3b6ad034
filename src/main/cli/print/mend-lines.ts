import { choicesOf, type Mend } from '../../../shared/portfolio/mend';
import type { Terminal } from '../terminal';
import { wrapped } from './layout';

/** The command that mends it. */
function remedy(mend: Mend): string {
  const answers = choicesOf(mend).map(({ answer }) => answer);
  if (answers.length > 0) return `answer ${mend.id} ${answers.join('|')}`;
  if (mend.kind === 'import-again') return 'import FILE';
  if (mend.kind === 'no-rate') return `rate ${mend.from} ${mend.to} ${mend.date} RATE`;
  if ('rowId' in mend && mend.rowId !== null) return `edit ${mend.rowId}`;
  return mend.kind === 'two-markets' ? `rows ${mend.symbol}` : `add TYPE ${mend.symbol ?? 'SYMBOL'}`;
}

export function mendLines(mends: Mend[], terminal: Terminal): string[] {
  if (mends.length === 0) return [];
  return [
    '',
    terminal.paint('To mend, or to dismiss with "rostrum portfolio dismiss ID"', 'bold'),
    ...mends.flatMap((mend) => [
      ...wrapped(
        `${mend.id}  `,
        terminal.paint(`${mend.message} ${'text' in mend ? mend.text : ''}`),
        terminal,
      ),
      `${' '.repeat(mend.id.length + 2)}${terminal.paint(`rostrum portfolio ${remedy(mend)}`, 'dim')}`,
    ]),
  ];
}
