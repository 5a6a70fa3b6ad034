import { useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from '../../shared/errors';
import { useConnection } from '../engine';

export interface Query<Data> {
  data: Data | undefined;
  error: string | undefined;
  loading: boolean;
  reload(): void;
}

interface Outcome<Data> {
  key: string;
  data?: Data;
  error?: string;
}

/**
 * Asks the engine whenever `key` changes, and not at all while it is null.
 * What was loaded for one key is never shown under another.
 */
export function useQuery<Data>(
  key: string | null,
  load: () => Promise<Data>,
  { delayMs = 0, everyMs }: { delayMs?: number; everyMs?: number } = {},
): Query<Data> {
  const [outcome, setOutcome] = useState<Outcome<Data>>();
  const [attempt, setAttempt] = useState(0);
  const connected = useConnection(({ status }) => status === 'connected');
  const loadLatest = useEffectEvent(load);

  useEffect(() => {
    if (key === null || !connected) return;
    let wanted = true;
    const ask = async (): Promise<void> => {
      const settled = await loadLatest().then(
        (data) => ({ key, data }),
        (error: unknown) => ({ key, error: messageOf(error) }),
      );
      if (!wanted) return;
      setOutcome(settled);
      if (everyMs) timer = setTimeout(ask, everyMs);
    };
    let timer = setTimeout(ask, delayMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key, attempt, connected, delayMs, everyMs]);

  const current = outcome?.key === key ? outcome : undefined;
  return {
    data: current?.data,
    error: current?.error,
    loading: key !== null && !current,
    reload: () => {
      if (current?.error) setOutcome(undefined);
      setAttempt((count) => count + 1);
    },
  };
}
