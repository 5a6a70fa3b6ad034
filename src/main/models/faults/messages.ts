import { MAX_MODEL_REPLY_BYTES, limitOf } from '../../../shared/limits';
import type { FaultKind } from '../../../shared/models';
import { describeDuration } from '../../../shared/time';
import { advised, aside, partsOf, say, type Message } from '../../../shared/message';
import { ModelFault } from '../models';
import { howToGiveKey, redact } from '../providers/keys';
import type { Wire } from '../transport/wire';
import type { Failure, FailureKind } from './diagnose';

/** Gemini names the quota only after 250 characters of preamble. */
const LONGEST_QUOTE = 450;
const WORD = /[\w*+/=%-]+(?:(?:\.+|…)[\w*+/=%-]+)*/g;
/** Servers show a key's last four characters, or a longer run from its start. */
const KEY_PART = { end: 4, run: 8 };

/** Servers repeat a key that they refuse, often with its middle starred out. */
function isPartOf(key: string, word: string): boolean {
  if (word === key || /\*{3}/.test(word)) return true;
  if (key.length < KEY_PART.run) return false;
  const runs = Array.from({ length: key.length - KEY_PART.run + 1 }, (_, at) =>
    key.slice(at, at + KEY_PART.run),
  );
  return word.endsWith(key.slice(-KEY_PART.end)) || runs.some((run) => word.includes(run));
}

/** Words from outside, in brackets, fit to show on one line. */
export function quoted(said: string, key: string | null): string {
  const line = redact(said, key)
    .slice(0, 10 * LONGEST_QUOTE)
    .replace(WORD, (word) => (key !== null && isPartOf(key, word) ? '[key]' : word))
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(/\.$/, '');
  if (!line || line.startsWith('<')) return '';
  return ` (${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line})`;
}

export function faultOf(
  failure: Failure,
  { server, key }: Pick<Wire, 'server' | 'key'>,
  model: string,
): ModelFault {
  const { name } = server;
  const baseUrl = aside(server.baseUrl, { inReport: 'its address' });
  const said = quoted(failure.said, key);
  const later = failure.waitMs ? `in ${describeDuration(failure.waitMs)}` : 'later';
  const messages: Record<FailureKind, [fault: FaultKind, cause: Message, advice: string]> = {
    throttled: [
      'throttled',
      say`${name} is limiting calls to ${model}${said}`,
      `try again ${later} or choose another model`,
    ],
    'daily-quota': [
      'daily-quota',
      say`${name} has no quota left today for ${model}${said}`,
      'try again tomorrow or choose another model',
    ],
    'no-credit': [
      'no-credit',
      say`${name} says that the account is out of credit, or that its quota is used up${said}`,
      'add credit, raise its limit or choose another model',
    ],
    'no-allowance': [
      'no-credit',
      say`${name} gives this key's plan no quota at all for ${model}, so waiting will not help${said}`,
      'choose a model that the plan includes, or turn on billing',
    ],
    'bad-key': [
      'bad-key',
      say`${name} ${key === null ? 'needs an API key' : 'did not accept the API key and needs another'}${said}`,
      howToGiveKey(server),
    ],
    forbidden: [
      'bad-key',
      say`${name} denied ${key === null ? 'a call with no API key' : 'this API key'} access to ${model}${said}`,
      key === null
        ? howToGiveKey(server)
        : "check the key's permissions and the account, or choose another model",
    ],
    'retired-model': [
      'unknown-model',
      say`${name} has retired ${model}${said}`,
      'pick a current one from its list',
    ],
    'unknown-model': [
      'unknown-model',
      say`${name} does not offer ${model}${said}`,
      `${server.speaksOllama ? `run "ollama pull ${model}" or ` : ''}pick one from its list`,
    ],
    unreachable: [
      'unreachable',
      say`Nothing answered at ${baseUrl}${said}`,
      server.local ? 'start the server or correct the address' : 'check the connection and the address',
    ],
    'wrong-address': [
      'unreachable',
      say`There is no OpenAI-compatible service at ${baseUrl}${said}`,
      'correct the address',
    ],
    redirected: [
      'unreachable',
      say`${baseUrl} redirects elsewhere, and keys are not sent on`,
      'give the final address instead',
    ],
    'server-error': [
      'server-error',
      say`${name} failed to answer${said}`,
      `try again ${later} or choose another model`,
    ],
    overloaded: [
      'server-error',
      say`${name} is overloaded${said}`,
      `try again ${failure.waitMs ? later : 'in a few minutes'} or choose another model`,
    ],
    busy: [
      'server-error',
      say`${name} is busy${said}`,
      'try again when it is free, or lower the number of calls at once',
    ],
    stalled: [
      'stalled',
      say`${name} went silent`,
      `try again or choose ${server.local ? 'a smaller' : 'another'} model`,
    ],
    'cut-off': [
      'cut-off',
      say`${name} closed the connection before the reply was complete`,
      'try again or choose another model',
    ],
    'context-overflow': [
      'context-overflow',
      say`Even the shortest prompt overflows the context of ${model}${said}`,
      'raise its context size or choose another model',
    ],
    'too-large': [
      'context-overflow',
      say`${name} finds even the shortest prompt too large${said}`,
      'choose a model or a plan with a higher limit',
    ],
    'oversize-reply': [
      'server-error',
      say`${name} sent a reply larger than ${limitOf(MAX_MODEL_REPLY_BYTES)}`,
      'check the address or choose another model',
    ],
    'bad-request': [
      'refused',
      say`${name} rejected the request${said}`,
      `check that ${model} is a chat model, or choose another`,
    ],
    filtered: [
      'refused',
      say`${name} says that its content filter refused the prompt${said}`,
      'choose another provider, since the same prompt would be refused again',
    ],
    refused: ['refused', say`${name} refused to answer${said}`, 'choose another model'],
  };
  // A hosted provider's own address is right, so what it can't find there is the model.
  const lacksModel =
    failure.kind === 'wrong-address' && server.atUsualAddress && !server.local && said !== '';
  const [fault, cause, advice] = messages[lacksModel ? 'unknown-model' : failure.kind];
  const parts = partsOf(advised(cause, advice)).map((part) =>
    typeof part === 'string' ? redact(part, key) : { ...part, text: redact(part.text, key) },
  );
  return new ModelFault(fault, parts);
}
