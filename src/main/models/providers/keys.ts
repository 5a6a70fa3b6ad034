import { badInput } from '../../../shared/errors';
import type { Endpoint, KeySource } from '../../../shared/models';
import { advised, say } from '../../../shared/message';
import { ModelFault, type ModelsHost } from '../models';
import { serverOf, type Server } from './server';

const SENDABLE = /^[\x21-\x7e]+$/;
/** Shorter keys are placeholders such as `ollama`, and removing them would damage ordinary text. */
const SHORTEST_SECRET = 7;

export const secretName = (server: Server): string => `model-key:${server.baseUrl}`;

export function redact(text: string, key: string | null): string {
  if (key === null || key.length < SHORTEST_SECRET) return text;
  const spellings = [key, encodeURIComponent(key), JSON.stringify(key).slice(1, -1)];
  return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, '[key]'), text);
}

export function howToGiveKey({ preset, atUsualAddress, free, baseUrl }: Server): string {
  if (atUsualAddress && preset.keyVariable) return `save one in Settings or set ${preset.keyVariable}`;
  const owner = `ROSTRUM_API_KEY_FOR=${new URL(baseUrl).origin}`;
  return `save one in Settings or set ROSTRUM_API_KEY ${free ? `and ${owner}` : `(and ${owner}, if you use several providers)`}`;
}

/**
 * Finds the key of an address. ROSTRUM_API_KEY names no provider, so it goes to a single address: the one that
 * ROSTRUM_API_KEY_FOR names, or else the first that is called without a key of its own.
 */
export class Keys {
  private generalKeyOwner: string | null = null;

  constructor(private readonly host: ModelsHost) {}

  /** `panel` is every model of the debate: when several lack a key, none is given the general one. */
  async forCall(server: Server, panel: readonly Endpoint[]): Promise<string | null> {
    const own = await this.ownKey(server);
    if (own === null && (await this.isOnlyTaker(server, panel)) && this.mayTakeGeneralKey(server)) {
      this.generalKeyOwner = server.baseUrl;
    }
    return this.forListing(server);
  }

  /** Browsing providers in Settings must not hand out the general key, so this never gives it an owner. */
  async forListing(server: Server): Promise<string | null> {
    const key = (await this.ownKey(server)) ?? (this.ownsGeneralKey(server) ? this.generalKey() : null);
    if (key === null && server.atUsualAddress && server.preset.keyVariable !== null) {
      throw new ModelFault('bad-key', advised(say`${server.name} needs an API key`, howToGiveKey(server)));
    }
    if (key !== null && !SENDABLE.test(key)) {
      throw new ModelFault('bad-key', 'The API key holds a space or an unusual character; copy it again.');
    }
    return key;
  }

  async source(server: Server): Promise<KeySource> {
    if (await this.host.secrets.get(secretName(server))) return 'saved';
    return (await this.ownKey(server)) !== null || this.mayTakeGeneralKey(server) ? 'environment' : 'none';
  }

  async save(server: Server, typed: string | null): Promise<void> {
    const key = typed?.trim() || null;
    if (key !== null && !SENDABLE.test(key)) {
      throw badInput('That key holds a space or an unusual character; copy it again.');
    }
    await this.host.secrets.set(secretName(server), key);
  }

  private async ownKey(server: Server): Promise<string | null> {
    const { keyVariable } = server.preset;
    const saved = await this.host.secrets.get(secretName(server));
    const named = this.isNamedOwner(server) ? this.generalKey() : null;
    return saved || named || (server.atUsualAddress && keyVariable ? this.variable(keyVariable) : null);
  }

  private isNamedOwner(server: Server): boolean {
    const owner = this.variable('ROSTRUM_API_KEY_FOR');
    if (owner === null) return false;
    // A hosted provider's id does not cover other addresses given under its preset.
    if (owner === server.preset.id) return server.atUsualAddress || server.free;
    return URL.parse(owner)?.origin === new URL(server.baseUrl).origin;
  }

  private mayTakeGeneralKey(server: Server): boolean {
    if (server.free || this.generalKey() === null || this.variable('ROSTRUM_API_KEY_FOR')) return false;
    return this.generalKeyOwner === null || this.ownsGeneralKey(server);
  }

  private async isOnlyTaker(server: Server, panel: readonly Endpoint[]): Promise<boolean> {
    for (const other of panel.map(serverOf)) {
      if (other.baseUrl !== server.baseUrl && !other.free && (await this.ownKey(other)) === null)
        return false;
    }
    return true;
  }

  private ownsGeneralKey(server: Server): boolean {
    return this.generalKeyOwner === server.baseUrl;
  }

  private generalKey(): string | null {
    return this.variable('ROSTRUM_API_KEY');
  }

  private variable(name: string): string | null {
    return this.host.env[name]?.trim() || null;
  }
}
