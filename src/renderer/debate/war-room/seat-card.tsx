import type { ReactNode } from 'react';
import { formatNumber, signed } from '../../../shared/figures';
import { GOAL_IS_UNREAD, describeSight } from '../../../shared/roles/wording';
import { seatName, voiceName } from '../../../shared/debate/seats';
import { hasVoted, isSilent, type Point, type Statement } from '../../../shared/debate/statement';
import { PromptButton } from '../../review/inspector';
import { ACTION_TONES, ActionBadge } from '../../ui/action-badge';
import { withoutFlags } from '../../ui/without-flags';
import { useDossier } from '../dossier-scope';
import { Exhibits } from '../exhibits/exhibits';
import { LiveWords } from '../transcript/live-card';
import { Passage } from '../transcript/passage';
import { Claim, PointLink, Speaker } from '../transcript/statement-card';
import type { Seat } from './seats';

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
}

function Said({ statement, round, lead, isLeftOut }: SaidProps): ReactNode {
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
            Moved by <PointLink id={movedBy} />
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
      <ActionBadge action={last.vote} /> · confidence <b>{last.confidence.toFixed(2)}</b> · weight {weight}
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
          <b>Abstains.</b> {withoutFlags(opening.reason)}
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
          <Said
            key={round}
            statement={statement}
            round={round}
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
