import { badInput } from '../../../shared/errors';
import {
  PROVIDER_IDS,
  modelChoiceSchema,
  providerIdSchema,
  type ModelChoice,
  type ProviderId,
} from '../../../shared/models';
import type { ModelsHost } from '../models';
import { isLoopback, parseAddress, serverOf } from './server';
import { LOCAL_PORTS, PRESETS } from './presets';

interface ChoiceOptions {
  model: string;
  baseUrl?: string | undefined;
  provider?: string | undefined;
}

/** Reads `--model`, `--base-url` and `--provider`. A known address picks its preset; with neither, OpenAI. */
export function resolveChoice(options: ChoiceOptions, env: ModelsHost['env']): ModelChoice {
  const provider =
    options.provider === undefined ? providerAt(options.baseUrl) : namedProvider(options.provider);
  const typed = options.baseUrl ?? (provider === 'ollama' ? ollamaHost(env.OLLAMA_HOST) : null);
  const server = serverOf({ provider, baseUrl: typed });
  const choice = modelChoiceSchema.safeParse({
    provider,
    baseUrl: server.atUsualAddress ? null : server.baseUrl,
    model: options.model,
  });
  if (choice.success) return choice.data;
  throw badInput('Give a model name of 1 to 200 characters, and an address of at most 500.');
}

function namedProvider(name: string): ProviderId {
  const id = providerIdSchema.safeParse(name.toLowerCase().replace(/[\s.-]/g, ''));
  if (id.success) return id.data;
  throw badInput(`There is no provider called "${name}"; choose one of ${PROVIDER_IDS.join(', ')}.`);
}

function providerAt(address: string | undefined): ProviderId {
  if (address === undefined) return 'openai';
  const url = parseAddress(address);
  if (isLoopback(url)) return LOCAL_PORTS[url.port] ?? 'custom';
  const preset = Object.values(PRESETS).find(
    ({ baseUrl }) => baseUrl && new URL(baseUrl).origin === url.origin,
  );
  return preset?.id ?? 'custom';
}

/** Ollama's own variable may leave out the scheme and the port, and often names the address that it binds. */
function ollamaHost(variable: string | undefined): string | null {
  const host = variable
    ?.trim()
    .replace(/(^|\/\/)(0\.0\.0\.0|(?=:\d))/, (_match, scheme: string) => `${scheme}127.0.0.1`);
  if (!host) return null;
  return host.includes('://') || /:\d+/.test(host) ? host : `${host}:11434`;
}
