import { describe, expect, it } from 'vitest';
import { FACT_GROUPS, roleSchema } from '../../../../src/shared/roles/role';
import { commandLine } from '../../../support/cli';
import { startPanel } from '../../../support/scripted-panel';
import { testCore } from '../../../support/test-core';

describe('a model of unknown price, in a terminal', () => {
  it('is refused a budget by every command, before any call, until it is priced', async () => {
    const [cli, model] = [commandLine(), await startPanel()];
    const { id } = await cli.json('demo');
    const budgeted = [...model.flags, '--budget', '1'];
    for (const command of [
      ['demo'],
      ['backtest', cli.prices()],
      ['sessions', 'ask', id, 'Why?'],
      ['watch', 'run', '--once'],
      ['mcp'],
    ]) {
      expect({ command, ...(await cli.run(...command, ...budgeted)) }).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("can't be kept with stand-in"),
      });
    }
    expect(model.requests).toEqual([]);

    await cli.run('spending', 'price', 'stand-in', '--provider', 'custom', '--input', '1', '--output', '2');
    const { status, usage } = await cli.json('demo', '--quick', ...budgeted);
    expect(status).toBe('done');
    expect(usage.costUsd).toBeCloseTo((usage.promptTokens + 2 * usage.completionTokens) / 1e6, 9);
  });

  it("is held to the day's tokens across processes, is told so first, and resumes", async () => {
    const [cli, model] = [commandLine(), await startPanel()];
    await cli.run('spending', 'caps', '--day-tokens', '16000');
    expect((await cli.run('demo', '--estimate', ...model.flags)).stdout).toMatch(
      /The cap of 16,000 tokens a day would stop it after about \d calls/,
    );
    const debates = await Promise.all([1, 2].map(() => cli.json('demo', '--fresh', ...model.flags)));
    for (const debate of debates) {
      expect(debate).toMatchObject({ verdict: null, failure: { fault: 'over-budget' } });
    }
    const { todayTokens, caps, prices } = await cli.json('spending', 'caps', '--day-tokens', '90000');
    expect(todayTokens).toBeGreaterThan(5000);
    expect(todayTokens).toBeLessThanOrEqual(16_000);
    expect(caps).toMatchObject({ dayTokens: 90_000, monthTokens: 10_000_000, dayUsd: '5' });
    expect(prices).toEqual([{ provider: 'custom', model: 'stand-in', price: null }]);
    expect(await cli.json('sessions', 'resume', debates[0].id)).toMatchObject({ status: 'done' });
  });
});

describe('spending', () => {
  it('changes only what is given, and nothing if a value is wrong', async () => {
    const cli = commandLine();
    const { settings } = testCore({ home: cli.home });
    await cli.run('spending', 'caps', '--day-usd', 'none', '--month-usd', '20');
    const before = settings.get().limits;
    expect(before).toMatchObject({ debateUsd: '1', dayUsd: null, monthUsd: '20' });
    for (const [args, said] of [
      [['caps', '--day-usd', '3', '--month-tokens', '5'], '--month-tokens'],
      [['price', 'mine', '--input', '1'], 'both --input and --output'],
      [['price', 'mine', '--input', '1', '--output', '1,5'], '--output'],
      [['price', 'mine', '--remove'], 'no price for mine'],
    ] as const) {
      expect(await cli.run('spending', ...args)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(said),
      });
    }
    expect(settings.get().limits).toEqual(before);
  });

  it("gives a role's own model a price row and a line in Doctor", async () => {
    const [cli, model] = [commandLine(), await startPanel()];
    const { settings } = testCore({ home: cli.home });
    const roles = [
      roleSchema.parse({
        name: 'Skeptic',
        goal: 'Doubt every rally that comes.',
        sees: [FACT_GROUPS[0]],
        model: 'own-model',
      }),
    ];
    settings.update({ panel: model.seated.panel, agents: { ...settings.get().agents, roles } });

    const { checks } = await cli.json('doctor', '--saved-models');
    expect(checks.find(({ name }) => name === 'own-model')).toMatchObject({
      purpose: 'Model of Skeptic',
      status: 'works',
      detail: expect.stringContaining('the token caps hold it'),
    });
    const { prices } = await cli.json('spending', 'price', 'own-model', '--input', '3', '--output', '4');
    expect(prices).toMatchObject([
      { provider: 'custom', model: 'stand-in', price: null },
      { provider: 'custom', model: 'own-model', price: { input: '3', output: '4', source: 'yours' } },
    ]);
  });
});
