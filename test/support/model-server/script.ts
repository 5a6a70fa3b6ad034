/** What the stand-in does with a request: a string is a whole, healthy reply. */
export type Script = string | ScriptedReply | ScriptedResponse;

export interface ScriptedReply {
  text?: string;
  reasoning?: string;
  /** The finish reason; `stop` unless given. */
  finish?: string;
  /** Fields laid over the counted usage; null sends none. */
  usage?: Record<string, unknown> | null;
  /** In place of the finish: go silent, drop the socket, close cleanly, or send this error. */
  breaks?: 'stall' | 'drop' | 'close' | { error: unknown };
}

/** Sent as it is: an error, a redirect or a recording. A body that is not a string is sent as JSON. */
export interface ScriptedResponse {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

export function httpError(status: number, message: string, fields = {}, headers = {}): ScriptedResponse {
  return { status, body: { error: { message, ...fields } }, headers };
}

export const FAULTS = {
  throttled: (seconds = 1) => httpError(429, 'Too many requests.', {}, { 'retry-after': String(seconds) }),
  dailyQuota: () => httpError(429, 'Limit reached on requests per day (RPD).'),
  noCredit: () => httpError(429, 'The quota is used up.', { code: 'insufficient_quota' }),
  badKey: () => httpError(401, 'That key is not known.', { code: 'invalid_api_key' }),
  unknownModel: () => httpError(404, 'That model does not exist.', { code: 'model_not_found' }),
  serverError: () => httpError(500, 'Something broke.'),
  overflow: () => httpError(400, 'Too many tokens.', { code: 'context_length_exceeded' }),
  stalled: (): ScriptedReply => ({ text: '{"', breaks: 'stall' }),
  cut: (): ScriptedReply => ({ text: '{"', breaks: 'drop' }),
  midStream: (): ScriptedReply => ({ text: '{"', breaks: { error: { message: 'The worker died.' } } }),
};

/** Four characters to a token. */
export const countTokens = (text: string) => Math.ceil(text.length / 4);

export const promptTokensOf = (body) => countTokens(body.messages.map(({ content }) => content).join(''));
