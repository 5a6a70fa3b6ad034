import type { ReactNode } from 'react';
import { agentName, votersOf } from '../../shared/harvest/seats';
import { standingOn, type HarvestSession } from '../../shared/harvest/session';
import { isVote, sells, type PositionStatement } from '../../shared/harvest/statement';
import { soldIn } from '../../shared/harvest/wording';
import type { LiveTurn } from '../../shared/debate/session-views';
import { formatMoney } from '../../shared/money';
import { DecisionBadge } from './decision-badge';

interface GridProps {
  session: HarvestSession;
  asking: LiveTurn[];
  chosen: string | undefined;
  onChoose(symbol: string): void;
}

function Cell({ said, first }: { said: PositionStatement; first: PositionStatement | undefined }): ReactNode {
  if (!isVote(said)) {
    return (
      <span className={said.status === 'failed' ? 'inline-error' : 'muted'} title={said.reason}>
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

export function VoteGrid({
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
