import { messageOf } from '../../../shared/errors';
import type { FaultKind } from '../../../shared/models';
import { OversizeReply, ServerError, textOf, type Received } from '../transport/chat';
import { allowanceInWords, requestedWaitMs } from './rate-hints';

/** Finer than what the user is told, because each is answered differently. */
export type FailureKind =
  | Exclude<FaultKind, 'no-assistant' | 'invalid-reply' | 'over-budget'>
  | 'no-allowance'
  | 'forbidden'
  | 'retired-model'
  | 'filtered'
  | 'overloaded'
  | 'busy'
  | 'too-large'
  | 'oversize-reply'
  | 'bad-request'
  | 'wrong-address'
  | 'redirected';

export interface Failure {
  kind: FailureKind;
  /** The server's or the system's own words. They may hold the key. */
  said: string;
  /** The parameter that the server blames. */
  parameter?: string;
  /** Whether the model may have worked on the request. */
  billable: boolean;
  waitMs?: number | null;
  tokensPerMinute?: number | null;
}

export interface Evidence {
  /** Undefined when the reply ended without one. */
  error: unknown;
  response: Response | undefined;
  timedOut: boolean;
  nowMs: number;
}

const NO_CREDIT =
  /insufficient[ _](user_)?(quota|balance|credit|funds)|credit[ _]balance|spend(ing)?[ _](limit|cap)|billing_hard_limit|specified API usage limit|(credits?|balance|quota) (is |are |has been |have been )?(depleted|not enough|insufficient|too low)|(credits?|balance) (is |are |has been |have been )?(exhausted|used up)|all available credits|\b(out of|no|any) credits?\b|arrearage|余额不足|额度不足/i;
/** Only in a 403, since a 429 may speak of quota and billing when it means one minute's allowance. */
const ABOUT_MONEY = /quota|credits?\b|balance|billing|limit exceeded/i;
/** A gateway's own cap, as LiteLLM's. A model's thinking has a budget too. */
const BUDGET_SPENT = /budget_exceeded|exceeded_?budget|(?<!thinking.)budget (has been |is )?exceeded/i;
/** Outside a 429 only, for the same reason as `ABOUT_MONEY`. */
const QUOTA_SPENT = /quota[ _](is |has been )?(exceeded|exhausted|used up)|exceeded your (\w+ )?quota/i;
/** An error inside a stream has no status, and a gateway may pass a throttle on under another. */
const THROTTLED = /rate[ _-]?limit(ed|[ _](error|exceeded|reached))|too[ _]many[ _]requests/i;
const NO_ALLOWANCE = /\blimit:? 0(?![\d.,]*\d)|"quota_?(limit_)?value":"?0\b/i;
const FILTERED =
  /content.(filter|policy|management|exists risk)|moderation|data.?inspection|(inappropriate|sensitive|prohibited).content|prompt was flagged|safety (system|filter)/i;
const RETIRED = /no longer|deprecated|decommissioned|retired|discontinued|end.of.life|shut down/i;
/** Outside a 404 or a 410, what is deprecated may be a parameter. */
const MODEL_RETIRED =
  /model_?(decommissioned|deprecated)|\bmodel \S+ (has been|is|was) (deprecated|decommissioned|retired)/i;
const REGION = /country|region|territory|location/i;
const BAD_KEY =
  /invalid_api_key|api_key_invalid|api key (not valid|expired)|(invalid|incorrect|valid) api key/i;
const PER_DAY = /per[ _-]?day|daily|\b[TR]PD\b/i;
const OVERFLOW =
  /context_length_exceeded|exceed_context|maximum context|(prompt|input) is too long|reduce the length|input token count|context (size|length|window)/i;
const UNKNOWN_MODEL =
  /model_not_found|model_decommissioned|(unknown|invalid|no such|not a valid) model|\bmodels?\b.{0,220}(not found|not exist)|no endpoints found|not_found_error/i;
const BUSY = /loading|busy|no slot|slot unavailable|queue|pending requests/i;
const FORMAT = /response_format|json.schema|grammar|requested parameters/i;
const LOST_CONNECTION = /UND_ERR_SOCKET|ECONNRESET|EPIPE/;

export function diagnose({ error, response, timedOut, nowMs }: Evidence): Failure {
  if (error instanceof ServerError) return diagnoseServerError(error, response, nowMs);
  if (error instanceof OversizeReply) return { kind: 'oversize-reply', said: '', billable: true };
  if (timedOut) return { kind: 'stalled', said: '', billable: true };
  if (response?.headers.get('content-type')?.includes('html')) {
    return { kind: 'wrong-address', said: '', billable: false };
  }
  const cause = rootCause(error);
  if (response || LOST_CONNECTION.test(cause)) return { kind: 'cut-off', said: '', billable: true };
  return { kind: 'unreachable', said: cause, billable: false };
}

