import type { AnySession } from '../../../../shared/debate/any-session';
import { layOutMemo, summaryBesideMemo } from '../../../../shared/debate/memo-layout';
import { voicesOf, type Session } from '../../../../shared/debate/session';
import type { Verdict } from '../../../../shared/debate/verdict';
import {
  layOutVerdict,
  type PlanPrice,
  type VerdictLayout,
  type VerdictPart,
} from '../../../../shared/debate/verdict-layout';
import { ARTICLE_RESULTS } from '../../../../shared/debate/verdict-wording';
import type { Dossier } from '../../../../shared/dossier/dossier';
import { inReport } from '../../../../shared/message';
import { storedMessage } from '../../../../shared/old-sentences';
import {
  callouts,
  list,
  muted,
  paragraph,
  paragraphs,
  proseTable,
  quotations,
  strong,
  terms,
  toneOf,
  type Block,
  type Card,
  type Figure,
  type Line,
  type Term,
} from './blocks';
import type { Evidence } from './evidence';
import { answerBlocks, memoFoot, memoTerms } from './memo';

const planFigure = ({ name, price, distance, note }: PlanPrice): Figure => [
  name,
  price,
  [distance, note].filter(Boolean).join(', '),
];

/** All that follows the step's title: the memo's answer, the plan, the rest of the memo, the odds and the warnings. */
export function verdictBlocks(
  layout: VerdictLayout,
  verdict: Verdict,
  dossier: Dossier,
  evidence: Evidence,
): Block[] {
  const { step, caveat, plan, horizon, parts, warnings } = layout;
  const partLine = ({ sentences, asides }: VerdictPart): Line =>
    asides.length > 0 ? [`${sentences.join(' ')} `, muted(asides.join(' '))] : [sentences.join(' ')];
  const memo = verdict.memo && layOutMemo(verdict.memo, dossier);
  return [
    ...(memo ? answerBlocks(memo, evidence) : []),
    ...paragraphs(step.lines),
    ...callouts(caveat ? [caveat] : []),
    { kind: 'figures', figures: [...plan.map(planFigure), ['Horizon', horizon]] },
    ...terms([
      ...(memo ? memoTerms(memo, evidence) : []),
      ...parts.map((part): Term => [part.title, partLine(part)]),
    ]),
    ...callouts(warnings),
    ...terms(summaryBesideMemo(verdict).map((line) => [line.title, evidence.passage(line)])),
    ...(memo ? [memoFoot(memo)] : []),
    ...quotations(memo?.quotations ?? []),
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
      ...verdictBlocks(layout, verdict, session.dossier, evidence),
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
