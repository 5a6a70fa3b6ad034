import { randomBytes } from 'node:crypto';
import { badInput } from '../../shared/errors';
import { advised } from '../../shared/message';
import { MINUTE_MS, describeDuration } from '../../shared/time';
import { ModelFault, type Assistant, type ModelCall, type ModelsHost, type WaitingTurn } from './models';
import { insertReservation, settleCharge } from './money/charges';
import { serverOf } from './providers/server';
import { judge } from './replies/judge';
import { requestKeyOf, storeReply } from './replies/reply-store';
import { estimateTokens } from './tokens';

/** A debate stops when its assistant has not been heard from for this long. */
export const PATIENCE_MS = 20 * MINUTE_MS;
export const MOST_TRIES = 3;

export const ASSISTANT_AWAY = advised(
  'Seats of this debate are taken by an assistant, which is not here',
  'ask it to go on over MCP, or finish with rule agents or a model',
);

interface Asked {
  call: ModelCall<unknown>;
  /** When it was asked, or its last reply was refused. */
  sinceMs: number;
  tries: number;
  resolve(reply: unknown): void;
  reject(reason: unknown): void;
}

/** Answers the calls of the seats that an MCP client has taken: each waits here until the client hands in its reply. */
export class AssistantSeats implements Assistant {
  isPresent = false;
  private readonly asked = new Map<string, Asked>();
  private heardMs = 0;

  constructor(private readonly host: ModelsHost) {}

  async ask<Reply>(call: ModelCall<Reply>): Promise<Reply> {
    if (!this.isPresent) throw new ModelFault('no-assistant', ASSISTANT_AWAY);
    // Random, so that a reply to a turn from before a restart can't be taken for another's.
    const id = randomBytes(4).toString('hex');
    const sinceMs = this.host.clock.now();
    const reply = new Promise((resolve, reject) => {
      this.asked.set(id, { call, sinceMs, tries: 0, resolve, reject });
    });
    const answered = new AbortController();
    call.onProgress({ kind: 'sent' });
    try {
      const left = this.failOnSilence(sinceMs, AbortSignal.any([call.signal, answered.signal]));
      return (await Promise.race([reply, left])) as Reply;
    } finally {
      this.asked.delete(id);
      answered.abort();
    }
  }

  waiting(sessionId: string): WaitingTurn[] {
    return [...this.asked]
      .filter(([, { call }]) => call.sessionId === sessionId)
      .map(([id, { call }]) => ({
        id,
        seat: call.turn?.seat ?? null,
        round: call.turn?.round ?? null,
        prompt: call.prompts[0],
        schema: call.schema.json,
      }));
  }

  handIn(sessionId: string, id: string, text: string): ReturnType<Assistant['handIn']> {
    const asked = this.asked.get(id);
    if (asked?.call.sessionId !== sessionId)
      throw badInput(`No turn ${id} of session ${sessionId} is waiting; ask for the session's turns again.`);
    const { call } = asked;
    const judgement = judge({ text, ending: 'stop' }, (json) => call.read(json));
    this.store(asked, text, judgement.valid ? null : judgement.problem);
    this.heardMs = asked.sinceMs = this.host.clock.now();
    const triesLeft = MOST_TRIES - ++asked.tries;
    if (judgement.valid || triesLeft === 0) this.asked.delete(id);
    if (judgement.valid) {
      asked.resolve(judgement.reply);
      return null;
    }
    if (triesLeft === 0) {
      const why = `${call.choice.model} gave no usable reply in ${MOST_TRIES} tries.`;
      asked.reject(new ModelFault('invalid-reply', why));
    }
    return { problem: judgement.problem, triesLeft };
  }

  private async failOnSilence(askedMs: number, signal: AbortSignal): Promise<never> {
    const { clock } = this.host;
    const leftMs = (): number => Math.max(askedMs, this.heardMs) + PATIENCE_MS - clock.now();
    while (leftMs() > 0) await clock.sleep(leftMs(), signal);
    throw new ModelFault(
      'no-assistant',
      advised(
        `The assistant handed in nothing for ${describeDuration(PATIENCE_MS)}`,
        'ask it to go on, or finish with rule agents or a model',
      ),
    );
  }

  private store({ call, sinceMs, tries }: Asked, text: string, problem: string | null): void {
    const { host } = this;
    const { sessionId, turn, choice } = call;
    const [server, prompt] = [serverOf(choice), call.prompts[0]];
    const amount = {
      promptTokens: estimateTokens(prompt.system + prompt.user),
      completionTokens: estimateTokens(text),
      nanoUsd: 0,
    };
    const reply = { text, ending: 'stop', stage: tries === 0 ? 'first' : 'repair', problem } as const;
    const write = host.database.transaction(() => {
      const owner = { sessionId, provider: choice.provider, address: server.baseUrl, model: choice.model };
      const chargeId = insertReservation(host, { ...owner, ...amount });
      const durationMs = Math.round(host.clock.now() - sinceMs);
      settleCharge(host, chargeId, { ...amount, state: 'answered', durationMs });
      const requestKey = requestKeyOf(call, server);
      storeReply(host.database, { ...reply, sessionId, requestKey, chargeId, prompt, turn });
    });
    write.immediate();
  }
}
