import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { EncodingDetector } from 'chardetng-wasm/dist/chardetng_wasm.js';

/** The detector takes its hint as a top-level domain. Without a Western one it reads a lone `£` as the Polish `Ł`. */
const WESTERN_HINT = 'uk';

/**
 * Decodes a file or a reply as Firefox does a page with no label: by its byte-order mark, as UTF-8 if it is valid
 * UTF-8, or else in the likeliest code page. Other detectors misread UTF-8 prose or tables that are mostly digits.
 */
export function decodeText(bytes: Uint8Array): string {
  const detector = EncodingDetector.new();
  try {
    detector.feed(bytes);
    return legacyHookDecode(bytes, detector.guess(WESTERN_HINT, true));
  } finally {
    detector.free();
  }
}
