import { plural } from '../../../../shared/figures';
import type { PaperView } from '../../../../shared/paper/account';
import {
  AUTO_FOLLOW_NAMES,
  BUY_AND_HOLD_NOTE,
  FILL_COLUMNS,
  PASSED_COLUMNS,
  PENDING_COLUMNS,
  POSITION_COLUMNS,
  accountFigures,
  describeTerms,
  type Columns,
} from '../../../../shared/paper/account-wording';
import { describeWins } from '../../../../shared/paper/wording';
import { callouts, headed, paragraph, table } from '../../../features/export/report/blocks';
import type { Output } from '../render';

const MOST_ROWS = 20;

function titledTable<Row>(
  title: string,
  rows: Row[],
  { cells, figures }: Columns<Row>,
  more: Columns<Row>['cells'],
  most = Infinity,
): Output {
  const columns = { ...cells, ...more };
  const shown = rows.slice(0, most).map((row) => Object.values(columns).map((cell) => cell(row)));
  return [
    headed(title, table(Object.keys(columns), shown, figures)),
    rows.length > most && `And ${plural(rows.length - most, 'earlier row')}; --json gives them all.`,
  ];
}

export function accountOutput(view: PaperView): Output {
  const figures = accountFigures(view);
  const isEmpty = view.fills.length + view.pending.length === 0;
  return [
    paragraph(describeTerms(view)),
    `Following: ${AUTO_FOLLOW_NAMES[view.autoFollow]}.`,
    '',
    table(Object.keys(figures), [Object.values(figures)]),
    paragraph(
      isEmpty
        ? 'Nothing is followed yet. "rostrum paper follow ID" follows a verdict.'
        : describeWins(view.wins),
    ),
    view.buyAndHold.length > 0 && paragraph(BUY_AND_HOLD_NOTE),
    callouts(view.problems),
    titledTable('Positions', view.positions, POSITION_COLUMNS, {}),
    titledTable('Pending orders', view.pending, PENDING_COLUMNS, { Number: ({ id }) => String(id) }),
    titledTable('Fills', view.fills, FILL_COLUMNS, { Session: ({ ref }) => ref ?? '' }, MOST_ROWS),
    titledTable('Not traded as asked', view.passedOver, PASSED_COLUMNS, {}, MOST_ROWS),
  ];
}
