import { useState, type ReactNode } from 'react';
import { voiceName } from '../../shared/debate/seats';
import type { LiveTurn } from '../../shared/debate/session-views';
import { SUPERVISOR, agentName, votersOf } from '../../shared/harvest/seats';
import { standingOn, type HarvestRound, type HarvestSession } from '../../shared/harvest/session';
import { isVote, sells, type PositionStatement } from '../../shared/harvest/statement';
import { soldIn } from '../../shared/harvest/wording';
import { inWindow } from '../../shared/message';
import { formatMoney } from '../../shared/money';
import { storedMessage } from '../../shared/old-sentences';
import { DossierScope } from '../debate/dossier-scope';
import { Passage } from '../debate/transcript/passage';
import { LiveCard } from '../debate/transcript/statement-card';
import { PromptButton } from '../review/inspector';
import { Select } from '../ui/fields';
import { DecisionBadge } from './decision-badge';
import { PositionDebate } from './position-debate';

interface GridProps {
  session: HarvestSession;
  asking: LiveTurn[];
  chosen: string | undefined;
  onChoose(symbol: string): void;
}

function Cell({ said, first }: { said: PositionStatement; first: PositionStatement | undefined }): ReactNode {
  if (!isVote(said)) {
    return (
      <span
        className={said.status === 'failed' ? 'inline-error' : 'muted'}
        title={inWindow(storedMessage(said.reason, said.parts))}
      >
        {said.status === 'failed' ? 'failed' : 'abstains'}
      </span>
    );
  }
  const hasMoved = first !== undefined && isVote(first) && sells(first) !== sells(said);
  const isMarked = [...said.points, ...said.replies].some(
    ({ check }) => check === 'contradicted' || check === 'unsupported',
  );
  return (
    <>
      <DecisionBadge decision={said.vote} />{' '}
      <small>
        {said.confidence}
        {hasMoved && ' moved'}
      </small>{' '}
      {isMarked && <mark title="A figure did not pass the check">?</mark>}
    </>
  );
}

function VoteGrid({
  session: { book, terms, rounds, outcome },
  asking,
  chosen,
  onChoose,
}: GridProps): ReactNode {
  const seats = votersOf(terms.setup);
  const sold = new Set(outcome && soldIn(outcome.plan));
  const settled = new Set(
    rounds
      .flatMap(({ count }) => count?.positions ?? [])
      .flatMap(({ symbol, agreement }) => (agreement === 'all' ? symbol : [])),
  );
  return (
    <div className="scrolls votes">
      <table>
        <thead>
          <tr>
            <th>Position</th>
            <th className="figure">Loss</th>
            <th className="figure">Saving alone</th>
            {seats.map((seat) => (
              <th key={seat}>{agentName(seat)}</th>
            ))}
            <th className="ruling">Decision</th>
          </tr>
        </thead>
        <tbody>
          {book.positions.map(({ symbol, loss, alone }) => {
            const [standing, opening] = [standingOn(symbol, rounds), standingOn(symbol, rounds.slice(0, 1))];
            const ruling = outcome?.rulings.find((entry) => entry.symbol === symbol);
            return (
              <tr key={symbol} aria-current={symbol === chosen} onClick={() => onChoose(symbol)}>
                <th scope="row">
                  <button className="link">{symbol}</button>
                </th>
                <td className="figure">{formatMoney(loss)}</td>
                <td className="figure">{formatMoney(alone.taxSaved)}</td>
                {seats.map((seat) => {
                  const said = standing.find(({ agent }) => agent === seat);
                  const isAsked =
                    !settled.has(symbol) &&
                    said?.status !== 'abstained' &&
                    asking.some((turn) => turn.seat === seat);
                  return (
                    <td key={seat}>
                      {said && <Cell said={said} first={opening.find(({ agent }) => agent === seat)} />}{' '}
                      {isAsked && <span className="pulse" role="img" aria-label="Being asked" />}
                    </td>
                  );
                })}
                <td className="ruling">
                  {ruling ? (
                    <DecisionBadge decision={ruling.decision} />
                  ) : (
                    settled.has(symbol) && <span className="muted">agreed</span>
                  )}{' '}
                  {ruling && ruling.decision !== 'KEEP' && !sold.has(symbol) && (
                    <span className="tag">not needed</span>
                  )}
                  {ruling?.barred && (
                    <span className="tag warn" title={ruling.barred}>
                      ruled out
                    </span>
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

const NO_FACTS = { facts: [], missing: [] };

function Supervisor({ rounds }: { rounds: HarvestRound[] }): ReactNode {
  if (!rounds[0]?.review) return null;
  return (
    <section className="card" aria-label={SUPERVISOR}>
      <h2>{SUPERVISOR}</h2>
      <DossierScope dossier={NO_FACTS}>
        {rounds.map(
          ({ number, count, review }) =>
            review && (
              <p key={number}>
                <b>Round {number}</b> <span className="tag">consensus: {count?.consensus}</span>{' '}
                <span className="tag">{voiceName(review.model)}</span> <Passage passage={review.summary} />
                {review.failure && <small>The model&apos;s call failed. {review.failure}</small>}{' '}
                <PromptButton seat={SUPERVISOR} round={number} model={review.model} />
              </p>
            ),
        )}
      </DossierScope>
    </section>
  );
}

/** The votes on every position, beside what was said of the chosen one. */
export function PanelVotes({ session, live }: { session: HarvestSession; live: LiveTurn[] }): ReactNode {
  const { rounds, dossiers, terms } = session;
  const [symbol, setSymbol] = useState(dossiers[0]?.symbol);
  const [upTo, setUpTo] = useState('');
  const dossier = dossiers.find((entry) => entry.symbol === symbol);
  // One card for each seat, however many of its batches are in flight.
  const speaking = [...Map.groupBy(live, ({ seat }) => seat).values()].flatMap(
    (turns) => turns.find(({ progress }) => progress.kind !== 'queued') ?? turns.slice(0, 1),
  );
  return (
    <div className="panel-votes">
      <div>
        <section className="card" aria-label="Votes">
          <header className="row bottom">
            <h2 className="grow">Votes, with conviction from 0 to 100</h2>
            <Select
              label="As they stood"
              value={upTo}
              options={[
                ['', 'Latest'],
                ...rounds.map(({ number }) => [String(number), `After round ${number}`] as const),
              ]}
              onChange={setUpTo}
            />
          </header>
          <VoteGrid
            session={upTo ? { ...session, rounds: rounds.slice(0, Number(upTo)) } : session}
            asking={upTo ? [] : live}
            chosen={symbol}
            onChoose={setSymbol}
          />
        </section>
        {speaking.map((turn) => (
          <LiveCard key={turn.seat} turn={turn} seating={terms.seating} />
        ))}
        <Supervisor rounds={rounds} />
      </div>
      {dossier && <PositionDebate key={symbol} session={session} dossier={dossier} />}
    </div>
  );
}
