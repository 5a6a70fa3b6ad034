import { onTestFinished } from 'vitest';
import { createModels } from '../../../src/main/models';
import { openDatabase } from '../../../src/main/store/database';
import { modelLimitsSchema } from '../../../src/shared/models';
import { manualClock } from '../../support/manual-clock';
import { startModelServer, type ModelServerOptions, type Script } from '../../support/model-server';
import { tempFolder } from '../../support/temp-folder';
import { START, callOf } from './call';

export { START, VOTE, VOTE_JSON } from './call';

/** Plays the scripts in order, and the last from then on. */
export const inTurn =
  (...scripts: Script[]) =>
  (_body, index) =>
    scripts[Math.min(index, scripts.length - 1)];

export async function serve(options: ModelServerOptions) {
  const server = await startModelServer(options);
  onTestFinished(server.close);
  return server;
}

export function deferred<Value = void>() {
  return Promise.withResolvers<Value>();
}

/** A manual clock that also counts the sleeps that are still pending. */
export function countingClock() {
  const inner = manualClock(START);
  const clock = {
    ...inner,
    pending: 0,
    async sleep(durationMs, signal?) {
      clock.pending++;
      try {
        await inner.sleep(durationMs, signal);
      } finally {
        clock.pending--;
      }
    },
  };
  return clock;
}

interface Setup extends ModelServerOptions {
  provider?: string;
  model?: string;
  env?: Record<string, string>;
  limits?: object;
  home?: string;
  clock?: ReturnType<typeof countingClock>;
  /** False leaves countdowns for the test to run down. */
  skipWaits?: boolean;
}

const USUAL_KEYS = Object.fromEntries(
  ['OPENAI', 'GROQ', 'OPENROUTER', 'DEEPSEEK', 'GEMINI', 'ANTHROPIC'].map((name) => [
    `${name}_API_KEY`,
    `${name.toLowerCase()}-secret-1234`,
  ]),
);

/** The real client and store. Whatever address it calls, the request goes to the stand-in on loopback. */
export async function setUp(setup: Setup = {}) {
  const { provider = 'openai', model = 'gpt-4o-mini', env = USUAL_KEYS, skipWaits = true } = setup;
  const { home = tempFolder(), clock = countingClock() } = setup;
  const server = await serve(setup);
  const database = openDatabase(home);
  onTestFinished(() => void database.close());

  const addresses: string[] = [];
  const secrets = new Map();
  const host = {
    database,
    clock,
    env,
    secrets: {
      get: async (name) => secrets.get(name) ?? null,
      set: async (name, key) => void secrets.set(name, key),
    },
    limits: () => modelLimitsSchema.parse(setup.limits ?? {}),
    fetch: (address, init) => {
      addresses.push(String(address));
      const { origin, pathname } = new URL(address);
      if (origin === server.origin) return fetch(address, init);
      const route = /\/(chat\/completions|models)$/.exec(pathname)?.[0];
      return fetch(route ? server.url + route : server.origin + pathname, init);
    },
  };
  const models = createModels(host);
  const choice = { provider, model, baseUrl: provider === 'custom' ? server.url : null };
  const progress = [];
  const onProgress = (step) => {
    progress.push(step);
    if (skipWaits && step.kind === 'waiting')
      setImmediate(() => clock.advance(Math.max(0, step.untilMs - clock.now())));
  };
  const ask = (changes = {}, client = models) => client.ask(callOf(choice, { onProgress, ...changes }));
  return {
    server,
    host,
    models,
    choice,
    clock,
    home,
    addresses,
    progress,
    ask,
    /** A call that differs from the others. */
    askAbout: (topic, changes = {}) =>
      ask({ prompts: [{ system: 'Rules.', user: `Vote on ${topic}.` }], ...changes }),
    bodies: () => server.requests.map(({ body }) => body),
    userPrompts: () => server.requests.map(({ body }) => body.messages[1].content),
    waits: () => progress.filter(({ kind }) => kind === 'waiting'),
  };
}
