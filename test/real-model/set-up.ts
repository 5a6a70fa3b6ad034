import type { TestProject } from 'vitest/node';
import { SERVERS } from './servers';
import { MODEL } from './weights';

declare module 'vitest' {
  interface ProvidedContext {
    server: { provider: string; baseUrl: string; model: string; own: boolean };
  }
}

/** Takes the server that the environment names, or starts one and has it stopped afterwards. */
export default async function setUp(project: TestProject) {
  const { ROSTRUM_TEST_URL: url, ROSTRUM_TEST_MODEL: model, ROSTRUM_TEST_PROVIDER: named } = process.env;
  const provider = named || 'ollama';
  if (url && model && named) return project.provide('server', { provider, baseUrl: url, model, own: false });
  if (url || model || !Object.hasOwn(SERVERS, provider)) {
    throw new Error(
      'The test starts only ollama or llamacpp, with its own model. To use your server, set ROSTRUM_TEST_PROVIDER, ROSTRUM_TEST_URL and ROSTRUM_TEST_MODEL.',
    );
  }
  const { baseUrl, stop } = await SERVERS[provider]();
  project.provide('server', { provider, baseUrl, model: MODEL, own: true });
  return stop;
}
