import { badInput } from '../../../shared/errors';
import { aside, say, type Message } from '../../../shared/message';
import type { Endpoint } from '../../../shared/models';
import { LOCAL_PORTS, PRESETS, type Preset } from './presets';

/** An endpoint, with all that follows from its preset and its address. */
export interface Server {
  preset: Preset;
  /** For messages. A custom server goes by its host, which no report gives. */
  name: Message;
  baseUrl: string;
  /** The same address with or without `/v1`, to try after a 404. */
  otherBaseUrl: string | null;
  atUsualAddress: boolean;
  /** Likely the user's own hardware: one call at a time, and long waits. */
  local: boolean;
  /** Known to charge nothing. A custom address may be a proxy to a paid service, so it never is. */
  free: boolean;
  speaksOllama: boolean;
}

const OLLAMA_CLOUD = 'ollama.com';

const HOST_AND_PORT = /^([\w.-]+|\[[\da-f:]+\]):\d+(\/|$)/i;
const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const PRIVATE_IPV4 = /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/;
const PRIVATE_NAME = /^[^.[]+$|\.(local|lan|internal|localhost)$|^\[f[cd][\da-f]{2}:/;

/** Nothing is sent to it: an assistant comes for its turns. */
const ASSISTANT: Server = {
  preset: PRESETS.assistant,
  name: PRESETS.assistant.name,
  baseUrl: 'mcp:',
  otherBaseUrl: null,
  atUsualAddress: true,
  local: false,
  free: false,
  speaksOllama: false,
};

export function serverOf(endpoint: Endpoint): Server {
  if (endpoint.provider === 'assistant') return ASSISTANT;
  const preset = PRESETS[endpoint.provider];
  const address = endpoint.baseUrl ?? preset.baseUrl;
  if (address === null) throw badInput('A custom provider needs an address; give its base URL.');

  const url = parseAddress(address);
  const custom = preset.id === 'custom';
  const speaksOllama = preset.id === 'ollama' || (custom && LOCAL_PORTS[url.port] === 'ollama');
  const usualUrl =
    preset.baseUrl !== null && new URL(preset.baseUrl).origin === url.origin ? preset.baseUrl : null;
  const baseUrl = usualUrl ?? url.origin + (basePath(url) || '/v1');
  const toggled = baseUrl.endsWith('/v1') ? baseUrl.slice(0, -'/v1'.length) : `${baseUrl}/v1`;
  const free = preset.local && url.hostname !== OLLAMA_CLOUD;
  return {
    preset,
    name: custom ? say`The server${aside(` at ${url.host}`)}` : preset.name,
    baseUrl,
    otherBaseUrl: usualUrl !== null || speaksOllama ? null : toggled,
    atUsualAddress: usualUrl !== null,
    local: free || (custom && (speaksOllama || isNearby(url))),
    free,
    speaksOllama,
  };
}

export function concurrencyOf(server: Server, chosen: number | null): number {
  return chosen ?? (server.local ? 1 : 8);
}

/** The messages never repeat the address, because a key may have been pasted into it. */
export function parseAddress(typed: string): URL {
  const text = typed.trim();
  const url = URL.parse(HOST_AND_PORT.test(text) ? `http://${text}` : text);
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw badInput("The model's address is not a web address; write it like http://127.0.0.1:11434/v1.");
  }
  if (url.username || url.password || url.search || url.hash) {
    throw badInput(
      "The model's address may not hold a name, a password or a query; remove them, and give the key in Settings or in ROSTRUM_API_KEY.",
    );
  }
  return url;
}

/** The path without a trailing slash, or the route that people often paste with it. */
export function basePath(url: URL): string {
  return url.pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|api\/chat)$/, '');
}

export function isLoopback(url: URL): boolean {
  return LOOPBACK.test(url.hostname);
}

/** On this machine or its private network. */
export function isNearby(url: URL): boolean {
  return isLoopback(url) || PRIVATE_IPV4.test(url.hostname) || PRIVATE_NAME.test(url.hostname);
}
