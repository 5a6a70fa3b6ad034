import type { ReactNode } from 'react';
import { pointName } from '../../../shared/debate/point-names';
import { seatName, voiceName } from '../../../shared/debate/seats';
import type { Session } from '../../../shared/debate/session';
import type { LiveTurn } from '../../../shared/debate/session-views';
import { standingAfter } from '../../../shared/debate/standing';
import { hasVoted, isSilent, type Point, type Statement } from '../../../shared/debate/statement';
import { formatNumber, signed } from '../../../shared/figures';
import type { Role, Roster } from '../../../shared/roles/role';
import { roleAt, votingSeats, weightOf } from '../../../shared/roles/roster';
import { GOAL_IS_UNREAD, describeSight } from '../../../shared/roles/wording';
import { inWindow } from '../../../shared/message';
import { storedMessage } from '../../../shared/old-sentences';
import { PromptButton } from '../../review/inspector';
import { ACTION_TONES, ActionBadge } from '../../ui/action-badge';
import { useDossier } from '../dossier-scope';
import { Exhibits } from '../exhibits/exhibits';
import { Claim, Conviction, LiveWords, PointLink, Speaker } from '../transcript/statement-card';
import { Passage } from '../transcript/passage';

/** Where one seat stands at this moment of a debate. */
export interface Seat {
  name: string;
  /** Undefined for a built-in specialist. */
  role: Role | undefined;
  /** The panel that it sits on; undefined for the built-in one. */
  roster: Roster | undefined;
  weight: number;
  /** Who spoke last, or is to speak. */
  model: string | null;
  /** Its statements, the opening first. */
  said: { round: number; statement: Statement }[];
  opening: Statement | undefined;
  /** Its last word, which stands when a later call fails. */
  last: Statement | undefined;
  turn: LiveTurn | undefined;
}

export function seatsOf({ rounds, terms }: Session, live: readonly LiveTurn[]): Seat[] {
  const standing = standingAfter({ rounds }, rounds.length);
  const counted = rounds.findLast(({ tally }) => tally)?.tally?.votes;
  return votingSeats(terms.roster).map((name) => {
    const said = rounds.flatMap(({ number: round, statements }) =>
      statements.filter(({ agent }) => agent === name).map((statement) => ({ round, statement })),
    );
    const last = standing.find(({ agent }) => agent === name);
    return {
      name,
      role: roleAt(name, terms.roster),
      roster: terms.roster,
      weight:
        counted?.find(({ agent }) => agent === name)?.weight ?? weightOf(name, terms.rules, terms.roster),
      model: last ? last.model : (terms.seating[name]?.model ?? null),
      said,
      opening: said[0]?.statement,
      last,
      turn: live.find(({ seat }) => seat === name),
    };
  });
}

function Contribution({ value }: { value: number }): ReactNode {
  return (
    <span
      className={`contribution ${value > 0 ? 'up' : value < 0 ? 'down' : 'flat'}`}
      title="What it adds toward BUY"
    >
      {signed(formatNumber(value, 2))}
    </span>
  );
}

function Points({ points }: { points: Point[] }): ReactNode {
  const fresh = points.filter(({ repeats }) => !repeats);
  if (fresh.length === 0) return null;
  return (
    <ul className="claims">
      {fresh.map((point) => (
        <Claim
          key={point.id}
          id={point.id}
          mark={point.contribution === undefined ? null : <Contribution value={point.contribution} />}
        >
          <Passage passage={point} />
        </Claim>
      ))}
    </ul>
  );
}

interface SaidProps {
  statement: Statement;
  round: number;
  lead: string | undefined;
  isLeftOut: boolean;
  roster: Roster | undefined;
}

function SeatStatement({ statement, round, lead, isLeftOut, roster }: SaidProps): ReactNode {
  const prompt = <PromptButton seat={statement.agent} round={round} model={statement.model} />;
  if (!hasVoted(statement)) {
    return (
      <p className="callout failure">
        {lead} <b>The call failed{isLeftOut && ', so this seat is left out'}.</b>{' '}
        {isSilent(statement) && statement.reason} {prompt}
      </p>
    );
  }
  const { thesis, points, movedBy } = statement;
  return (
    <>
      <p className="thesis">
        <small>{lead}</small> <Passage passage={thesis} />
        {movedBy && (
          <>
            Moved by <PointLink id={movedBy}>{pointName(movedBy, roster)}</PointLink>
          </>
        )}{' '}
        {prompt}
      </p>
      <Points points={points} />
    </>
  );
}

function Stance({ opening, last, weight }: Seat): ReactNode {
  if (!last || !hasVoted(last)) return `${last ? 'failed · ' : ''}weight ${weight}`;
  return (
    <>
      {opening && hasVoted(opening) && opening.vote !== last.vote && `was ${opening.vote}, now `}
      <ActionBadge action={last.vote} /> · <Conviction of={last.confidence} /> · weight {weight}
    </>
  );
}

export function SeatCard({
  seat,
  challengeRound,
}: {
  seat: Seat;
  challengeRound: number | undefined;
}): ReactNode {
  const { name, role, model, said, opening, last, turn } = seat;
  const exhibits = useDossier().dossier.desks[name]?.exhibits ?? [];
  const card = { id: `seat-${name}`, tabIndex: -1, 'aria-label': seatName(name) };
  if (opening?.status === 'abstained') {
    return (
      <article {...card} className="card statement silent abstained">
        <h3>{seatName(name)}</h3>
        <p className="muted">
          <b>Abstains.</b> {inWindow(storedMessage(opening.reason, opening.parts))}
        </p>
      </article>
    );
  }
  const look = last && hasVoted(last) ? ACTION_TONES[last.vote] : 'silent';
  const roundName = (round: number): string =>
    round === challengeRound ? 'Answer to the challenge' : round === 1 ? 'Opening' : 'Second round';
  const leadOf = (round: number, { model: voice }: Statement): string =>
    `${roundName(round)}${voice === opening?.model ? '' : ` (the opening was by ${voiceName(opening?.model ?? null)})`}:`;
  return (
    <article {...card} className={`card statement desk ${look}`} aria-busy={Boolean(turn)}>
      <Speaker seat={name} model={model}>
        <Stance {...seat} />
      </Speaker>
      <div className="argument">
        {role && (
          <p className="muted">
            Your role: <bdi>“{role.goal}”</bdi> {describeSight(role)} {model === null && GOAL_IS_UNREAD}
          </p>
        )}
        {said.map(({ round, statement }) => (
          <SeatStatement
            key={round}
            statement={statement}
            round={round}
            roster={seat.roster}
            isLeftOut={last?.status === 'failed'}
            lead={said.length > 1 ? leadOf(round, statement) : undefined}
          />
        ))}
        {turn && (
          <div>
            <small>
              <span className="pulse" aria-hidden />{' '}
              {turn.round === null ? 'Scoring the headlines' : roundName(turn.round)}
              {turn.round !== null && turn.progress.kind === 'text' && ', not yet checked'}
            </small>
            <LiveWords progress={turn.progress} />
          </div>
        )}
        {!opening && !turn && <p className="muted">Has not spoken.</p>}
      </div>
      {opening && <Exhibits exhibits={exhibits} />}
    </article>
  );
}
