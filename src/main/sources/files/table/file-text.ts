import { isUtf8 } from 'node:buffer';
import { badInput } from '../../../../shared/errors';
import { refuseOversize } from '../../../../shared/file-size';
import { decodeText } from '../../../platform/decode-text';
import { AS_UTF8, quoteCell } from './cells';

const SAVE_AS_CSV = 'open it in a spreadsheet program and save it as CSV';
const UNPACK = 'unpack it and use the CSV file inside';
const EXPORT_AS_CSV = 'export the data as CSV instead';

/** Matched against the first bytes, read as Latin-1. */
const SIGNATURES: [start: RegExp, kind: string, cure: string][] = [
  [/^PK\W\W.*(\[Content_Types\]|_rels\/|xl\/|docProps\/|opendocument)/s, 'a workbook', SAVE_AS_CSV],
  [/^\xd0\xcf.\xe0/, 'an Excel workbook', SAVE_AS_CSV],
  [/^(PK\p{Cc}{2}|\p{Cc}\x8b|7z\xbc\xaf|Rar!)/u, 'a compressed archive', UNPACK],
  [/^%PDF-/, 'a PDF document', EXPORT_AS_CSV],
  [/^(\x89PNG|\xff\xd8\xff|GIF8)/, 'a picture', EXPORT_AS_CSV],
];

/** In the wrong code page `(€)` is `(А)` or `(â‚¬)`, and `zł` is `z³`. Such amounts would be read without their currency. */
const LOST_CURRENCY_SIGN =
  /\b[a-z]{1,30} ?[([](?:(?!\p{ASCII})\p{LC}|â\P{ASCII}{1,2})[)\]]|(?<!\p{L}|\d\p{Zs}?)z³(?!\p{L})/iu;
const HEADINGS_WITHIN_CHARS = 64 * 1024;

/** Throws `badInput` for a file that is too large, of a known binary kind, or whose currency signs can't be read. */
export function textOfFile(name: string, bytes: Uint8Array): string {
  refuseOversize(name, bytes.length);
  const start = String.fromCharCode(...bytes.subarray(0, 200));
  for (const [signature, kind, cure] of SIGNATURES) {
    if (signature.test(start)) throw badInput(`${name} is ${kind}, not a CSV file: ${cure}.`);
  }
  const text = decodeText(bytes);
  const [heading] = LOST_CURRENCY_SIGN.exec(text.slice(0, HEADINGS_WITHIN_CHARS)) ?? [];
  if (heading && !isUtf8(bytes)) {
    throw badInput(
      `${name} has a sign in ${quoteCell(heading)} whose text encoding was not recognised: save it ${AS_UTF8}.`,
    );
  }
  return text;
}

/** Judges by how the text starts, so that damage further down costs only the damaged rows. */
export function refuseOtherText(name: string, text: string): void {
  const start = text.trimStart().slice(0, 500);
  if (start === '') throw badInput(`${name} is empty: export or download it again.`);
  if (/^<(!doctype|!--|\?xml|html|head|body|meta|table|div|script)/i.test(start)) {
    throw badInput(`${name} is a web page (HTML or XML), not a CSV file: download the data again as CSV.`);
  }
  if (/^(\{\s*["}]|\[\s*[[{"\]])/.test(start)) {
    throw badInput(`${name} is JSON, not a CSV file: ${EXPORT_AS_CSV}.`);
  }
  if (/^[^\r\n]*(?![\s\x7f-\x9f])\p{Cc}/u.test(start)) {
    // UTF-16 with no byte-order mark ends here too.
    throw badInput(
      `${name} is a binary file, or its text encoding was not recognised: save the data ${AS_UTF8}.`,
    );
  }
}
