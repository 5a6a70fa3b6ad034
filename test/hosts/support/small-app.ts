import { once } from 'node:events';
import { os } from '@orpc/server';
import { z } from 'zod';

/** A router for testing a transport by itself. `openCalls` counts the calls that wait for their caller to leave. */
export function smallApp() {
  const state = { openCalls: 0 };
  async function untilAbandoned(signal) {
    state.openCalls++;
    await once(signal, 'abort');
    state.openCalls--;
  }
  const router = {
    length: os.input(z.string()).handler(({ input }) => input.length),
    wait: os.handler(({ signal }) => untilAbandoned(signal)),
    stream: os.handler(async function* ({ signal }) {
      yield 'first';
      await untilAbandoned(signal);
    }),
  };
  return { router, state };
}
