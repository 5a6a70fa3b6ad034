import type { ReactNode } from 'react';
import { NOT_A_VOTE, describeCase } from '../../../shared/debate/challenge';
import { DEVIL } from '../../../shared/harvest/seats';
import type { Session } from '../../../shared/debate/session';
import type { LiveTurn } from '../../../shared/debate/session-views';
import { Claim, LiveCard, Speaker } from './statement-card';
import { Passage } from './passage';

/** The devil's advocate's case, as it is being made or as it stands. `children` are the answers to it. */
export function ChallengeCard({
  session: { challenge, terms },
  live,
  children,
}: {
  session: Session;
  live: LiveTurn[];
  children?: ReactNode;
}): ReactNode {
  const turn = live.find(({ seat }) => seat === DEVIL);
  if (!challenge && !turn) return null;
  return (
    <section className="round" aria-label="The challenge">
      <h2>The challenge</h2>
      {turn && !challenge && <LiveCard turn={turn} seating={terms.seating} />}
      {challenge && (
        <article className="card statement">
          <Speaker seat={DEVIL} model={challenge.model} turn={{ round: challenge.round }}>
            {challenge.status === 'spoke' ? describeCase(challenge) : 'failed'}
          </Speaker>
          {challenge.status === 'spoke' ? (
            <>
              <p className="thesis">
                <Passage passage={challenge.thesis} />
              </p>
              {challenge.points.length > 0 && (
                <ul className="claims">
                  {challenge.points.map((point) => (
                    <Claim key={point.id} id={point.id}>
                      <Passage passage={point} />
                    </Claim>
                  ))}
                </ul>
              )}
              <footer>{NOT_A_VOTE}</footer>
            </>
          ) : (
            <p className="muted">{challenge.reason}</p>
          )}
        </article>
      )}
      {children}
    </section>
  );
}
