import { z } from 'zod';
import { Decimal } from '../../../shared/decimal';
import type { Rates } from '../../../shared/models';
import type { Clock } from '../../../shared/time';
import { diagnose } from '../faults/diagnose';
import { faultOf } from '../faults/messages';
import { ServerError } from './chat';
import { startWatchdog } from './watchdog';
import { openAiClient, responseOf, viaOllama, type Wire } from './wire';

export interface ListedModel {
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

/** Rejects with a `ModelFault`. */
export async function listModels(wire: Wire, clock: Clock, timeoutMs: number): Promise<ListedModel[]> {
  const watchdog = startWatchdog(clock, { firstTokenMs: timeoutMs, nextTokenMs: timeoutMs });
  let response: Response | undefined;
  const watched: Wire = {
    ...wire,
    signal: AbortSignal.any([wire.signal, watchdog.signal]),
    onResponse: (arrived) => void (response = arrived),
  };
  try {
    return await fetchList(watched).catch((error: unknown) => {
      const { otherBaseUrl } = wire.server;
      if (!(error instanceof ServerError) || error.status !== 404 || otherBaseUrl === null) throw error;
      return fetchList({ ...watched, baseUrl: otherBaseUrl });
    });
  } catch (error) {
    const failure = diagnose({ error, response, timedOut: watchdog.timedOut(), nowMs: clock.now() });
    const noList = error instanceof z.ZodError || failure.kind === 'unknown-model';
    throw faultOf(noList ? { ...failure, kind: 'wrong-address', said: '' } : failure, wire, 'a model');
  } finally {
    watchdog.stop();
  }
}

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
