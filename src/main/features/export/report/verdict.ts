import type { AnySession } from '../../../../shared/debate/any-session';
import { voicesOf, type Session } from '../../../../shared/debate/session';
import type { Verdict } from '../../../../shared/debate/verdict';
import {
  layOutVerdict,
  type PlanPrice,
  type VerdictLayout,
  type VerdictPart,
} from '../../../../shared/debate/verdict-layout';
import { ARTICLE_RESULTS } from '../../../../shared/debate/verdict-wording';
import { inReport } from '../../../../shared/message';
import { storedMessage } from '../../../../shared/old-sentences';
import {
  callouts,
  list,
  muted,
  paragraph,
  paragraphs,
  proseTable,
  strong,
  toneOf,
  type Block,
  type Card,
  type Figure,
  type Line,
} from './blocks';
import type { Evidence } from './evidence';

const planFigure = ({ name, price, distance, note }: PlanPrice): Figure => [
  name,
  price,
  [distance, note].filter(Boolean).join(', '),
];

/** All that follows the step's title: the plan, the odds and the warnings, and then the reasons. */
export function verdictBlocks(layout: VerdictLayout, { summary }: Verdict, evidence: Evidence): Block[] {
  const { step, caveat, plan, horizon, parts, warnings } = layout;
  const partLine = ({ sentences, asides }: VerdictPart): Line =>
    asides.length > 0 ? [`${sentences.join(' ')} `, muted(asides.join(' '))] : [sentences.join(' ')];
  return [
    ...paragraphs(step.lines),
    ...callouts(caveat ? [caveat] : []),
    { kind: 'figures', figures: [...plan.map(planFigure), ['Horizon', horizon]] },
    { kind: 'terms', terms: parts.map((part) => [part.title, partLine(part)]) },
    ...callouts(warnings),
    { kind: 'terms', terms: summary.map((line) => [line.title, evidence.passage(line)]) },
  ];
}

export function verdictCard(session: Session, verdict: Verdict, evidence: Evidence): Card {
  const layout = layOutVerdict(verdict, session);
  const alone = session.rulesVerdict ? ` Rule agents alone: ${session.rulesVerdict.headline}.` : '';
  return {
    title: [verdict.action],
    stance: [strong(layout.step.title)],
    tone: toneOf(verdict.action),
    blocks: [
      ...verdictBlocks(layout, verdict, evidence),
      paragraph(muted(`Argued by ${voicesOf(session).join(', ')}.${alone}`)),
    ],
  };
}

export const workingBlocks = ({ working }: VerdictLayout): Block[] =>
  list(working.map(({ name, value, meaning }) => `${name} ${value}: ${meaning}.`));

export function constitutionBlocks({ ruling }: Verdict): Block[] {
  return proseTable(
    ['Article', 'Result', 'Detail'],
    ruling.articles.map(({ number, name, result, detail }) => [
      `${number} ${name}`,
      ARTICLE_RESULTS[result],
      detail,
    ]),
  );
}

export function noVerdict({ status, failure }: AnySession): Card {
  const why =
    status === 'running'
      ? 'The debate was still running when this report was made.'
      : failure
        ? `The debate failed. ${inReport(storedMessage(failure.message, failure.parts))}`
        : 'The debate was stopped before it ended.';
  return { title: ['No verdict'], tone: 'flat', blocks: [paragraph(why)] };
}
