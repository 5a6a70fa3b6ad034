import type { ReactNode } from 'react';
import { objectionIn } from '../../../shared/debate/challenge';
import { seatName } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import type { LiveTurn } from '../../../shared/debate/session-views';
import { hasVoted, type Point } from '../../../shared/debate/statement';
import { CHAIR, describeCoverage } from '../../../shared/debate/war-room';
import { DEVIL } from '../../../shared/harvest/seats';
import { ActionBadge } from '../../ui/action-badge';
import { reveal } from '../../ui/keyboard';
import { ChallengeCard } from '../transcript/challenge-card';
import { LiveCard, PointLink } from '../transcript/statement-card';
import { Passage } from '../transcript/passage';
import { SeatCard, seatsOf, type Seat } from './seat-card';
import { ScoreScale, VoteBar } from './vote-bar';

function Standing({ last, turn }: Seat): ReactNode {
  if (last && hasVoted(last)) return <ActionBadge action={last.vote} />;
  return <span className="muted">{last?.status ?? (turn ? 'speaking' : 'not heard')}</span>;
}

/** Every seat at a glance, each a way to its card. */
function RollCall({ seats }: { seats: Seat[] }): ReactNode {
  return (
    <div className={seats.some(({ role }) => role) ? 'roll-call own' : 'roll-call'}>
      {seats.map((seat) => (
        <button key={seat.name} onClick={() => reveal(`seat-${seat.name}`)}>
          <span>{seatName(seat.name)}</span>
          <span>
            {seat.turn && <span className="pulse" aria-hidden />} <Standing {...seat} />
          </span>
        </button>
      ))}
    </div>
  );
}

/** Who changed their vote, grouped under the point that moved them. */
function Changes({ seats, objections }: { seats: Seat[]; objections: readonly Point[] }): ReactNode {
  const changes = seats.flatMap(({ name, said }) => {
    const votes = said.map(({ statement }) => statement).filter(hasVoted);
    return votes.flatMap(({ vote: to, movedBy }, index) => {
      const from = votes[index - 1]?.vote ?? to;
      return from === to ? [] : { name, from, to, movedBy };
    });
  });
  if (changes.length === 0) return null;
  const points = [
    ...seats.flatMap(({ name, opening }) => opening?.points.map((point) => ({ name, point })) ?? []),
    ...objections.map((point) => ({ name: DEVIL, point })),
  ];
  return (
    <section className="changes" aria-label="Changes of mind">
      <h3>Changes of mind</h3>
      {[...Map.groupBy(changes, ({ movedBy }) => movedBy)].map(([id, moved]) => {
        const cause = points.find(({ point }) => point.id === id);
        return (
          <div key={id ?? 'unknown'}>
            <ul>
              {moved.map(({ name, from, to }) => (
                <li key={`${name} ${to}`}>
                  <b>{seatName(name)}</b> <span className="muted">{from} to</span> <ActionBadge action={to} />
                </li>
              ))}
            </ul>
            {cause ? (
              <p>
                <span className="muted">Moved by</span>{' '}
                <PointLink id={cause.point.id}>{seatName(cause.name)}</PointLink>:{' '}
                <Passage passage={cause.point} />
              </p>
            ) : (
              <p className="muted">Named a point that nobody made.</p>
            )}
          </div>
        );
      })}
    </section>
  );
}

function Vote({
  session: { rounds, terms, challenge, verdict },
  seats,
}: {
  session: Session;
  seats: Seat[];
}): ReactNode {
  const [opening, ...later] = rounds.map(({ tally }) => tally);
  const final = later.findLast((tally) => tally !== null);
  const challenged = later.length > 1 && later[1] ? later[0] : null;
  const last = final ?? opening;
  const unchanged =
    final &&
    later
      .flatMap((tally) => tally?.votes ?? [])
      .every(({ agent, vote }) => opening?.votes.find((first) => first.agent === agent)?.vote === vote);
  return (
    <section className="card" aria-label="The vote">
      <header className="speaker">
        <h2>The vote</h2>
        {last?.thin && <span className="tag warn">thin</span>}
        <small>
          {last ? `${describeCoverage(last)}.` : 'It is counted once every seat has been heard.'}
          {verdict && !final && ` One round${opening?.unanimous ? ', as the opening was unanimous' : ''}.`}
          {last && ' Each vote is as wide as its weight on this call, and gives its conviction.'}
          {unchanged && ' Nobody changed their mind.'}
        </small>
      </header>
      <RollCall seats={seats} />
      {opening && last && (
        <div className="tallies">
          <VoteBar name={verdict && !final ? 'Votes' : 'Opening'} tally={opening} />
          {challenged && <VoteBar name="Round 2" tally={challenged} />}
          {final && <VoteBar name="Final" tally={final} />}
          <ScoreScale
            score={last.score}
            opening={final ? opening.score : undefined}
            buyFrom={terms.rules.actionScore}
            sellFrom={last.sellFrom ?? terms.rules.actionScore}
          />
        </div>
      )}
      <Changes seats={seats} objections={objectionIn({ challenge })?.points ?? []} />
    </section>
  );
}

export function WarRoom({ session, live }: { session: Session; live: LiveTurn[] }): ReactNode {
  const seats = seatsOf(session, live);
  const chairTurn = live.find(({ seat }) => seat === CHAIR);
  const abstains = ({ opening }: Seat): number => Number(opening?.status === 'abstained');
  return (
    <>
      <Vote session={session} seats={seats} />
      <ChallengeCard session={session} live={live} />
      {chairTurn && <LiveCard turn={chairTurn} seating={session.terms.seating} />}
      <section className="round" aria-label="Specialists">
        <h2>{session.terms.roster ? `Panel: ${session.terms.roster.name}` : 'Specialists'}</h2>
        {seats
          .toSorted((a, b) => abstains(a) - abstains(b))
          .map((seat) => (
            <SeatCard key={seat.name} seat={seat} challengeRound={session.challenge?.round} />
          ))}
      </section>
    </>
  );
}
