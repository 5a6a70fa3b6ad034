import { Fragment, type ReactNode } from 'react';
import type { PositionDossier } from '../../shared/harvest/events';
import { SUPERVISOR, agentName } from '../../shared/harvest/seats';
import type { HarvestSession } from '../../shared/harvest/session';
import { isVote, type PositionStatement } from '../../shared/harvest/statement';
import { describeRuling } from '../../shared/harvest/wording';
import { inWindow } from '../../shared/message';
import { storedMessage } from '../../shared/old-sentences';
import { DossierScope } from '../debate/dossier-scope';
import { FactTable } from '../debate/transcript/fact-table';
import { Passage } from '../debate/transcript/passage';
import { Speaker } from '../debate/transcript/statement-card';
import { DecisionBadge } from './decision-badge';

interface SaidProps {
  said: PositionStatement;
  round: number;
  earlier: PositionStatement[];
  /** It argues a side that it was given, and casts no vote. */
  isAssigned?: boolean;
}

/** What the seat has said before is not shown again. */
function StatementCard({ said, round, earlier, isAssigned = false }: SaidProps): ReactNode {
  const turn = said.status === 'abstained' ? undefined : { round, symbol: said.symbol };
  const speaker = { seat: said.agent, model: said.model, turn };
  if (!isVote(said)) {
    return (
      <article className="said muted">
        <Speaker {...speaker}>{said.status}</Speaker>
        <p>{inWindow(storedMessage(said.reason, said.parts))}</p>
      </article>
    );
  }
  const told = earlier
    .filter(isVote)
    .flatMap(({ agent, points }) => (agent === said.agent ? points.map(({ text }) => text) : []));
  return (
    <article className="said">
      <Speaker {...speaker}>
        {isAssigned ? (
          `the case to ${said.vote === 'KEEP' ? 'keep' : 'harvest'}; not a vote`
        ) : (
          <>
            <DecisionBadge decision={said.vote} /> conviction {said.confidence}
          </>
        )}
      </Speaker>
      {said.points.map(
        (point, index) =>
          !told.includes(point.text) && (
            <p key={index}>
              <Passage passage={point} />
            </p>
          ),
      )}
      {said.replies.map((reply, index) => (
        <p key={index}>
          <span className="muted">To {reply.to ? agentName(reply.to) : 'the panel'}:</span>{' '}
          <Passage passage={reply} />
        </p>
      ))}
    </article>
  );
}

export function PositionDebate({
  session: { rounds, challenge, outcome },
  dossier,
}: {
  session: HarvestSession;
  dossier: PositionDossier;
}): ReactNode {
  const { symbol, name } = dossier;
  const ruling = outcome?.rulings.find((entry) => entry.symbol === symbol);
  const own = rounds.map((round) => round.statements.filter((said) => said.symbol === symbol));
  const objection = challenge?.objections.find((said) => said.symbol === symbol);
  const challengeBefore = (round: number): ReactNode =>
    objection &&
    challenge?.round === round && (
      <div className="round">
        <h2>The challenge</h2>
        <StatementCard said={objection} round={round} earlier={[]} isAssigned />
      </div>
    );
  return (
    <DossierScope dossier={dossier}>
      <section className="card position-debate" aria-label={`Debate on ${symbol}`}>
        <header className="row">
          <h2>{symbol}</h2>
          <span className="muted grow">{name}</span>
          {ruling && <DecisionBadge decision={ruling.decision} />}
        </header>
        {ruling && outcome && <p>{describeRuling(ruling, outcome.plan)}</p>}
        <FactTable open={false} />
        {own.map((statements, index) => {
          const review = rounds[index]?.review;
          const guidance = review?.guidance.find((entry) => entry.symbol === symbol);
          return (
            <Fragment key={index}>
              {challengeBefore(index + 1)}
              {statements.length > 0 && (
                <div className="round">
                  <h2>Round {index + 1}</h2>
                  {statements.map((said) => (
                    <StatementCard
                      key={said.agent}
                      said={said}
                      round={index + 1}
                      earlier={own.slice(0, index).flat()}
                    />
                  ))}
                  {guidance && (
                    <p className="muted">
                      <b>
                        {SUPERVISOR}
                        {review?.model && ` (${review.model})`}:
                      </b>{' '}
                      <Passage passage={guidance} />
                    </p>
                  )}
                </div>
              )}
            </Fragment>
          );
        })}
        {challengeBefore(rounds.length + 1)}
      </section>
    </DossierScope>
  );
}
