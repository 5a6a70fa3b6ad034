import { useState } from 'react';
import { messageOf } from '../../shared/errors';

export interface Action {
  busy: boolean;
  error: string | null;
  run(work: () => Promise<unknown>): void;
}

/** Runs what a button asks for, and keeps its failure to show. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false, error: null });
  return {
    ...state,
    run(work) {
      setState({ busy: true, error: null });
      work().then(
        () => setState({ busy: false, error: null }),
        (error: unknown) => setState({ busy: false, error: messageOf(error) }),
      );
    },
  };
}
