import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { EncodingDetector } from 'chardetng-wasm/dist/chardetng_wasm.js';

/**
 * The detector takes its hint as a top-level domain. Without a Western one it reads a lone `£` as the Polish `Ł`.
 * Iceland's stands for Windows-1252 as the others do, but does not take two short Cyrillic words for Western ones.
 */
const WESTERN_HINT = 'is';

/** The detector is slow once it has met a byte that is not ASCII, so it is given only two pieces from there on. */
const PIECE_BYTES = 128 * 1024;
const PIECES_OF_EVIDENCE = 2;

/**
 * Decodes a file or a reply as Firefox does a page with no label: by its byte-order mark, as UTF-8 if it is valid
 * UTF-8, or else in the likeliest code page. Other detectors misread UTF-8 prose or tables that are mostly digits.
 */
export function decodeText(bytes: Uint8Array): string {
  const detector = EncodingDetector.new();
  try {
    for (let at = 0, evidence = 0; at < bytes.length && evidence < PIECES_OF_EVIDENCE; at += PIECE_BYTES) {
      const hasMetNonAscii = detector.feed(bytes.subarray(at, at + PIECE_BYTES));
      if (hasMetNonAscii) evidence++;
    }
    return legacyHookDecode(bytes, detector.guess(WESTERN_HINT, true));
  } finally {
    detector.free();
  }
}
