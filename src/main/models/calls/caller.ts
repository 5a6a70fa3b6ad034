import { randomUUID } from 'node:crypto';
import { messageOf } from '../../../shared/errors';
import { advised } from '../../../shared/message';
import type { ConnectionTest, ModelChoice } from '../../../shared/models';
import { KeyedQueue, type QueueOptions } from '../../platform/queues';
import type { Database } from '../../store/database';
import { quoted } from '../faults/messages';
import { CONNECTION_TEST_SESSION, ModelFault, type ModelCall, type ModelsHost } from '../models';
import { Budget, limitsWith } from '../money/budget';
import type { Catalogue } from '../providers/catalogue';
import type { Keys } from '../providers/keys';
import { concurrencyOf, serverOf, type Server } from '../providers/server';
import { judge, type RawReply } from '../replies/judge';
import { repairPrompts } from '../replies/prompt-endings';
import { requestKeyOf, reuseReply, storedReplies } from '../replies/reply-store';
import type { CallContext } from './attempt';
import { Pacer } from './pacer';
import { askUntilAnswered } from './retry-loop';

type Faulty = RawReply & { problem: string };

const CONNECTION_TEST_SCHEMA = {
  type: 'object',
  properties: { ready: { type: 'boolean' } },
  required: ['ready'],
  additionalProperties: false,
};

/** Takes a call through the store and the queue to its model. */
export class Caller {
  private readonly budget: Budget;
  private readonly requests = new KeyedQueue();
  private readonly servers = new KeyedQueue();
  private readonly pacers = new Map<string, Pacer>();

  constructor(
    private readonly host: ModelsHost,
    private readonly keys: Keys,
    private readonly catalogue: Catalogue,
  ) {
    this.budget = new Budget(host);
  }

  async ask<Reply>(call: ModelCall<Reply>, { mayWait }: { mayWait: boolean }): Promise<Reply> {
    const server = serverOf(call.choice);
    const requestKey = requestKeyOf(call, server);
    // Identical requests go one by one, so that the later ones find the first one's reply.
    const identity = call.fresh ? `${requestKey} ${call.sessionId}` : requestKey;
    try {
      return await this.requests.add(identity, queued(call, 1), () =>
        this.answer(call, server, requestKey, mayWait),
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
    mayWait: boolean,
  ): Promise<Reply> {
    const { host, budget } = this;
    const stored = findStored(host.database, requestKey, call);
    if ('reply' in stored) return stored.reply;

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
      mayWait,
      pacer: this.pacerOf(server, model),
    };
    return this.servers.add(server.baseUrl, queued(call, concurrencyOf(server, limits.concurrency)), () =>
      askAndRepair(context, stored.unrepaired),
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

/** A stored reply that is still valid, or else the session's faulty first reply if its repair was never had. */
function findStored<Reply>(
  database: Database,
  requestKey: string,
  call: ModelCall<Reply>,
): { reply: Reply } | { unrepaired: Faulty | null } {
  const stored = storedReplies(database, requestKey, call);
  for (const candidate of stored) {
    const judgement = judge(candidate, (json) => call.read(json));
    if (!judgement.valid) continue;
    if (candidate.sessionId !== call.sessionId) reuseReply(database, candidate.id, call);
    return { reply: judgement.reply };
  }
  // After a failed repair the call starts over, or resuming could only fail again.
  const last = stored.find(({ sessionId, ending }) => sessionId === call.sessionId && ending !== 'reasoning');
  if (last?.stage !== 'first' || last.problem === null || last.ending === 'refused')
    return { unrepaired: null };
  return { unrepaired: { ...last, problem: last.problem } };
}

/** One reply, one repair if it is faulty, and then a fault. */
async function askAndRepair<Reply>(context: CallContext<Reply>, unrepaired: Faulty | null): Promise<Reply> {
  const { prompts, maxOutputTokens } = context.call;
  let faulty = unrepaired;
  if (faulty === null) {
    const first = await askUntilAnswered(context, { stage: 'first', prompts, answerTokens: maxOutputTokens });
    if (first.valid) return first.reply;
    if (first.ending === 'refused' || first.ending === 'reasoning') throw faultOf(context, first);
    faulty = first;
  }
  const wasCut = faulty.ending === 'length';
  const second = await askUntilAnswered(context, {
    stage: 'repair',
    // Shown its runaway reply, a small model writes the same again.
    prompts: repairPrompts(prompts, wasCut ? '' : faulty.text, faulty.problem),
    answerTokens: wasCut ? maxOutputTokens * 2 : maxOutputTokens,
  });
  if (second.valid) return second.reply;
  throw faultOf(context, second);
}

function faultOf({ call, key }: CallContext<unknown>, { ending, text, problem }: Faulty): ModelFault {
  const { model } = call.choice;
  switch (ending) {
    case 'refused':
      return new ModelFault(
        'refused',
        advised(
          `${model} declined to answer, or its provider's content filter ended the reply${quoted(text, key)}`,
          'choose another model',
        ),
      );
    case 'reasoning':
      return new ModelFault(
        'cut-off',
        advised(`${model} spent all of its output on reasoning`, 'choose a model that reasons less'),
      );
    case 'length':
      return new ModelFault(
        'cut-off',
        advised(`${model} ran past its length limit even when asked for less`, 'choose another model'),
      );
    case 'stop':
      return new ModelFault(
        'invalid-reply',
        advised(
          `${model} gave no usable reply in two tries${quoted(problem, key)}`,
          'try again or choose a stronger model',
        ),
      );
  }
}

/** Takes a debate's whole path, so it also learns the model's quirks and is charged like any call. */
export async function testConnection(caller: Caller, choice: ModelChoice): Promise<ConnectionTest> {
  try {
    await caller.ask(
      {
        choice,
        prompts: [{ system: 'You answer in JSON.', user: 'Reply with {"ready": true}.' }],
        schema: { name: 'connection_test', json: CONNECTION_TEST_SCHEMA },
        read: (json) => json,
        maxOutputTokens: 40,
        sessionId: CONNECTION_TEST_SESSION + randomUUID(),
        fresh: true,
        sample: 0,
        overrides: {},
        signal: new AbortController().signal,
        onProgress: () => undefined,
      },
      { mayWait: false },
    );
    return { ok: true, message: `${choice.model} answered.` };
  } catch (error) {
    return {
      ok: false,
      fault: error instanceof ModelFault ? error.fault : 'unreachable',
      message: messageOf(error),
    };
  }
}
