import { plural } from '../../../../shared/figures';
import { MINUTE_MS, describeDuration } from '../../../../shared/time';
import type { QueuedAlert } from './outbox';

/** After this long an alert gives its age, so that an old price is not taken for the present one. */
const LATE_MS = 15 * MINUTE_MS;
const SYMBOLS_IN_TITLE = 4;
/** A zero-width space, which reads as nothing and ends whatever a chat service was about to recognise. */
const BREAK = '\u200b';

export interface Message {
  title: string;
  body: string;
}

/** What a channel does to text, and how much of it fits after that. */
export interface TextRules {
  escape(text: string): string;
  titleLimit: number;
  bodyLimit: number;
  /** UTF-16 units unless given, which is never fewer than characters. */
  sizeOf?(text: string): number;
}

/** One message for all that is waiting: the alert itself, or a digest of several. */
export function compose(alerts: readonly QueuedAlert[], rules: TextRules, now: number): Message {
  const { escape, titleLimit, bodyLimit, sizeOf = (text) => text.length } = rules;
  const within = (limit: number) => (text: string) => sizeOf(escape(text)) <= limit;
  const headline = ({ title, queuedAt }: QueuedAlert): string =>
    oneLine(now - queuedAt < LATE_MS ? title : `${describeDuration(now - queuedAt)} ago: ${title}`);

  const only = alerts.length === 1 ? alerts[0] : undefined;
  const title = cutAtWord(only ? headline(only) : digestTitle(alerts), within(titleLimit));
  const body = only
    ? cutAtWord(only.body, within(bodyLimit))
    : digestBody(alerts, headline, within(bodyLimit));
  return { title: escape(title), body: escape(body) };
}

function digestTitle(alerts: readonly QueuedAlert[]): string {
  const symbols = [...new Set(alerts.map(({ symbol }) => symbol))];
  const others = symbols.length - SYMBOLS_IN_TITLE;
  const named = symbols.slice(0, SYMBOLS_IN_TITLE).join(', ');
  return oneLine(`${plural(alerts.length, 'alert')}: ${named}${others > 0 ? ` and ${others} more` : ''}`);
}

/** Every alert in full if they fit, else as many headlines as do. Newest first, as in the inbox. */
function digestBody(
  alerts: readonly QueuedAlert[],
  headline: (alert: QueuedAlert) => string,
  fits: (text: string) => boolean,
): string {
  const newestFirst = alerts.toReversed();
  const inFull = newestFirst.map((alert) => `${headline(alert)}\n${alert.body}`).join('\n\n');
  if (fits(inFull)) return inFull;

  const headlines = newestFirst.map(headline);
  const first = (count: number): string => {
    const left = headlines.length - count;
    return [...headlines.slice(0, count), ...(left > 0 ? [`${left} more in the inbox.`] : [])].join('\n');
  };
  return fits(first(headlines.length)) ? first(headlines.length) : longest(headlines.length, first, fits);
}

/** Never inside a word, where 64,250 could become 64. */
function cutAtWord(text: string, fits: (text: string) => boolean): string {
  if (fits(text)) return text;
  const words = text.split(/(?<=\S)(?=\s)/);
  return longest(words.length, (count) => `${words.slice(0, count).join('')} …`.trimStart(), fits);
}

/** The longest of `make(0)` to `make(tooMany - 1)` that fits. */
function longest(tooMany: number, make: (count: number) => string, fits: (text: string) => boolean): string {
  let [low, high] = [0, tooMany];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits(make(middle))) low = middle;
    else high = middle;
  }
  return make(low);
}

/** No control or direction characters but the line feed, and no `@name`, `<!channel>` or `<tag>`. */
export function inert(text: string): string {
  return text
    .toWellFormed()
    .replaceAll(/\r\n?|[\u2028\u2029]/g, '\n')
    .replaceAll(/(?![\u200c\u200d])\p{Cf}/gu, '')
    .replaceAll(/(?!\n)\p{Cc}/gu, ' ')
    .replaceAll(/[@<](?=\S)/g, `$&${BREAK}`);
}

/** For services that make links of addresses, bare domains, #tags, $tags, /commands and :emoji: by themselves. */
export function unlinked(text: string): string {
  return inert(text).replaceAll(
    /:(?=\/\/|[\w+-]+:(?!\d))|(?<=[\p{L}\p{N}])\.(?=\p{L}{2})|(?<![\p{L}\p{N}])[#$/](?=\p{L})/gu,
    `$&${BREAK}`,
  );
}

const oneLine = (text: string): string => text.replaceAll(/[\s\u0085]+/g, ' ').trim();
