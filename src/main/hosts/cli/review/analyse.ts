import { seatName } from '../../../../shared/debate/seats';
import { IMPORTED_NOTICE } from '../../../../shared/harvest/audit';
import type { Analysis, SwingFactor } from '../../../../shared/review/analysis/analyse';
import { UNNAMED_POSITION, describeStance } from '../../../../shared/review/analysis/stances';
import {
  NO_CAUSE,
  NO_SWINGS,
  describeAgreement,
  describeConvergence,
  describeSwing,
  formatSpread,
  measureNames,
} from '../../../../shared/review/analysis/wording';
import { callout, paragraph, subheading, table } from '../../../features/export/report/blocks';
import { answering } from '../answer';
import { labelled, type Output } from '../render';

function factorOutput({ symbol, cause, swings }: SwingFactor): Output {
  const point = cause ? `${seatName(cause.agent)}: ${cause.text}` : `${NO_CAUSE}.`;
  return [
    labelled('  ', `${symbol ?? UNNAMED_POSITION}. ${point}`),
    swings.map((swing) => labelled('    - ', describeSwing(swing))),
  ];
}

function analysisOutput(analysis: Analysis): Output {
  const { rounds, seats, swingFactors, format } = analysis;
  if (seats.length === 0) return 'Nobody spoke in this session, so there is nothing to analyse.';
  const names = measureNames(analysis);
  const columns = rounds.map(({ number, complete }) => `round ${number}${complete ? '' : ' (unfinished)'}`);
  const positions = [...Map.groupBy(seats, ({ symbol }) => symbol)].map(([symbol, courses], index) => {
    const rows = courses.map(({ agent, stances }) => [seatName(agent), ...stances.map(describeStance)]);
    return [index > 0 && '', table([symbol ?? UNNAMED_POSITION, ...columns], rows)];
  });
  const measures = [
    [names.agreement, ...rounds.map(({ agreement }) => describeAgreement(agreement))],
    [names.position, ...rounds.map(({ spread }) => formatSpread(spread?.position))],
    [names.confidence, ...rounds.map(({ spread }) => formatSpread(spread?.confidence))],
  ];
  return [
    format === 'imported' && callout(IMPORTED_NOTICE),
    subheading('Position and conviction'),
    positions,
    subheading('Agreement and convergence'),
    table(['', ...columns], measures),
    paragraph(describeConvergence(analysis)),
    subheading('Swing factors'),
    swingFactors.length > 0 ? swingFactors.map(factorOutput) : NO_SWINGS,
  ];
}

export const analyse = answering(({ review }, { argument: id }) => {
  const analysis = review.analyse(id);
  return { json: analysis, output: analysisOutput(analysis) };
});
