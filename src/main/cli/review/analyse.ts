import { IMPORTED_NOTICE } from '../../../shared/harvest/audit';
import type { Analysis, SwingFactor } from '../../../shared/review/analysis/analyse';
import { UNNAMED_POSITION, describeStance } from '../../../shared/review/analysis/stances';
import {
  NO_CAUSE,
  NO_SWINGS,
  describeAgreement,
  describeConvergence,
  describeSpeaker,
  describeSwing,
  formatSpread,
  measureNames,
} from '../../../shared/review/analysis/wording';
import { seatName } from '../../../shared/debate/seats';
import type { Invocation } from '../invocation';
import { said, tableLines, wrapped } from '../print/layout';
import type { Terminal } from '../terminal';
import { withCore } from '../with-core';

function factorLines({ symbol, cause, swings }: SwingFactor, terminal: Terminal): string[] {
  const point = cause ? `${describeSpeaker(cause)}: ${cause.text}` : `${NO_CAUSE}.`;
  return [
    ...wrapped('  ', terminal.paint(`${symbol ?? UNNAMED_POSITION}. ${point}`), terminal),
    ...swings.flatMap((swing) => wrapped('    - ', terminal.paint(describeSwing(swing)), terminal)),
  ];
}

function analysisLines(analysis: Analysis, terminal: Terminal): string[] {
  const { rounds, seats, swingFactors, format } = analysis;
  if (seats.length === 0) return ['Nobody spoke in this session, so there is nothing to analyse.'];
  const names = measureNames(analysis);
  const columns = rounds.map(({ number, complete }) => `round ${number}${complete ? '' : ' (unfinished)'}`);
  const positions = [...Map.groupBy(seats, ({ symbol }) => symbol)].flatMap(([symbol, courses]) => {
    const rows = courses.map(({ agent, stances }) => [seatName(agent), ...stances.map(describeStance)]);
    return [...tableLines([[symbol ?? UNNAMED_POSITION, ...columns], ...rows], terminal), ''];
  });
  const measures = [
    ['', ...columns],
    [names.agreement, ...rounds.map(({ agreement }) => describeAgreement(agreement))],
    [names.position, ...rounds.map(({ spread }) => formatSpread(spread?.position))],
    [names.confidence, ...rounds.map(({ spread }) => formatSpread(spread?.confidence))],
  ];
  return [
    ...(format === 'imported' ? [...said(IMPORTED_NOTICE, terminal), ''] : []),
    terminal.paint('Position and confidence', 'bold'),
    ...positions,
    terminal.paint('Agreement and convergence', 'bold'),
    ...tableLines(measures, terminal),
    ...said(describeConvergence(analysis), terminal),
    '',
    terminal.paint('Swing factors', 'bold'),
    ...(swingFactors.length > 0
      ? swingFactors.flatMap((factor) => factorLines(factor, terminal))
      : [NO_SWINGS]),
  ];
}

export function analyse({ argument: id, flags, terminal }: Invocation): Promise<number> {
  return withCore(flags, ({ review }) => {
    const analysis = review.analyse(id);
    if (flags.json) terminal.json(analysis);
    else terminal.print(analysisLines(analysis, terminal).join('\n'));
    return 0;
  });
}
