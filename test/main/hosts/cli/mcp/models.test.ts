import { expect, it } from 'vitest';
import { commandLine } from '../../../../support/cli';
import { httpError, type Script } from '../../../../support/model-server';
import { panelReply, roundOf, startPanel } from '../../../../support/scripted-panel';
import { testCore } from '../../../../support/test-core';
import { SAMPLE, connect } from './support';

const never = new Promise<Script>(() => {});

it('spends only on what the user chose, and only within the caps', async () => {
  const panel = await startPanel();
  const cli = commandLine();
  const { settings } = testCore({ home: cli.home });
  const price = {
    provider: 'custom' as const,
    model: 'stand-in',
    input: '1',
    output: '1',
    asOf: '2026-01-01',
  };
  const limit = (debateUsd: string) =>
    settings.update({ limits: { ...settings.get().limits, debateUsd, prices: [price] } });
  settings.update({ panel: panel.seated.panel });
  limit('0.5');

  const unasked = await connect({ cli });
  expect((await unasked.call('run_debate', SAMPLE)).models).toEqual([]);

  const { call, refusal } = await connect({ cli, flags: ['--saved-models'] });
  expect((await call('run_debate', { ...SAMPLE, agents: 'rules' })).models).toEqual([]);
  expect(await refusal('run_debate', { ...SAMPLE, budgetUsd: '0.51' })).toContain('cap of $0.5');
  for (const more of [{ baseUrl: panel.url }, { model: 'other' }, { tokenCap: 5e6 }, panel.seated]) {
    expect(await refusal('run_debate', { ...SAMPLE, ...more })).toMatch(/Unrecognized key/);
  }
  const capped = await refusal('run_debate', { ...SAMPLE, budgetUsd: '0.0001' });
  expect(capped).toMatch(/has no verdict.*cap of \$0.0001/);
  const [, id] = /^Session (\w+)/.exec(capped);
  expect(await refusal('resume_debate', { id })).toContain('cap of $0.0001');
  limit('0.00005');
  expect(await refusal('resume_debate', { id })).toContain('cap of $0.00005');
  expect(panel.requests).toEqual([]);
  expect(await call('resume_debate', { id, agents: 'rules' })).toMatchObject({ status: 'done' });

  limit('0.5');
  const { models, usage } = await call('run_debate', { ...SAMPLE, quick: true, budgetUsd: '0.1' });
  expect(models).toEqual(['stand-in']);
  expect(usage.calls).toBe(panel.requests.length);
  expect(usage.costUsd).toBeGreaterThan(0);
});

it('refuses a budget that it could not keep, for a model with no known price', async () => {
  const panel = await startPanel();
  const { refusal } = await connect({ flags: ['--model', 'large-cloud', '--base-url', panel.url] });
  expect(await refusal('run_debate', { ...SAMPLE, budgetUsd: '0.1' })).toContain('price is unknown');
  expect(panel.requests).toEqual([]);
});

it('resumes under a token cap that was raised after an earlier try', async () => {
  const [panel, cli] = [await startPanel(), commandLine()];
  const { settings } = testCore({ home: cli.home });
  const limit = (debateTokens: number) =>
    settings.update({ limits: { ...settings.get().limits, debateTokens } });
  limit(1000);
  const { call, refusal } = await connect({ cli, flags: panel.flags });
  const [, id] = /^Session (\w+) has no verdict/.exec(await refusal('run_debate', SAMPLE));
  expect(await refusal('resume_debate', { id })).toContain('1,000 tokens');
  limit(100_000);
  expect(await call('resume_debate', { id })).toMatchObject({ status: 'done', models: ['stand-in'] });
});

it("holds a model of unknown price to the day's tokens, and resumes once the user raises them", async () => {
  const [cli, panel] = [commandLine(), await startPanel()];
  await cli.run('spending', 'caps', '--day-tokens', '10000');
  const { call, refusal } = await connect({ cli, flags: panel.flags });
  const said = await refusal('run_debate', SAMPLE);
  expect(said).toContain('The cap of 10,000 tokens a day is reached');
  await cli.run('spending', 'caps', '--day-tokens', '100000');
  expect(await call('resume_debate', { id: /^Session (\w+)/.exec(said)[1] })).toMatchObject({
    status: 'done',
  });
});

it('keeps the key from the caller, even when the server repeats it', async () => {
  const key = 'sk-test-0123456789abcdefghij';
  const panel = await startPanel({ reply: () => httpError(400, `No use for ${key} here.`) });
  const { call, refusal } = await connect({ flags: panel.flags, env: { ROSTRUM_API_KEY: key } });
  const said = await refusal('run_debate', SAMPLE);
  const shown = await call('show_session', { id: /^Session (\w+)/.exec(said)[1], detail: 'full' });
  expect(panel.requests[0].headers.authorization).toContain(key);
  expect(shown).toMatchObject({ status: 'failed', verdict: null });
  expect(said + JSON.stringify(shown)).not.toContain(key);
});

it('stops a debate that is cancelled, and resumes it without asking again for what was said', async () => {
  let isHeld = true;
  const panel = await startPanel({
    reply: (body) => (isHeld && roundOf(body) === 2 ? never : panelReply(body)),
  });
  const { call } = await connect({ flags: panel.flags });
  const cancelling = new AbortController();
  const told: string[] = [];
  const onprogress = ({ message }) => told.push(message);
  const debate = call('run_debate', { ...SAMPLE, rounds: 2 }, { signal: cancelling.signal, onprogress });
  await expect
    .poll(() => told)
    .toEqual(expect.arrayContaining(['Round 1: Bull spoke.', 'Round 1: Bear spoke.']));
  cancelling.abort();
  await expect(debate).rejects.toThrow(/abort/i);
  await expect.poll(async () => (await call('list_sessions')).sessions[0].status).toBe('stopped');
  await expect.poll(() => panel.load.now).toBe(0);

  isHeld = false;
  const [{ id }] = (await call('list_sessions')).sessions;
  expect(await call('resume_debate', { id })).toMatchObject({ status: 'done', models: ['stand-in'] });
  expect(panel.prompts('bull', 1)).toHaveLength(1);
});

it('writes only protocol, and exits cleanly when stdin closes, leaving the debate to be resumed', async () => {
  const panel = await startPanel({ reply: () => never });
  const cli = commandLine();
  const { child, ended } = cli.start('mcp', ...panel.flags);
  const params = { name: 'run_debate', arguments: SAMPLE, _meta: { progressToken: 1 } };
  child.stdin.write(`not JSON\n${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
  await expect.poll(() => panel.requests.length).toBe(2);
  child.stdin.end();

  const { code, stdout } = await ended;
  expect(code).toBe(0);
  for (const line of stdout.trim().split('\n')) expect(JSON.parse(line)).toMatchObject({ jsonrpc: '2.0' });
  const [{ id, status }] = await cli.json('sessions', 'list');
  expect(status).toBe('stopped');
  expect(await cli.json('sessions', 'resume', id, '--model', 'rules')).toMatchObject({ status: 'done' });
});
