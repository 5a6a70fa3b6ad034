import { plural } from '../../../shared/figures';
import { DEVIL, agentName } from '../../../shared/harvest/seats';
import type { HarvestRound, HarvestSession } from '../../../shared/harvest/session';
import { isVote, type PositionStatement, type Review } from '../../../shared/harvest/statement';
import { describeRules, listedBriefly } from '../../../shared/harvest/wording';
import { voiceName } from '../../../shared/debate/seats';
import { withPrefix } from '../../../shared/debate/statement';
import { formatMoney } from '../../../shared/money';
import { tableLines, wrapped } from '../print/layout';
import { passageLines } from '../print/statement-lines';
import type { Terminal } from '../terminal';

export function openingLines({ book, terms }: HarvestSession, terminal: Terminal): string[] {
  const title = terms.only
    ? `Holding review of ${terms.only}`
    : `Harvest debate on ${plural(book.positions.length, 'position')}`;
  const rows = book.positions.map(({ symbol, loss, term, weightPercent, alone, quote }) => [
    symbol,
    formatMoney(loss),
    formatMoney(alone.taxSaved),
    `${weightPercent.toFixed(1)}%`,
    term ?? '',
    quote.date ?? 'undated',
  ]);
  const heading = ['position', 'loss', 'saving if sold alone', 'weight', 'term', 'price of'];
  return [
    terminal.paint(
      `${title}, ${book.today}: ${describeRules(book)}${book.currency ? `, in ${book.currency}` : ''}`,
      'bold',
    ),
    ...(rows.length > 0 ? ['', ...tableLines([heading, ...rows], terminal, [1, 2, 3])] : []),
  ];
}

/** What a seat has said before is not printed again. */
function voteLines(
  statements: readonly PositionStatement[],
  earlier: readonly PositionStatement[],
  terminal: Terminal,
): string[] {
  return statements.filter(isVote).flatMap(({ agent, model, vote, confidence, points, replies, symbol }) => {
    const before = earlier.filter(isVote).filter((said) => said.agent === agent && said.symbol === symbol);
    const told = new Set(before.flatMap((said) => said.points.map(({ text }) => text)));
    const was = before.at(-1)?.vote ?? vote;
    return [
      `  ${terminal.paint(agentName(agent))} ${terminal.paint(`(${voiceName(model)})`, 'dim')}  ${terminal.paint(vote, 'bold')}, confidence ${confidence}${was === vote ? '' : `, was ${was}`}`,
      ...points.flatMap((point) => (told.has(point.text) ? [] : passageLines('    - ', point, terminal))),
      ...replies.flatMap((reply) =>
        passageLines(
          '    ',
          {
            ...reply,
            facts: [],
            ...withPrefix(`To ${reply.to ? agentName(reply.to) : 'the panel'}: `, reply),
          },
          terminal,
        ),
      ),
    ];
  });
}

function silenceLines(statements: readonly PositionStatement[], terminal: Terminal): string[] {
  const silent = statements.flatMap((said) => (isVote(said) ? [] : said));
  return [...Map.groupBy(silent, ({ agent, reason }) => `${agent} ${reason}`).values()].flatMap(
    ([first, ...rest]) => {
      if (!first) return [];
      const symbols = listedBriefly([first, ...rest].map(({ symbol }) => symbol));
      const text = `${agentName(first.agent)} ${first.status === 'failed' ? 'failed' : 'abstains'} on ${symbols}: ${first.reason}`;
      return wrapped('', terminal.paint(text, first.status === 'failed' ? 'yellow' : 'dim'), terminal);
    },
  );
}

function reviewLines(
  { model, summary, guidance, failure }: Review,
  consensus: string,
  terminal: Terminal,
): string[] {
  return [
    '',
    `${terminal.paint('Supervisor', 'bold')} ${terminal.paint(`(${voiceName(model)})`, 'dim')}  consensus: ${consensus}`,
    ...(failure
      ? wrapped('  ', terminal.paint(`The model's call failed. ${failure}`, 'yellow'), terminal)
      : []),
    ...passageLines('  ', summary, terminal),
    ...guidance.flatMap((entry) =>
      passageLines('  ', { ...entry, facts: [], ...withPrefix(`${entry.symbol}: `, entry) }, terminal),
    ),
  ];
}

/** Nothing until the devil's advocate has spoken. */
export function objectionLines({ challenge }: HarvestSession, terminal: Terminal): string[] {
  if (!challenge) return [];
  return [
    '',
    `${terminal.paint(agentName(DEVIL), 'bold')}  not a vote`,
    ...silenceLines(challenge.objections, terminal),
    ...challenge.objections
      .filter(isVote)
      .flatMap(({ symbol, model, vote, points }) => [
        `  ${terminal.paint(symbol, 'bold')} ${terminal.paint(`(${voiceName(model)})`, 'dim')}  the case for ${vote}`,
        ...points.flatMap((point) => passageLines('    - ', point, terminal)),
      ]),
  ];
}

export function roundLines(
  { number, statements, count, review }: HarvestRound,
  session: HarvestSession,
  terminal: Terminal,
): string[] {
  const earlier = session.rounds.slice(0, number - 1).flatMap((round) => round.statements);
  return [
    ...(session.challenge?.round === number ? objectionLines(session, terminal) : []),
    '',
    terminal.paint(`Round ${number}`, 'bold'),
    ...silenceLines(statements, terminal),
    ...[...Map.groupBy(statements.filter(isVote), ({ symbol }) => symbol)].flatMap(([symbol, own]) => [
      '',
      terminal.paint(symbol, 'bold'),
      ...voteLines(own, earlier, terminal),
    ]),
    ...(count && review ? reviewLines(review, count.consensus, terminal) : []),
  ];
}
