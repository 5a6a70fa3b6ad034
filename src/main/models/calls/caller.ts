import { KeyedQueue, type QueueOptions } from '../../platform/queues';
import type { ModelCall, ModelsHost } from '../models';
import { Budget, limitsWith } from '../money/budget';
import type { Catalogue } from '../providers/catalogue';
import type { Keys } from '../providers/keys';
import { concurrencyOf, serverOf, type Server } from '../providers/server';
import { requestKeyOf } from '../replies/reply-store';
import { Pacer } from './pacer';
import { askAndRepair, recall } from './answer';

/** Takes a call through the store and the queue to its model. */
export class Caller {
  private readonly host: ModelsHost;
  private readonly keys: Keys;
  private readonly catalogue: Catalogue;
  private readonly budget: Budget;
  private readonly requests = new KeyedQueue();
  private readonly servers = new KeyedQueue();
  private readonly pacers = new Map<string, Pacer>();

  constructor(host: ModelsHost, keys: Keys, catalogue: Catalogue) {
    this.host = host;
    this.keys = keys;
    this.catalogue = catalogue;
    this.budget = new Budget(host);
  }

  async ask<Reply>(call: ModelCall<Reply>, { patient }: { patient: boolean }): Promise<Reply> {
    const server = serverOf(call.choice);
    const requestKey = requestKeyOf(call, server);
    // Identical requests go one by one, so that the later ones find the first one's reply.
    const identity = call.fresh ? `${requestKey} ${call.sessionId}` : requestKey;
    try {
      return await this.requests.add(identity, queued(call, 1), () =>
        this.answer(call, server, requestKey, patient),
      );
    } catch (error) {
      // The clock and fetch each have an error of their own for an abort.
      call.signal.throwIfAborted();
      throw error;
    }
  }

  private async answer<Reply>(
    call: ModelCall<Reply>,
    server: Server,
    requestKey: string,
    patient: boolean,
  ): Promise<Reply> {
    const { host, budget } = this;
    const recalled = recall(host.database, requestKey, call);
    if ('reply' in recalled) return recalled.reply;

    const { model } = call.choice;
    const key = await this.keys.forCall(server, call.panel ?? []);
    const limits = limitsWith(host, call.overrides);
    await this.catalogue.learnRates(server, model, key, call.signal);
    const context = {
      host,
      budget,
      call,
      server,
      key,
      requestKey,
      patient,
      pacer: this.pacerOf(server, model),
    };
    return this.servers.add(server.baseUrl, queued(call, concurrencyOf(server, limits.concurrency)), () =>
      askAndRepair(context, recalled.unrepaired),
    );
  }

  private pacerOf(server: Server, model: string): Pacer {
    const lane = `${server.baseUrl} ${model}`;
    const pacer = this.pacers.get(lane) ?? new Pacer();
    this.pacers.set(lane, pacer);
    return pacer;
  }
}

function queued(call: ModelCall<unknown>, concurrency: number): QueueOptions {
  return { concurrency, signal: call.signal, onQueued: () => call.onProgress({ kind: 'queued' }) };
}
