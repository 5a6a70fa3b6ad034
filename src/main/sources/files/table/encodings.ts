import { isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';

const WESTERN = 'windows-1252';
/** What Excel saves as "CSV" on Windows, by the language of the system. */
const CODE_PAGES = [WESTERN, 'euc-kr', 'shift_jis', 'gb18030', 'big5', 'windows-1251', 'windows-1250'];
const SAMPLE_LINES = 200;

function utf16Of(bytes: Uint8Array): string | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a mark, digits and separators give it away: every other byte is zero.
  const start = bytes.subarray(0, 400);
  const zerosAt = (parity: number): number => start.filter((byte, at) => !byte && at % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.abs(even - odd) <= start.length / 4) return null;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function nonAsciiLines(bytes: Uint8Array): string[] {
  const lines = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
    .toString('latin1')
    .split(/[\r\n]/);
  return lines.filter((line) => /[\x80-\xff]/.test(line)).slice(0, SAMPLE_LINES);
}

/** The encodings that the bytes may be in, likeliest first. A few words are too little for statistics to be sure. */
export function likelyEncodings(bytes: Uint8Array): string[] {
  const utf16 = utf16Of(bytes);
  if (utf16) return [utf16];
  if (isUtf8(bytes) || (bytes[0] === 0xef && bytes[1] === 0xbb)) return ['utf-8'];

  const lines = nonAsciiLines(bytes);
  const isDamagedUtf8 = lines.some((line) => isUtf8(Buffer.from(line, 'latin1')));
  const sample = lines.join('\n');
  // Accents and currency signs stand alone among ASCII letters; other scripts come in runs.
  const detected = /[\x80-\xff]{3}/.test(sample)
    ? analyse(Buffer.from(sample, 'latin1')).map((match) => match.name.toLowerCase())
    : [];
  const known = detected.filter((encoding) => CODE_PAGES.includes(encoding));
  return [...new Set([...(isDamagedUtf8 ? ['utf-8'] : []), ...known, ...CODE_PAGES])];
}

/** Drops the byte-order mark. Invalid bytes become U+FFFD, which spoils only their own cell. */
export function decode(bytes: Uint8Array, encoding: string): string {
  return new TextDecoder(encoding).decode(bytes);
}
