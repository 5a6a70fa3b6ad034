import { formatNumber, formatPrice, plural, signed } from '../../../shared/figures';
import { voicesOf, type Session } from '../../../shared/debate/session';
import type { Verdict } from '../../../shared/debate/verdict';
import { ARTICLE_RESULTS, describePosition, describeSizing } from '../../../shared/debate/verdict-wording';
import { callout, muted, paragraph, table, toneOf, type Block, type Card } from './blocks';
import type { Evidence } from './evidence';

export function verdictCard(session: Session, verdict: Verdict, evidence: Evidence): Card {
  const { action, headline, consensus, confidence, horizonDays, plan, sizing, summary, warnings } = verdict;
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
  const size = [describePosition(verdict), sizing && describeSizing(sizing, action)];
  const alone = session.rulesVerdict ? ` Rule agents alone: ${session.rulesVerdict.headline}.` : '';
  return {
    title: [action],
    tone: toneOf(action),
    blocks: [
      { kind: 'figures', figures: Object.entries(figures) },
      ...(headline === action ? [] : [callout(`${headline}.`)]),
      paragraph(
        [...size, ...warnings, `Argued by ${voicesOf(session).join(', ')}.`].filter(Boolean).join(' '),
        alone,
      ),
      { kind: 'terms', terms: summary.map((line) => [line.title, evidence.passage(line)]) },
      paragraph(
        muted('Consensus runs from -100 (sell) to +100 (buy). Confidence is not the chance of being right.'),
      ),
    ],
  };
}

export function constitutionBlocks({ ruling }: Verdict): Block[] {
  return table(
    ['Article', 'Result', 'Detail'],
    ruling.articles.map(({ number, name, result, detail }) => [
      `${number} ${name}`,
      ARTICLE_RESULTS[result],
      detail,
    ]),
  );
}
