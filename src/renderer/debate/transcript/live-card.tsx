import type { ReactNode } from 'react';
import type { LiveTurn } from '../../../shared/debate/session-views';
import { useNow } from '../../ui/time';
import { Speaker } from './statement-card';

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
export function LiveCard({
  turn: { seat, progress },
  model,
}: {
  turn: LiveTurn;
  model: string | null;
}): ReactNode {
  return (
    <article className={`card statement live ${seat}`} aria-busy>
      <Speaker seat={seat} model={model}>
        <span className="pulse" aria-hidden /> {progress.kind === 'text' && 'not yet checked'}
      </Speaker>
      <LiveWords progress={progress} />
    </article>
  );
}
