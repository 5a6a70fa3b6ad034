import { memo, type ReactNode } from 'react';
import { signed } from '../../../shared/figures';
import { seatName, voiceName } from '../../../shared/debate/seats';
import { hasSpoken, isSilent, type Answer, type Statement } from '../../../shared/debate/statement';
import { PromptButton } from '../../review/inspector';
import { reveal } from '../../ui/keyboard';
import { Passage } from './passage';

interface SpeakerProps {
  seat: string;
  model: string | null;
  action?: ReactNode;
  children?: ReactNode;
}

export function Speaker({ seat, model, action, children }: SpeakerProps): ReactNode {
  return (
    <header className="speaker">
      <h3>{seatName(seat)}</h3>
      <span className="tag" title={voiceName(model)}>
        {voiceName(model)}
      </span>
      {action}
      <span className="stance">{children}</span>
    </header>
  );
}

export function PointLink({ id }: { id: string }): ReactNode {
  return (
    <button className="link" onClick={() => reveal(`point-${id}`)}>
      {id}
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
      {mark ?? <span className="point-id">{id.replace(/^\D+/, '')}</span>}
      <span>{children}</span>
    </li>
  );
}

function answers(verb: string, list: readonly Answer[]): ReactNode {
  return list.map((answer) => (
    <Claim key={answer.id} id={answer.id}>
      <b>{verb}</b> {answer.target && <PointLink id={answer.target} />} <Passage passage={answer} />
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
  const prompt = <PromptButton seat={agent} round={round} model={model} />;
  if (!hasSpoken(statement)) {
    return (
      <article className={`card statement silent ${agent}`}>
        <Speaker seat={agent} model={model} action={prompt}>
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
      <Speaker seat={agent} model={model} action={prompt}>
        size <b>{signed(String(position))}</b> · confidence <b>{confidence.toFixed(2)}</b>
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
              <PointLink key={id} id={id} />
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
