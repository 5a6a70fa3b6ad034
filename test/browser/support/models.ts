import { onTestFinished } from 'vitest';
import { startModelServer, type ModelServerOptions } from '../../support/model-server';
import { panelReply, roleOf } from '../../support/scripted-panel';
import type { Served } from './served';

export const WRONG_RSI = '12.3';

/** The scripted panel's reply, but that the bear misquotes the RSI. */
export function debaterReply(body, thesis?: string) {
  const points = [{ facts: ['rsi.14'], claim: `The RSI is ${WRONG_RSI}.` }];
  return panelReply(body, { ...(thesis && { thesis }), ...(roleOf(body) === 'bear' && { points }) });
}

/** Writes the first sentences of a reply, and then nothing, so that a test can look at it half written. */
export const halfReply = (body, thesis?: string) =>
  ({ text: debaterReply(body, thesis).split(/"wrongIf"|"vote"/)[0], breaks: 'stall' }) as const;

let started = 0;

/** Seats a stand-in model in Settings. Each has a new name, so that no test is answered from another's stored replies. */
export async function seatModel({ api }: Served, options: ModelServerOptions = {}) {
  const name = `stand-in-${++started}`;
  const server = await startModelServer({ models: [name], reply: (body) => debaterReply(body), ...options });
  onTestFinished(async () => {
    for (const { id } of await api.sessions.running()) await api.debates.stop({ id });
    await server.close();
  });
  const { limits } = await api.settings.get();
  await api.settings.update({
    panel: { model: { provider: 'custom', baseUrl: server.url, model: name }, seats: {} },
    limits: { ...limits, concurrency: 8 },
  });
  return { ...server, name };
}

/** Holds a scripted model's replies until the test lets them go. */
export function gate() {
  const { promise: opened, resolve: open } = Promise.withResolvers<void>();
  return { opened, open };
}
