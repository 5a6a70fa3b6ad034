import { memo, type ReactNode } from 'react';
import { signed } from '../../../shared/figures';
import { seatName, voiceName } from '../../../shared/seats';
import { hasSpoken, isSilent, type Answer, type Statement } from '../../../shared/statement';
import { Passage } from './passage';

export function Speaker({
  seat,
  model,
  children,
}: {
  seat: string;
  model: string | null;
  children?: ReactNode;
}): ReactNode {
  return (
    <header className="speaker">
      <h3>{seatName(seat)}</h3>
      <span className="tag" title={voiceName(model)}>
        {voiceName(model)}
      </span>
      <span className="stance">{children}</span>
    </header>
  );
}

function PointLink({ id }: { id: string }): ReactNode {
  const show = (): void => {
    const point = document.getElementById(`point-${id}`);
    point?.scrollIntoView({ block: 'center' });
    point?.focus();
  };
  return (
    <button className="link" onClick={show}>
      {id}
    </button>
  );
}

function Claim({ id, children }: { id: string; children: ReactNode }): ReactNode {
  return (
    <li id={`point-${id}`} tabIndex={-1}>
      <span className="point-id">{id.replace(/^\D+/, '')}</span>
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

export const StatementCard = memo(function StatementCard({ statement }: { statement: Statement }): ReactNode {
  const { agent, model } = statement;
  if (!hasSpoken(statement)) {
    return (
      <article className={`card statement silent ${agent}`}>
        <Speaker seat={agent} model={model}>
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
      <Speaker seat={agent} model={model}>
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
