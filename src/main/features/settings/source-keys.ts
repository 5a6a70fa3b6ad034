import type { KeySource } from '../../../shared/models';
import { SOURCE_KEYS, type SourceKeyName } from '../../../shared/settings/sources';
import type { Host } from '../../platform/host';

const secretName = (name: SourceKeyName): string => `source:${name}`;

/** The keys of data services. Like models' keys, they never reach the database or the page. */
export class SourceKeys {
  constructor(private readonly host: Pick<Host, 'secrets' | 'env'>) {}

  async get(name: SourceKeyName): Promise<string | null> {
    return (
      (await this.host.secrets.get(secretName(name))) ??
      (this.host.env[SOURCE_KEYS[name].variable]?.trim() || null)
    );
  }

  async source(name: SourceKeyName): Promise<KeySource> {
    if (await this.host.secrets.get(secretName(name))) return 'saved';
    return (await this.get(name)) ? 'environment' : 'none';
  }

  /** Null forgets it. */
  set(name: SourceKeyName, key: string | null): Promise<void> {
    return this.host.secrets.set(secretName(name), key);
  }
}
