import { expect, it } from 'vitest';
import { commandLine } from '../../../support/cli';

const NOTE = 'a\u007f\u009b2J\u061c\u200e\u200f\u202e\u2066\u2028 삼성 b';

it('escapes control and direction characters in --json and in an exported session, and loses none', async () => {
  const cli = commandLine();
  const { id } = await cli.json('demo');
  const outputs = [
    await cli.run('sessions', 'note', id, '--did', NOTE, '--json'),
    await cli.run('sessions', 'export', id, '--private'),
  ];
  for (const { stdout } of outputs) {
    expect(stdout).not.toMatch(/[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/);
    expect(stdout).toContain('삼성');
    expect(JSON.stringify(JSON.parse(stdout))).toContain(NOTE);
  }
});
