import type { Spending, SpendingRow, Usage } from '../../../shared/models';
import { isoDate } from '../../../shared/time';
import type { ModelsHost } from '../models';
import { chargeAbandoned } from './charges';
import { usdOf, type Tokens } from './prices';

interface Sums extends Tokens {
  calls: number;
  nanoUsd: number;
  unpriced: number;
}

const SUMS = `count(*) FILTER (WHERE state = 'answered') AS calls, total(prompt_tokens) AS promptTokens,
  total(completion_tokens) AS completionTokens, total(nano_usd) AS nanoUsd, count(*) - count(nano_usd) AS unpriced`;

export function usageOf(host: ModelsHost, sessionId: string): Usage {
  chargeAbandoned(host);
  const { nanoUsd, unpriced, ...counts } = host.database
    .prepare(
      `SELECT ${SUMS}, (SELECT count(*) FROM model_replies WHERE session_id = @sessionId AND reused) AS storedReplies
       FROM model_charges WHERE session_id = @sessionId AND state != 'reserved'`,
    )
    .get({ sessionId }) as Sums & { storedReplies: number };
  return { ...counts, costUsd: unpriced > 0 ? null : usdOf(nanoUsd).toNumber() };
}

export function spendingOf(host: ModelsHost): Spending {
  chargeAbandoned(host);
  // Priced and unpriced calls get rows of their own, so that the rows add up to the totals.
  const sums = host.database
    .prepare<[], Sums & Pick<SpendingRow, 'day' | 'provider' | 'model'>>(
      `SELECT day, provider, model, ${SUMS} FROM model_charges WHERE state != 'reserved'
       GROUP BY day, provider, model, nano_usd IS NULL ORDER BY day DESC, provider, model, unpriced`,
    )
    .all();
  const totalUsd = (period: string): string =>
    usdOf(sums.reduce((total, row) => total + (row.day.startsWith(period) ? row.nanoUsd : 0), 0)).toFixed();
  const unpricedTokens = (period: string): number =>
    sums
      .filter(({ day, unpriced }) => unpriced > 0 && day.startsWith(period))
      .reduce((total, row) => total + row.promptTokens + row.completionTokens, 0);
  const today = isoDate(host.clock.now());
  return {
    todayUsd: totalUsd(today),
    monthUsd: totalUsd(today.slice(0, 7)),
    todayTokens: unpricedTokens(today),
    monthTokens: unpricedTokens(today.slice(0, 7)),
    rows: sums.map(({ nanoUsd, unpriced, ...row }) => ({
      ...row,
      costUsd: unpriced > 0 ? null : usdOf(nanoUsd).toFixed(),
    })),
  };
}
