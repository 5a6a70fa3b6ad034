import type { ReactNode } from 'react';
import {
  JURORS,
  SIDES,
  describeBrief,
  describeJudgement,
  type Ballot,
} from '../../../shared/debate/bull-bear';
import { seatName } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import type { LiveTurn } from '../../../shared/debate/session-views';
import { CHAIR } from '../../../shared/debate/war-room';
import { ChallengeCard } from './challenge-card';
import { LiveCard, Speaker, StatementCard } from './statement-card';
import { Passage } from './passage';

function BallotCard({ ballot }: { ballot: Ballot }): ReactNode {
  const voted = ballot.status === 'voted';
  return (
    <article className={`card statement ${voted ? ballot.vote : 'silent'}`}>
      <Speaker seat={ballot.agent} model={ballot.model} turn={{ round: null }} />
      <p>
        <b>{voted ? `Votes ${ballot.vote}.` : 'Failed.'}</b>{' '}
        {voted ? <Passage passage={ballot.reason} /> : ballot.reason}
      </p>
    </article>
  );
}

export function BullBearTranscript({ session, live }: { session: Session; live: LiveTurn[] }): ReactNode {
  const { briefs, rounds, jury, challenge, terms } = session;
  const inFlight = (seat: string, round: number | null): ReactNode => {
    const turn = live.find((call) => call.seat === seat && call.round === round);
    return turn ? <LiveCard key={seat} turn={turn} seating={terms.seating} /> : <div key={seat} />;
  };
  const exchange = (index: number): ReactNode => (
    <>
      <div className="sides">
        {SIDES.map((side) => {
          const statement = rounds[index]?.statements.find(({ agent }) => agent === side);
          return statement ? (
            <StatementCard key={side} statement={statement} round={index + 1} />
          ) : (
            inFlight(side, index + 1)
          );
        })}
      </div>
      {rounds[index]?.judgement && (
        <p className="judge">
          <b>Judge</b> {describeJudgement(rounds[index].judgement)}
        </p>
      )}
    </>
  );
  const roundCount = challenge
    ? challenge.round - 1
    : Math.max(
        rounds.length,
        ...live.map(({ seat, round }) => (SIDES.some((side) => side === seat) ? (round ?? 0) : 0)),
      );
  const hasJury = jury.length > 0 || live.some(({ seat }) => JURORS.some((juror) => juror === seat));
  const chairTurn = live.find(({ seat }) => seat === CHAIR);

  return (
    <>
      {briefs && (
        <details className="briefs">
          <summary>The briefs that this regime gives each side</summary>
          <div className="sides">
            {SIDES.map((side) => (
              <p key={side}>
                <b>{seatName(side)}&apos;s brief:</b> {describeBrief(briefs[side])}
              </p>
            ))}
          </div>
        </details>
      )}
      {Array.from({ length: roundCount }, (_, index) => (
        <section key={index} className="round" aria-label={`Round ${index + 1}`}>
          <h2>Round {index + 1}</h2>
          {exchange(index)}
        </section>
      ))}
      {hasJury && (
        <section className="round" aria-label="Jury">
          <h2>Jury</h2>
          <div className="jury">
            {JURORS.map((juror) => {
              const ballot = jury.find(({ agent }) => agent === juror);
              return ballot ? <BallotCard key={juror} ballot={ballot} /> : inFlight(juror, null);
            })}
          </div>
        </section>
      )}
      <ChallengeCard session={session} live={live}>
        {challenge && exchange(challenge.round - 1)}
      </ChallengeCard>
      {chairTurn && <LiveCard turn={chairTurn} seating={terms.seating} />}
    </>
  );
}
