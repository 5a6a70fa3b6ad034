export type Keyed = <T>(key: string, task: () => Promise<T>) => Promise<T>;

/** A caller whose key is already running gets that run's result. */
export function sharing(): Keyed {
  const running = new Map<string, Promise<unknown>>();
  return <T>(key: string, task: () => Promise<T>) => {
    const run = running.get(key) ?? task().finally(() => running.delete(key));
    running.set(key, run);
    return run as Promise<T>;
  };
}

/**
 * Tasks with one key run one after another, so each finds what the last one cached.
 * A failure is passed to those waiting, who would only meet the same dead source.
 */
export function takingTurns(): Keyed {
  const last = new Map<string, Promise<unknown>>();
  return (key, task) => {
    const run = (last.get(key) ?? Promise.resolve()).then(task).finally(() => {
      if (last.get(key) === run) last.delete(key);
    });
    last.set(key, run);
    return run;
  };
}
