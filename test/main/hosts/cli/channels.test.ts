import { expect, it } from 'vitest';
import { SECRET, startChannelServer } from '../../../support/channel-server';
import { commandLine } from '../../../support/cli';

it('tests a channel from the environment, and says why one fails without giving away its address', async () => {
  const server = await startChannelServer();
  const { run } = commandLine({ mirror: server.url, env: server.env.discord });
  expect(await run('channels', 'test', 'discord')).toMatchObject({
    code: 0,
    stdout: 'Discord took the test message.\n',
  });

  server.nextReplies.push({ status: 404, body: { message: 'Unknown Webhook', code: 10015 } });
  const failed = await run('channels', 'test', 'discord');
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining('The webhook is gone') });
  const { stdout } = await run('channels', 'list');
  expect(stdout).toMatch(/discord +Refused[^]*slack +Not set up +Set ROSTRUM_SLACK_WEBHOOK/);
  expect(stdout + failed.stderr).not.toContain(SECRET);
});

it('keeps the quiet hours when new ones are refused', async () => {
  const { run, json } = commandLine();
  await run('channels', 'quiet', '22:00-7:00', 'Asia/Seoul');
  expect(await run('channels', 'quiet', '22:00-07:00', 'Mars/Olympus')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('time zone'),
  });
  expect(await json('channels', 'quiet')).toEqual({
    quietHours: { from: '22:00', to: '07:00', zone: 'Asia/Seoul' },
  });
});
