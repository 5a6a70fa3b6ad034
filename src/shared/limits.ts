import { badInput } from './errors';

const MB = 2 ** 20;

export const MAX_ROWS = 2_000_000;
export const MAX_JSON_DEPTH = 32;
/** A stream wraps each token in some hundreds of bytes. */
export const MAX_MODEL_REPLY_BYTES = 64 * MB;
/** An exchange's list of markets runs to tens of megabytes. */
export const MAX_DATA_REPLY_BYTES = 128 * MB;
/** From the page to the engine. 50 MB of files are 67 MB in base64. */
export const MAX_MESSAGE_BYTES = 70 * MB;
/** A document's file may be as large as any other, which `file-size.ts` limits. */
export const MAX_DOCUMENT_PAGES = 1000;
/** About twelve times the text of a long annual report. */
export const MAX_DOCUMENT_CHARACTERS = 8_000_000;
export const MAX_ARTICLE_BYTES = 4 * MB;
export const MAX_HTML_DEPTH = 2000;

/** `the limit of 64 MB` */
export const limitOf = (bytes: number): string => `the limit of ${bytes / MB} MB`;

export function refuseManyRows(name: string, count: number): void {
  if (count <= MAX_ROWS) return;
  throw badInput(
    `${name} has more rows than the limit of ${MAX_ROWS.toLocaleString('en-US')}: export a shorter period.`,
  );
}

/** Reads the text without parsing it, since what walks the parsed value would overflow the stack. */
export function isTooDeep(json: string): boolean {
  let [depth, isQuoted] = [0, false];
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') isQuoted = !isQuoted;
    else if (isQuoted) at += character === '\\' ? 1 : 0;
    else if (character === '}' || character === ']') depth = Math.max(0, depth - 1);
    else if ((character === '{' || character === '[') && ++depth > MAX_JSON_DEPTH) return true;
  }
  return false;
}

export const TOO_DEEP = `is nested deeper than the limit of ${MAX_JSON_DEPTH} levels`;

export const MESSAGE_TOO_LARGE = `That is more than ${limitOf(MAX_MESSAGE_BYTES)} for one request, or about 50 MB of files: choose fewer files at a time.`;

/** The server would only hang up on such a message, so the page refuses it before sending. */
export function refuseLargeMessage(input: unknown): void {
  const json = JSON.stringify(input) ?? '';
  // Room for the envelope. A character takes up to three bytes, so a short text needs no encoding.
  const most = MAX_MESSAGE_BYTES - 1024;
  if (json.length * 3 <= most || new TextEncoder().encode(json).length <= most) return;
  throw badInput(MESSAGE_TOO_LARGE);
}
