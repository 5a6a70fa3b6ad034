import { useEffect, useState, type ReactNode } from 'react';
import type { ReplayStep } from '../../shared/review/steps';
import { useKeyDown } from '../ui/keyboard';

const STEP_MS = 4000;
/** Where these keys have a meaning of their own. */
const OWN_KEYS = 'input:not([type=checkbox]), select, textarea, [role=dialog], .scrolls, .scroller';

interface PlaybackProps {
  steps: ReplayStep[];
  index: number;
  onStep(index: number): void;
}

export function PlaybackControls({ steps, index, onStep }: PlaybackProps): ReactNode {
  const [wantsToPlay, setWantsToPlay] = useState(false);
  const last = steps.length - 1;
  const isPlaying = wantsToPlay && index < last;
  const goTo = (wanted: number): void => {
    setWantsToPlay(false);
    onStep(Math.max(0, Math.min(last, wanted)));
  };
  const playOrPause = (): void => {
    if (index === last) onStep(0);
    setWantsToPlay(!isPlaying);
  };

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => onStep(index + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, index, onStep]);

  useKeyDown((event) => {
    const within = (selector: string): boolean =>
      event.target instanceof Element && !!event.target.closest(selector);
    if (event.ctrlKey || event.metaKey || event.altKey || within(OWN_KEYS)) return;
    const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key];
    if (wanted !== undefined) goTo(wanted);
    else if (event.key === 'p' || (event.key === ' ' && !within('button, summary, input'))) playOrPause();
    else return;
    event.preventDefault();
  });

  // Not `disabled`, which would drop the focus at either end.
  return (
    <div className="row grow" role="group" aria-label="Replay">
      <button aria-disabled={index === 0} title="Left arrow" onClick={() => goTo(index - 1)}>
        Back
      </button>
      <button className="primary play" title="P or Space" onClick={playOrPause}>
        {isPlaying ? 'Pause' : 'Play'}
      </button>
      <button aria-disabled={index === last} title="Right arrow" onClick={() => goTo(index + 1)}>
        Next
      </button>
      <ol className="steps">
        {steps.map(({ label }, place) => (
          <li key={place}>
            <button className="quiet" aria-current={place === index && 'step'} onClick={() => goTo(place)}>
              {label}
            </button>
          </li>
        ))}
      </ol>
      <span className="spoken-only" role="status">
        Step {index + 1} of {steps.length}: {steps[index]?.label}
      </span>
    </div>
  );
}
