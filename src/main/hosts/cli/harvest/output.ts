import { IMPORTED_NOTICE, type Audit } from '../../../../shared/harvest/audit';
import type { OrderChoice, OrdersStatus } from '../../../../shared/harvest/orders';
import type { HarvestResult, Scenario } from '../../../../shared/harvest/outcome';
import type { HarvestSession } from '../../../../shared/harvest/session';
import { conclusionOf } from '../../../../shared/harvest/wording';
import { formatMoney } from '../../../../shared/money';
import type { SalePlan } from '../../../../shared/portfolio/harvest-book';
import { auditReport } from '../../../features/export/report/audit-report';
import {
  callout,
  cards,
  headed,
  muted,
  paragraph,
  strong,
  table,
  type Block,
} from '../../../features/export/report/blocks';
import { harvestEvidence, type EvidenceOn } from '../../../features/export/report/evidence';
import { harvestRoundBlocks, objectionBlocks } from '../../../features/export/report/harvest-debate';
import {
  caveatBlocks,
  decisionBlocks,
  harvestHeading,
  orderBlocks,
  planCard,
  whatIfBlocks,
} from '../../../features/export/report/harvest-report';
import { closingOutput, unfinishedOutput } from '../debate/output';
import type { Output } from '../render';

/** The order list that the flags chose. */
export type ChosenOrders = OrderChoice & Scenario & OrdersStatus;

function opening(session: HarvestSession): Output {
  const { title, subtitle } = harvestHeading(session);
  const rows = session.book.positions.map(({ symbol, loss, term, weightPercent, alone, quote }) => [
    symbol,
    formatMoney(loss),
    formatMoney(alone.taxSaved),
    `${weightPercent.toFixed(1)}%`,
    term ?? '',
    quote.date ?? 'undated',
  ]);
  const columns = ['Position', 'Loss', 'Saving if sold alone', 'Weight', 'Term', 'Price of'];
  return [paragraph(strong(`${title}, ${subtitle}`)), rows.length > 0 && '', table(columns, rows, [1, 2, 3])];
}

/** The devil's advocate's case, if it is answered in this round. */
function objectionsBefore(round: number, { challenge }: HarvestSession, evidenceOn: EvidenceOn): Output {
  return challenge?.round === round && objectionBlocks(challenge.objections, evidenceOn);
}

/** The opening, then each round. */
export function debateParts(session: HarvestSession): Output[] {
  const evidenceOn = harvestEvidence(session);
  return [
    opening(session),
    ...session.rounds.map((round) => [
      objectionsBefore(round.number, session, evidenceOn),
      harvestRoundBlocks(round, session, evidenceOn),
    ]),
  ];
}

function effectBlocks({ orders }: SalePlan): Block[] {
  const rows = orders.map(({ symbol, lotDate, quantity, quantityToCarry, taxSaved, carriedForward }) => [
    symbol,
    lotDate ?? '',
    quantity,
    formatMoney(taxSaved),
    quantityToCarry,
    formatMoney(carriedForward),
  ]);
  return table(
    ['Symbol', 'Lot', 'Quantity', 'Saves now', 'Only to carry', 'Loss carried'],
    rows,
    [2, 3, 4, 5],
  );
}

function planOutput(session: HarvestSession, outcome: HarvestResult, chosen: ChosenOrders): Output {
  const { id, book } = session;
  const { plan, name, state, whatIf, weights, whyNotRecordable } = chosen;
  const isWhatIf = whatIf !== undefined || weights !== undefined;
  const isRecordable = plan.orders.length > 0 && state !== 'recorded' && !whyNotRecordable;
  const record = `Once you have sold, "rostrum portfolio record ${id}" enters the sales${isWhatIf ? ', given the same --what-if or --weights' : ''}.`;
  const card = planCard(chosen, book);
  const scenarios = [
    { ...outcome, name: 'The plan' },
    ...outcome.whatIf.map((scenario, index) => ({ ...scenario, name: `${index + 1} ${scenario.name}` })),
    ...(weights ? [chosen] : []),
  ];
  return [
    headed('Conclusion', [paragraph(conclusionOf(outcome, book, state))]),
    headed('Decisions', decisionBlocks(session, outcome)),
    cards([isWhatIf ? { ...card, title: [`${name}: `, ...card.title] } : card]),
    headed(isWhatIf ? `Sell: ${name}` : 'Sell', orderBlocks(plan)),
    isRecordable && paragraph(record),
    headed('What each order does', effectBlocks(plan)),
    book.positions.length > 0 && headed('What if', whatIfBlocks(scenarios, outcome)),
    caveatBlocks(session),
  ];
}

/** What follows the last round. */
export function endingOutput(session: HarvestSession, chosen: ChosenOrders | null): Output {
  const { outcome, failure, status, rounds } = session;
  return [
    objectionsBefore(rounds.length + 1, session, harvestEvidence(session)),
    outcome && chosen && planOutput(session, outcome, chosen),
    (failure !== null || status === 'stopped') && unfinishedOutput(session.id, failure),
    closingOutput(session, null),
  ];
}

export function importedOutput(audit: Audit): Output {
  const { title, subtitle, sections, verdict } = auditReport(audit);
  return [
    paragraph(strong(title)),
    paragraph(muted(subtitle)),
    callout(IMPORTED_NOTICE),
    sections.map(({ blocks }) => blocks),
    cards([verdict]),
  ];
}
