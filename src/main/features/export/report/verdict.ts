import type { AnySession } from '../../../../shared/debate/any-session';
import { voicesOf, type Session } from '../../../../shared/debate/session';
import type { Verdict } from '../../../../shared/debate/verdict';
import { ARTICLE_RESULTS, describePosition, describeSizing } from '../../../../shared/debate/verdict-wording';
import { describeCoverage } from '../../../../shared/debate/war-room';
import { formatNumber, formatPrice, plural, signed } from '../../../../shared/figures';
import { inReport } from '../../../../shared/message';
import { storedMessage } from '../../../../shared/old-sentences';
import { callout, muted, paragraph, paragraphs, proseTable, toneOf, type Block, type Card } from './blocks';
import type { Evidence } from './evidence';

/** `remarks` go after the size and the warnings. */
export function verdictBlocks(verdict: Verdict, evidence: Evidence, remarks: string[] = []): Block[] {
  const { action, consensus, confidence, horizonDays, plan, sizing, summary, warnings, panel } = verdict;
  const figures = {
    Consensus: signed(formatNumber(consensus, 1)),
    Confidence: confidence.toFixed(2),
    Horizon: plural(horizonDays, 'day'),
    ...(plan && {
      Entry: formatPrice(plan.entry),
      Stop: formatPrice(plan.stop),
      Target: formatPrice(plan.target),
    }),
  };
  const sentences = [
    describePosition(verdict),
    sizing && describeSizing(sizing, action),
    // A thin vote is among the warnings.
    panel && !panel.final.thin && `${describeCoverage(panel.final)}.`,
    ...warnings,
    ...remarks,
  ];
  return [
    { kind: 'figures', figures: Object.entries(figures) },
    ...paragraphs(sentences.filter((sentence) => typeof sentence === 'string')),
    { kind: 'terms', terms: summary.map((line) => [line.title, evidence.passage(line)]) },
  ];
}

export function verdictCard(session: Session, verdict: Verdict, evidence: Evidence): Card {
  const { action, headline } = verdict;
  const alone = session.rulesVerdict ? ` Rule agents alone: ${session.rulesVerdict.headline}.` : '';
  return {
    title: [action],
    tone: toneOf(action),
    blocks: [
      ...(headline === action ? [] : [callout(`${headline}.`)]),
      ...verdictBlocks(verdict, evidence, [`Argued by ${voicesOf(session).join(', ')}.${alone}`]),
      paragraph(
        muted('Consensus runs from -100 (sell) to +100 (buy). Confidence is not the chance of being right.'),
      ),
    ],
  };
}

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
