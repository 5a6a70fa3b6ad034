import { byKind, type StoredSession } from '../../../shared/debate/any-session';
import type { Challenge } from '../../../shared/debate/challenge';
import { voiceName } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import type { SessionSummary } from '../../../shared/debate/session-views';
import { standingAfter } from '../../../shared/debate/standing';
import {
  hasVoted,
  isSilent,
  withCorrections,
  type CheckedText,
  type Statement,
} from '../../../shared/debate/statement';
import { WITHHELD } from '../../../shared/export/withheld';
import { isWithheld, modelOf, notVotingIn, type AuditRound } from '../../../shared/harvest/audit';
import { DEVIL } from '../../../shared/harvest/seats';
import type { HarvestSession, ImportedSession } from '../../../shared/harvest/session';
import { isVote } from '../../../shared/harvest/statement';
import { describeRuling } from '../../../shared/harvest/wording';
import { csvOf, type Cell } from './csv';
import { labelsCell, positionCell } from './list-csv';
import { ODDS_COLUMNS, oddsColumns } from './odds-columns';

const COLUMNS = [
  'session',
  'labels',
  'as_of',
  'symbol',
  'round',
  'seat',
  'voice',
  'kind',
  'vote',
  'confidence',
  'position',
  'tax_saved',
  'point',
  'answers',
  'text',
  'check',
  'facts',
  ...ODDS_COLUMNS,
] as const;
type Row = Partial<Record<(typeof COLUMNS)[number], Cell>>;

function said(kind: string, passage: CheckedText & { id?: string; target?: string | null }): Row {
  const { id: point, target: answers, check, facts } = passage;
  return { kind, point, answers, text: withCorrections(passage), check, facts: facts.join(' ') };
}

function stanceCells(statement: Statement): Row {
  if (isSilent(statement)) return {};
  const { confidence } = statement;
  return hasVoted(statement)
    ? { vote: statement.vote, confidence }
    : { position: statement.position, confidence };
}

function statementRows(statement: Statement): Row[] {
  if (isSilent(statement)) return [{ kind: statement.status, text: statement.reason }];
  const { thesis, points } = statement;
  const opening = [said('thesis', thesis), ...points.map((point) => said('point', point))];
  if (hasVoted(statement)) return opening;
  return [
    ...opening,
    ...statement.rebuttals.map((answer) => said('rebuttal', answer)),
    ...statement.concessions.map((answer) => said('concession', answer)),
    said('wrong-if', statement.wrongIf),
    said('confidence', statement.confidenceReason),
  ];
}

const by = ({ agent, model }: { agent: string; model: string | null }, rows: Row[], round?: number): Row[] =>
  rows.map((row) => ({ round, seat: agent, voice: voiceName(model), ...row }));

/** Its stance is assigned, so it has no vote. */
function challengeRows(challenge: Challenge): Row[] {
  const rows =
    challenge.status === 'failed'
      ? [{ kind: 'failed', text: challenge.reason }]
      : [challenge.thesis, ...challenge.points].map((passage) => said('objection', passage));
  return by({ agent: DEVIL, model: challenge.model }, rows, challenge.round);
}

function assetRows({ rounds, jury, verdict, challenge }: Session): Row[] {
  const decided = verdict && {
    vote: verdict.action,
    confidence: verdict.confidence,
    position: positionCell(verdict),
    ...oddsColumns(verdict.odds),
  };
  return [
    ...rounds.flatMap(({ number, statements }) =>
      statements.flatMap((one) => {
        // A failed call's row carries the earlier vote that counts in its place.
        const standing = standingAfter({ rounds }, number).find(({ agent }) => agent === one.agent) ?? one;
        return by(
          one,
          statementRows(one).map((row) => ({ ...row, ...stanceCells(standing) })),
          number,
        );
      }),
    ),
    ...(challenge ? challengeRows(challenge) : []),
    ...jury.flatMap((ballot) =>
      by(ballot, [
        ballot.status === 'voted'
          ? { ...said('ballot', ballot.reason), vote: ballot.vote }
          : { kind: 'failed', text: ballot.reason },
      ]),
    ),
    ...(verdict?.summary.map((line) => ({ ...said('summary', line), point: line.title })) ?? []),
    ...(verdict ? [{ kind: 'verdict', ...decided, text: verdict.headline }] : []),
  ];
}

function harvestRows({ rounds, outcome, challenge }: HarvestSession): Row[] {
  const votes = rounds.flatMap(({ number, statements }) =>
    statements.flatMap((one) => {
      if (!isVote(one)) return by(one, [{ symbol: one.symbol, kind: one.status, text: one.reason }], number);
      const { symbol, vote, confidence, points, replies } = one;
      const words = [
        ...points.map((point) => said('point', point)),
        ...replies.map((reply) => ({ ...said('reply', reply), answers: reply.to })),
      ];
      const rows = [{ kind: 'vote' }, ...words].map((row) => ({ ...row, symbol, vote, confidence }));
      return by(one, rows, number);
    }),
  );
  const decisions = outcome?.rulings.map((ruling) => ({
    kind: 'verdict',
    symbol: ruling.symbol,
    vote: ruling.decision,
    tax_saved: outcome.plan.parts.find(({ symbol }) => symbol === ruling.symbol)?.taxSaved,
    text: describeRuling(ruling, outcome.plan),
  }));
  const objections = challenge?.objections.filter(isVote).flatMap((one) =>
    by(
      one,
      one.points.map((point) => ({ ...said('objection', point), symbol: one.symbol })),
      challenge.round,
    ),
  );
  return [...votes, ...(objections ?? []), ...(decisions ?? [])];
}

function auditRows({ audit }: ImportedSession): Row[] {
  const { rounds, final_strategy: strategy } = audit;
  const roundRows = (round: AuditRound): Row[] => [
    ...round.agent_statements.flatMap((one) => {
      const { agent: seat, symbol, position: vote, confidence, key_points: points } = one;
      const model = modelOf(one);
      const voice = model === undefined ? null : voiceName(model);
      const rows = [{ kind: 'vote' }, ...points.map((text) => ({ kind: 'point', text }))];
      return rows.map((row) => ({ ...row, seat, voice, symbol, vote, confidence }));
    }),
    ...notVotingIn(round).map(({ agent: seat, symbol, status: kind }) => ({ seat, symbol, kind })),
  ];
  return [
    ...rounds.flatMap((round) => roundRows(round).map((row) => ({ ...row, round: round.round_number }))),
    ...Object.entries(strategy).map(([symbol, vote]) => ({
      kind: 'verdict',
      symbol,
      vote,
      tax_saved: isWithheld(audit) ? WITHHELD : null,
    })),
  ];
}

/** One row for each thing said, and then the verdict. */
export function sessionCsv(session: StoredSession, summary: SessionSummary): string {
  const rows = byKind(session, { asset: assetRows, harvest: harvestRows, imported: auditRows });
  const about = {
    session: session.id,
    labels: labelsCell(summary),
    as_of: summary.asOf,
    symbol: summary.symbol,
  };
  const ending = summary.status === 'done' ? [] : [{ kind: 'no-verdict', text: summary.status }];
  return csvOf(
    COLUMNS,
    [...rows, ...ending].map((row) => ({ ...about, ...row })),
  );
}
