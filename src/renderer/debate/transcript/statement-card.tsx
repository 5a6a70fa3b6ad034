import { memo, type ReactNode } from 'react';
import { CONVICTION_MEANING } from '../../../shared/debate/confidence-wording';
import { pointName, pointNumber } from '../../../shared/debate/point-names';
import { seatName, voiceName, type Seating } from '../../../shared/debate/seats';
import type { LiveTurn } from '../../../shared/debate/session-views';
import { hasSpoken, isSilent, type Answer, type Statement } from '../../../shared/debate/statement';
import { signed } from '../../../shared/figures';
import type { AskedTurn } from '../../../shared/review/calls';
import { PromptButton } from '../../review/inspector';
import { reveal } from '../../ui/keyboard';
import { useNow } from '../../ui/time';
import { Passage } from './passage';

interface SpeakerProps {
  seat: string;
  model: string | null;
  /** Names the turn, so that a replay can show its prompt. */
  turn?: Omit<AskedTurn, 'seat' | 'model'>;
  children?: ReactNode;
}

export function Speaker({ seat, model, turn, children }: SpeakerProps): ReactNode {
  return (
    <header className="speaker">
      <h3>{seatName(seat)}</h3>
      <span className="tag" title={voiceName(model)}>
        {voiceName(model)}
      </span>
      {turn && <PromptButton seat={seat} model={model} {...turn} />}
      <span className="stance">{children}</span>
    </header>
  );
}

export function Conviction({ of }: { of: number }): ReactNode {
  return (
    <span title={CONVICTION_MEANING}>
      conviction <b>{of.toFixed(2)}</b>
    </span>
  );
}

export function PointLink({ id, children }: { id: string; children?: ReactNode }): ReactNode {
  return (
    <button className="link" onClick={() => reveal(`point-${id}`)}>
      {children ?? pointName(id)}
    </button>
  );
}

interface ClaimProps {
  id: string;
  mark?: ReactNode;
  children: ReactNode;
}

/** `mark` stands in the margin, in place of the point's number. */
export function Claim({ id, mark, children }: ClaimProps): ReactNode {
  return (
    <li id={`point-${id}`} tabIndex={-1}>
      {mark ?? <span className="point-id">{pointNumber(id)}</span>}
      <span>{children}</span>
    </li>
  );
}

function answers(verb: string, list: readonly Answer[]): ReactNode {
  return list.map((answer) => (
    <Claim key={answer.id} id={answer.id}>
      <b>{verb}</b> {answer.target && <PointLink id={answer.target} />}: <Passage passage={answer} />
    </Claim>
  ));
}

export const StatementCard = memo(function StatementCard({
  statement,
  round,
}: {
  statement: Statement;
  round: number;
}): ReactNode {
  const { agent, model } = statement;

  if (!hasSpoken(statement)) {
    return (
      <article className={`card statement silent ${agent}`}>
        <Speaker seat={agent} model={model} turn={{ round }}>
          {statement.status}
        </Speaker>
        <p className="muted">{isSilent(statement) && statement.reason}</p>
      </article>
    );
  }
  const { thesis, points, rebuttals, concessions, wrongIf, confidence, confidenceReason, position } =
    statement;
  const restated = [...new Set(points.flatMap(({ repeats }) => repeats ?? []))];
  return (
    <article className={`card statement ${agent}`}>
      <Speaker seat={agent} model={model} turn={{ round }}>
        size <b>{signed(String(position))}</b> · <Conviction of={confidence} />
      </Speaker>
      <p className="thesis">
        <Passage passage={thesis} />
      </p>
      <ul className="claims">
        {points.map(
          (point) =>
            !point.repeats && (
              <Claim key={point.id} id={point.id}>
                <Passage passage={point} />
              </Claim>
            ),
        )}
        {answers('Rebuts', rebuttals)}
        {answers('Concedes', concessions)}
      </ul>
      <footer>
        {restated.length > 0 && (
          <p>
            Stands by{' '}
            {restated.map((id) => (
              <PointLink key={id} id={id}>
                {pointNumber(id)}
              </PointLink>
            ))}
          </p>
        )}
        {wrongIf.text && (
          <p>
            Wrong if: <Passage passage={wrongIf} />
          </p>
        )}
        <p>
          <Passage passage={confidenceReason} />
        </p>
      </footer>
    </article>
  );
});

const DOING = {
  queued: 'Waiting for its turn at the model…',
  sent: 'Asked. A local model may take a while to load…',
  thinking: 'Thinking…',
};

function Countdown({ untilMs, why }: { untilMs: number; why: string }): ReactNode {
  const nowMs = useNow(250);
  return (
    <p className="callout" role="timer">
      {why}. Going on in <b>{Math.max(0, Math.ceil((untilMs - nowMs) / 1000))} s</b>.
    </p>
  );
}

export function LiveWords({ progress }: Pick<LiveTurn, 'progress'>): ReactNode {
  if (progress.kind === 'waiting') return <Countdown {...progress} />;
  return <p className="preview">{progress.kind === 'text' ? progress.text : DOING[progress.kind]}</p>;
}

/** A call in flight. Its words are a preview, and say so until the figure check has seen them. */
export function LiveCard({ turn, seating }: { turn: LiveTurn; seating: Seating }): ReactNode {
  const { seat, progress } = turn;
  return (
    <article className={`card statement live ${seat}`} aria-busy>
      <Speaker seat={seat} model={seating[seat]?.model ?? null}>
        <span className="pulse" aria-hidden /> {progress.kind === 'text' && 'not yet checked'}
      </Speaker>
      <LiveWords progress={progress} />
    </article>
  );
}
