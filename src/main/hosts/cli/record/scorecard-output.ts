import { formatNumber } from '../../../../shared/figures';
import type { Scorecard } from '../../../../shared/record/scorecard';
import {
  BASELINE_NAMES,
  FINDINGS,
  NO_FIGURE,
  describeBrier,
  describeDifference,
  describeMethod,
  describeMix,
  describeRate,
  describeReturnRange,
  describeRulings,
  describeStanding,
  formatReturn,
  voterName,
  wholePercent,
} from '../../../../shared/record/wording';
import { muted, paragraph, table, type Block } from '../../../features/export/report/blocks';
import type { Output } from '../render';

function figuresOf(scorecard: Scorecard): Block {
  const { hitRate, byAction, byRegime, callRate, meanReturn, passRate } = scorecard;
  const figures = {
    'Calls right': describeRate(hitRate),
    '  BUY': describeRate(byAction.BUY),
    '  SELL': describeRate(byAction.SELL),
    '  bull market': describeRate(byRegime.bull),
    '  bear market': describeRate(byRegime.bear),
    '  sideways': describeRate(byRegime.sideways),
    'Mean return': meanReturn
      ? `${formatReturn(meanReturn.value)} a call (${describeReturnRange(meanReturn)})`
      : NO_FIGURE,
    'Makes a call': `${describeRate(callRate)}: ${describeMix(scorecard)}`,
    'Constitution passed':
      passRate.count > 0 ? `${describeRate(passRate)}: ${describeRulings(scorecard)}` : NO_FIGURE,
  };
  return { kind: 'figures', figures: Object.entries(figures) };
}

function tablesOf({ baselines, agents, calibration }: Scorecard): Block[] {
  const baselineRows = baselines.map(({ name, hitRate, meanReturn, difference, finding }) => [
    BASELINE_NAMES[name],
    describeRate(hitRate),
    formatReturn(meanReturn),
    describeDifference(difference),
    FINDINGS[finding],
  ]);
  const agentRows = agents.map(({ votes, hitRate, byRegime: { bull, bear, sideways }, ...voter }) => [
    voterName(voter),
    formatNumber(votes, 0),
    ...[hitRate, bull, bear, sideways].map(describeRate),
  ]);
  const statedRows = calibration.stated.map(({ forecast, hitRate }) => [
    wholePercent(forecast),
    describeRate(hitRate),
  ]);
  return [
    ...table(['baseline', 'right', 'return', "panel's lead, in points", ''], baselineRows),
    ...table(['agent', 'votes', 'right', 'bull market', 'bear market', 'sideways'], agentRows),
    ...table(['stated confidence', 'right'], statedRows),
  ];
}

export function scorecardOutput(scorecard: Scorecard): Output {
  const standing = paragraph(describeStanding(scorecard));
  if (scorecard.verdicts === 0) return standing;
  return [
    standing,
    [figuresOf(scorecard), ...tablesOf(scorecard)].map((block) => ['', block]),
    '',
    paragraph(describeBrier(scorecard.calibration)),
    paragraph(muted(describeMethod(scorecard))),
  ];
}
