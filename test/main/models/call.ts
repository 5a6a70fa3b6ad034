export const START = Date.parse('2026-03-10T12:00:00Z');
export const VOTE = { action: 'SELL', reason: 'The trend has turned down.' };
export const VOTE_JSON = JSON.stringify(VOTE);

export const VOTE_SCHEMA = {
  type: 'object',
  properties: { action: { type: 'string', enum: ['BUY', 'HOLD', 'SELL'] }, reason: { type: 'string' } },
  required: ['action', 'reason'],
  additionalProperties: false,
};

export function readVote(json) {
  if (!['BUY', 'HOLD', 'SELL'].includes(json.action)) throw new Error('"action" must be BUY, HOLD or SELL.');
  return json;
}

export function callOf(choice, changes = {}) {
  return {
    choice,
    prompts: [{ system: 'Rules.', user: 'Vote.' }],
    schema: { name: 'vote', json: VOTE_SCHEMA },
    read: readVote,
    maxOutputTokens: 200,
    sessionId: 'one',
    fresh: false,
    sample: 0,
    overrides: {},
    signal: new AbortController().signal,
    onProgress: () => undefined,
    ...changes,
  };
}
