import { useState } from 'react';
import { messageOf } from '../../shared/errors';

export interface Action {
  busy: boolean;
  error: string | null;
  run(work: () => Promise<unknown>): void;
  forgetError(): void;
}

/** Runs what a button asks for, and keeps its failure to show. */
export function useAction(): Action {
  const [state, setState] = useState<Pick<Action, 'busy' | 'error'>>({ busy: false, error: null });
  return {
    ...state,
    forgetError: () => setState(({ busy }) => ({ busy, error: null })),
    run(work) {
      setState({ busy: true, error: null });
      work().then(
        () => setState({ busy: false, error: null }),
        (error: unknown) => setState({ busy: false, error: messageOf(error) }),
      );
    },
  };
}
