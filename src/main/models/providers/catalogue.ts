import { z } from 'zod';
import { Decimal } from '../../../shared/decimal';
import type { Endpoint, Rates } from '../../../shared/models';
import { HOUR_MS, MINUTE_MS } from '../../../shared/time';
import { KeyedQueue } from '../../platform/queues';
import { faultOf } from '../faults/messages';
import { ModelFault, type ModelsHost } from '../models';
import { priceOf } from '../money/prices';
import { ServerError } from '../transport/chat';
import { startWatchdog } from '../transport/send';
import { openAiClient, responseOf, viaOllama, type Wire } from '../transport/wire';
import { saveQuirks } from './quirks';
import { redact } from './keys';
import { LOCAL_PORTS } from './presets';
import { serverOf, type Server } from './server';

const LIST_TIMEOUT_MS = 15_000;
const DISCOVERY_TIMEOUT_MS = 3000;

/** What servers say that they offer. */
export class Catalogue {
  private readonly lookups = new KeyedQueue();
  private readonly priceLists = new Map<string, { models: ListedModel[]; untilMs: number }>();

  constructor(private readonly host: ModelsHost) {}

  async names(server: Server, key: string | null, timeoutMs = LIST_TIMEOUT_MS): Promise<string[]> {
    const models = await this.listModels(server, key, new AbortController().signal, timeoutMs);
    return [...new Set(models.map(({ id }) => redact(id, key)))].sort();
  }

  /** Sends no key, since anything may be listening on these ports. */
  async localServers(): Promise<(Endpoint & { models: string[] })[]> {
    const probes = Object.entries(LOCAL_PORTS).map(async ([port, provider]) => {
      const server = serverOf({ provider, baseUrl: `http://127.0.0.1:${port}` });
      const models = await this.names(server, null, DISCOVERY_TIMEOUT_MS).catch(nothingOnFault);
      return models ? [{ provider, baseUrl: server.atUsualAddress ? null : server.baseUrl, models }] : [];
    });
    return (await Promise.all(probes)).flat();
  }

  /** Looks up a model's price if its provider publishes it, so that the dollar caps can hold from its first call. */
  async learnRates(server: Server, model: string, key: string | null, signal: AbortSignal): Promise<void> {
    const { host } = this;
    if (!server.preset.publishesPrices) return;
    const source = priceOf(host, server, model)?.source;
    if (source === 'yours' || source === 'provider') return;
    await this.lookups.add(server.baseUrl, { concurrency: 1, signal }, async () => {
      let list = this.priceLists.get(server.baseUrl);
      if (!list || host.clock.now() > list.untilMs) {
        // Without the list the price stays unknown, and the call itself will show what is wrong.
        const models = await this.listModels(server, key, signal, LIST_TIMEOUT_MS).catch(nothingOnFault);
        signal.throwIfAborted();
        list = { models: models ?? [], untilMs: host.clock.now() + (models ? HOUR_MS : MINUTE_MS) };
        this.priceLists.set(server.baseUrl, list);
      }
      const publishedRates = list.models.find(({ id }) => id === model)?.rates;
      if (publishedRates) saveQuirks(host, server, model, { publishedRates });
    });
  }

  /** Rejects with a `ModelFault`. */
  private async listModels(
    server: Server,
    key: string | null,
    signal: AbortSignal,
    timeoutMs: number,
  ): Promise<ListedModel[]> {
    const { fetch, clock } = this.host;
    const wire = { server, baseUrl: server.baseUrl, key, fetch, signal };
    const watchdog = startWatchdog(wire, clock, { firstTokenMs: timeoutMs, nextTokenMs: timeoutMs });
    try {
      return await fetchList(watchdog.wire).catch((error: unknown) => {
        const { otherBaseUrl } = server;
        if (!(error instanceof ServerError) || error.status !== 404 || otherBaseUrl === null) throw error;
        return fetchList({ ...watchdog.wire, baseUrl: otherBaseUrl });
      });
    } catch (error) {
      const failure = watchdog.diagnose(error);
      const noList = error instanceof z.ZodError || failure.kind === 'unknown-model';
      throw faultOf(noList ? { ...failure, kind: 'wrong-address', said: '' } : failure, wire, 'a model');
    } finally {
      watchdog.stop();
    }
  }
}

export function nothingOnFault(error: unknown): null {
  if (error instanceof ModelFault) return null;
  throw error;
}

interface ListedModel {
  id: string;
  rates: Rates | null;
}

const perMillion = z
  .string()
  .regex(/^\d+(\.\d+)?$/)
  .transform((perToken) => new Decimal(perToken).times(1e6).toFixed());
const pricingSchema = z.object({ prompt: perMillion, completion: perMillion }).nullable().catch(null);
const entriesSchema = z.array(z.object({ id: z.string(), pricing: pricingSchema }));
const listSchema = z.union([entriesSchema, z.object({ data: entriesSchema }).transform(({ data }) => data)]);
const tagsSchema = z.object({ models: z.array(z.object({ name: z.string() })) });

async function fetchList(wire: Wire): Promise<ListedModel[]> {
  if (wire.server.speaksOllama) {
    const { models } = tagsSchema.parse(await (await viaOllama(wire, 'tags')).json());
    return models.map(({ name }) => ({ id: name, rates: null }));
  }
  const response = await responseOf((await openAiClient(wire)).models.list());
  return listSchema.parse(await response.json()).map(({ id, pricing }) => ({
    id: wire.server.preset.id === 'gemini' ? id.replace(/^models\//, '') : id,
    rates: pricing && { input: pricing.prompt, output: pricing.completion },
  }));
}
