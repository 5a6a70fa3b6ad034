import { badInput } from '../../../shared/errors';
import type { Endpoint } from '../../../shared/models';
import { aside, say, type Message } from '../../../shared/message';
import { basePath, isNearby, parseAddress } from './address';
import { LOCAL_PORTS, PRESETS, type Preset } from './presets';

/** An endpoint, with all that follows from its preset and its address. */
export interface Server {
  preset: Preset;
  /** For messages. */
  /** A custom server goes by its host, which no report gives. */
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

export function serverOf(endpoint: Endpoint): Server {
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
