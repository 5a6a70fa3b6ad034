import { randomUUID } from 'node:crypto';
import { messageOf } from '../../../shared/errors';
import type { ConnectionTest, ModelChoice } from '../../../shared/models';
import { CONNECTION_TEST_SESSION, ModelFault } from '../models';
import type { Caller } from './caller';

const SCHEMA = {
  type: 'object',
  properties: { ready: { type: 'boolean' } },
  required: ['ready'],
  additionalProperties: false,
};

/** Takes a debate's whole path, so it also learns the model's habits and is charged like any call. */
export async function testConnection(caller: Caller, choice: ModelChoice): Promise<ConnectionTest> {
  try {
    await caller.ask(
      {
        choice,
        prompts: [{ system: 'You answer in JSON.', user: 'Reply with {"ready": true}.' }],
        schema: { name: 'connection_test', json: SCHEMA },
        read: (json) => json,
        maxOutputTokens: 40,
        sessionId: CONNECTION_TEST_SESSION + randomUUID(),
        fresh: true,
        sample: 0,
        overrides: {},
        signal: new AbortController().signal,
        onProgress: () => undefined,
      },
      { patient: false },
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
