import { HOUR_MS, MINUTE_MS } from '../../../shared/time';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: MINUTE_MS, h: HOUR_MS };
const WAIT_IN_WORDS = /(?:try again in|retry in|retryDelay\W+)\s*((?:[\d.]+(?:ms|[hms]))+)/i;
const ALLOWANCE_IN_WORDS = /(?:tokens per min|TPM)[^.]*?limit:? ([\d,]+)/i;

/** How long the server asks us to wait, from its headers or else its words. */
export function requestedWaitMs(headers: Headers | undefined, body: string, nowMs: number): number | null {
  const exact = positive(headers?.get('retry-after-ms'));
  if (exact !== null) return Math.ceil(exact);

  const header = headers?.get('retry-after')?.trim();
  if (header) {
    const waitMs = Number.isFinite(Number(header)) ? Number(header) * 1000 : Date.parse(header) - nowMs;
    if (!Number.isNaN(waitMs)) return Math.max(0, Math.ceil(waitMs));
  }
  const parts = [...(WAIT_IN_WORDS.exec(body)?.[1] ?? '').matchAll(/([\d.]+)(ms|[hms])/g)];
  const waitMs = parts.reduce((sum, [, count, unit]) => sum + Number(count) * (UNIT_MS[unit ?? ''] ?? 0), 0);
  return waitMs > 0 ? Math.ceil(waitMs) : null;
}

export function allowanceInHeaders(headers: Headers): number | null {
  return positive(headers.get('x-ratelimit-limit-tokens') ?? headers.get('x-ratelimit-limit-tokens-minute'));
}

export function allowanceInWords(body: string): number | null {
  return positive(ALLOWANCE_IN_WORDS.exec(body)?.[1]?.replaceAll(',', ''));
}

function positive(text: string | null | undefined): number | null {
  const value = Number(text);
  return Number.isFinite(value) && value > 0 ? value : null;
}