/** Groq checks the JSON itself and sends a bad reply as an error. It is a reply all the same, and can be repaired. */
export function rejectedGeneration(error: unknown): Pick<Received, 'text' | 'finish'> | null {
  const fields = error instanceof ServerError ? fieldsOf(error.body) : {};
  if (fields.code !== 'json_validate_failed') return null;
  const text = textOf(fields.failed_generation);
  return !text || /^max completion tokens/i.test(text)
    ? { text: '', finish: 'length' }
    : { text, finish: 'stop' };
}

function diagnoseServerError(error: ServerError, response: Response | undefined, nowMs: number): Failure {
  const fields = fieldsOf(error.body);
  const body = JSON.stringify(error.body ?? '');
  const kind = kindOf(error.status ?? (Number(fields.status_code ?? fields.code) || 500), body);
  const midStream = error.status === null;
  // The request was accepted, so its form and address were not the trouble.
  const failedByChance = midStream && (kind === 'bad-request' || kind === 'wrong-address');
  return {
    kind: failedByChance ? 'server-error' : kind,
    said: reasonIn(fieldsOf(fields.metadata)) || reasonIn(fields) || body,
    parameter: textOf(fields.param),
    billable: midStream,
    waitMs: requestedWaitMs(response?.headers, body, nowMs),
    tokensPerMinute: allowanceInWords(body),
  };
}

function kindOf(status: number, body: string): FailureKind {
  if (status >= 300 && status < 400) return 'redirected';
  // First, because a filter may quote the prompt, whose words would pass for any other fault's.
  if (![401, 402, 429].includes(status) && FILTERED.test(body)) return 'filtered';
  if (status === 429 && NO_ALLOWANCE.test(body)) return 'no-allowance';
  if (status === 402 || NO_CREDIT.test(body) || BUDGET_SPENT.test(body)) return 'no-credit';
  if (status === 401 || BAD_KEY.test(body)) return 'bad-key';
  if (status === 413 || /request too large/i.test(body)) return 'too-large';
  if (status === 429 || (status !== 403 && THROTTLED.test(body)))
    return PER_DAY.test(body) ? 'daily-quota' : 'throttled';
  if (QUOTA_SPENT.test(body)) return PER_DAY.test(body) ? 'daily-quota' : 'no-credit';
  if (OVERFLOW.test(body)) return 'context-overflow';
  if (MODEL_RETIRED.test(body) || ([404, 410].includes(status) && RETIRED.test(body))) return 'retired-model';
  if (status === 503 && BUSY.test(body)) return 'busy';
  if ([400, 404, 422, 500, 501].includes(status) && FORMAT.test(body)) return 'bad-request';
  if (status === 503 || status === 529 || (status >= 500 && /overloaded/i.test(body))) return 'overloaded';
  if (status >= 500 || status === 408 || status === 409) return 'server-error';
  if (UNKNOWN_MODEL.test(body) || (status === 404 && /\bmodel\b/i.test(body))) return 'unknown-model';
  if (status === 403 && ABOUT_MONEY.test(body)) return PER_DAY.test(body) ? 'daily-quota' : 'no-credit';
  if (status === 403) return REGION.test(body) ? 'refused' : 'forbidden';
  if (status === 404 || status === 405) return 'wrong-address';
  return status === 400 || status === 422 ? 'bad-request' : 'refused';
}

/** Servers built on FastAPI, and those that follow RFC 9457, give their reason as `detail`. */
const reasonIn = ({ message, detail }: Record<string, unknown>): string => textOf(message) || textOf(detail);

/** Unwraps `{error: ...}`, Gemini's array, LM Studio's bare string and OpenRouter's `raw`. */
function fieldsOf(body: unknown): Record<string, unknown> {
  if (Array.isArray(body)) return fieldsOf(body[0]);
  if (typeof body === 'string') return { message: body };
  if (typeof body !== 'object' || body === null) return {};
  const fields = body as Record<string, unknown>;
  const inner = fields.error ?? fields.raw;
  return inner ? fieldsOf(inner) : fields;
}

function rootCause(error: unknown): string {
  if (error instanceof Error && error.cause instanceof Error) return rootCause(error.cause);
  return textOf(fieldsOf(error).code) || messageOf(error);
}
