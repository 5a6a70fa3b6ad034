import { describe, expect, it } from 'vitest';
import { inReport } from '../../../src/shared/message';
import { httpError } from '../../support/model-server';
import { START, VOTE, VOTE_JSON, inTurn, setUp } from './harness';

const PREAMBLE = `The quota is exceeded; see your plan and billing. ${'Read more about it on our pages. '.repeat(6)}`;

const freeTier = (limit: number) => ({
  status: 429,
  body: [
    {
      error: {
        code: 429,
        message: `${PREAMBLE}\n* Over the metric free_tier_requests, limit: ${limit}, model: big\nPlease retry in 12s.`,
        details: [{ violations: [{ quotaId: limit === 0 ? 'RequestsPerDay' : 'RequestsPerMinute' }] }],
      },
    },
  ],
});

const ADVICE = {
  retired: ['unknown-model', /has retired gpt-4o-mini \(.*\); pick a current one/],
  unknown: ['unknown-model', /does not offer gpt-4o-mini \(.*\); pick one/],
  plan: [
    'no-credit',
    /no quota at all .*waiting will not help \(.*\); choose a model that the plan includes/,
  ],
  credit: ['no-credit', /out of credit, or that its quota is used up \(.*\); add credit/],
  daily: ['daily-quota', /no quota left today .*\(.*\); try again tomorrow/],
  filter: ['refused', /content filter refused the prompt \(.*\); choose another provider/],
  key: ['bad-key', /did not accept the API key .*\(.*\); save one in Settings/],
  access: ['bad-key', /denied this API key access .*\(.*\); check the key's permissions/],
} as const;

describe('an error that no retry mends', () => {
  it.each<[keyof typeof ADVICE, number, string, object?]>([
    ['retired', 404, 'This model models/old is no longer available to new users'],
    ['retired', 404, 'It was shut down in June', { code: 'model_not_found' }],
    ['retired', 400, 'Use a newer one', { code: 'model_decommissioned' }],
    ['retired', 400, 'The model `old` has been deprecated'],
    ['retired', 410, 'old has reached its end of life'],
    ['unknown', 404, 'Requested entity was not found'],
    ['credit', 429, 'Your prepayment credits are depleted'],
    ['credit', 429, 'The team has used all available credits'],
    ['credit', 429, 'The project is over its monthly spending cap'],
    ['credit', 403, 'token quota is not enough', { type: 'new_api_error' }],
    ['credit', 403, 'Key limit exceeded (total limit)'],
    ['credit', 403, 'The balance behind this key is 0'],
    ['credit', 400, 'This key has cost 10.2 of its 10', { type: 'budget_exceeded' }],
    ['credit', 429, 'Budget has been exceeded for this team'],
    ['credit', 400, 'Monthly quota exceeded for this token'],
    ['daily', 500, 'Daily quota exhausted'],
    ['daily', 429, 'Over free-models-per-day. Add 10 credits to get more'],
    ['daily', 403, 'The daily quota of this key is spent'],
    ['filter', 400, 'The input was not accepted', { code: 'data_inspection_failed' }],
    ['filter', 400, 'Content Exists Risk'],
    ['filter', 400, 'The prompt was filtered', { code: 'content_filter', param: 'response_format' }],
    ['filter', 403, 'It requires moderation', { metadata: { flagged_input: 'a low credit balance' } }],
    ['filter', 500, 'Sensitive content was found'],
    ['key', 401, 'This key was revoked on Monday'],
    ['access', 403, 'The account is suspended'],
  ])('is %s for %i "%s", asked once and quoted', async (advice, status, reason, fields) => {
    const { ask, server } = await setUp({ reply: () => httpError(status, reason, fields) });
    const { fault, message, parts } = await ask().catch((error) => error);
    expect([fault, message]).toEqual([ADVICE[advice][0], expect.stringMatching(ADVICE[advice][1])]);
    expect(message).toContain(`(${reason})`);
    expect(inReport(parts).endsWith(`(${reason}).`)).toBe(true);
    expect(server.requests).toHaveLength(1);
  });

  it.each([{ detail: 'It is no longer served' }, { message: 'It is no longer served' }])(
    'is read from a body with no "error" in it: %o',
    async (body) => {
      const { ask } = await setUp({ provider: 'custom', reply: () => ({ status: 410, body }) });
      await expect(ask()).rejects.toThrow(/has retired .* \(It is no longer served\)/);
    },
  );

  it('is a content filter inside a stream too', async () => {
    const error = { code: 'data_inspection_failed', message: 'The output was not accepted' };
    const { ask, server } = await setUp({ reply: () => ({ text: '{"', breaks: { error } }) });
    await expect(ask()).rejects.toThrow(ADVICE.filter[1]);
    expect(server.requests).toHaveLength(1);
  });

  it.each([
    { breaks: { error: { code: 'rate_limit_exceeded', message: 'Please try again in 20m' } } },
    httpError(500, 'Too many requests upstream. Please try again in 20m'),
  ])('is a throttle, which stops a debate, though it has no 429 (case %#)', async (script) => {
    const { ask, server } = await setUp({ reply: () => script });
    await expect(ask()).rejects.toMatchObject({ fault: 'throttled' });
    expect(server.requests).toHaveLength(1);
  });

  it('does not send the user to wait for a quota of 0, though the server does', async () => {
    const { ask, waits } = await setUp({ provider: 'gemini', reply: () => freeTier(0) });
    const { fault, message } = await ask().catch((error) => error);
    expect([fault, message, waits()]).toEqual(['no-credit', expect.stringMatching(ADVICE.plan[1]), []]);
    expect(message).toContain('limit: 0');
  });
});

it.each([
  freeTier(10),
  httpError(429, 'Over the limit: 0.5 requests a second. See your billing page.'),
  httpError(429, 'Quota exceeded for requests a minute.'),
  httpError(400, '`temperature` is deprecated for this model.'),
])('goes on after an error that only sounds final (case %#)', async (script) => {
  const { ask } = await setUp({ reply: inTurn(script, VOTE_JSON) });
  expect(await ask()).toEqual(VOTE);
});

it.each([
  httpError(503, 'Demand is high'),
  httpError(529, 'Demand is high', {}, { 'retry-after': '1' }),
  { breaks: { error: { type: 'overloaded_error', message: 'Demand is high' } } },
])('waits about three minutes for an overloaded server, then says so (case %#)', async (script) => {
  const { ask, clock, server } = await setUp({ reply: () => script });
  await expect(ask()).rejects.toThrow(/OpenAI is overloaded \(Demand is high\); try again in/);
  expect([server.requests.length, clock.now() - START]).toEqual([7, 172_000]);
});

it.each([
  'sk-proj-Qx7Lm2Vb9Tz4Kd81',
  'sk-proj-********Kd81',
  '****Kd81',
  'sk-...Kd81',
  'sk-pr…Kd81',
  'sk-proj-Qx7L',
  'Kd81',
])('quotes a refusal without the key, written as %s', async (shown) => {
  const { ask } = await setUp({
    env: { OPENAI_API_KEY: 'sk-proj-Qx7Lm2Vb9Tz4Kd81' },
    reply: () => httpError(401, `The key ${shown} has expired.`),
  });
  await expect(ask()).rejects.toThrow('(The key [key] has expired)');
});
