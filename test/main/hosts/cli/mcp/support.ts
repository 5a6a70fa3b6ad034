import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import { expect, onTestFinished } from 'vitest';
import { root } from '../../../../hosts/support/build';
import { commandLine } from '../../../../support/cli';

export const SAMPLE = { symbol: 'AAPL', sample: true, format: 'bull-bear' };

/** The official client on the built command, which runs offline in the folder that `cli` writes to. */
export async function connect({ cli = commandLine(), flags = [] as string[], env = {} } = {}) {
  const client = new Client({ name: 'test', version: '1' });
  const unreadable: Error[] = [];
  client.onerror = (error) => error instanceof SyntaxError && unreadable.push(error);
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [join(root, 'bin/rostrum.mjs'), 'mcp', '--offline', ...flags],
      cwd: dirname(cli.home),
      env: { ROSTRUM_HOME: cli.home, ...env },
      stderr: 'ignore',
    }),
  );
  onTestFinished(async () => {
    await client.close();
    expect(unreadable).toEqual([]);
  });
  // Once it has the list, the client checks each answer against its tool's schema.
  const { tools } = await client.listTools();
  const send = (name: string, input: object, options?: RequestOptions) =>
    client.callTool({ name, arguments: { ...input } }, undefined, options);
  return {
    cli,
    client,
    tools,
    async call(name: string, input = {}, options?: RequestOptions): Promise<any> {
      const { isError, content, structuredContent } = await send(name, input, options);
      if (isError) throw new Error(content[0].text);
      expect(JSON.parse(content[0].text)).toEqual(structuredContent);
      return structuredContent;
    },
    async refusal(name: string, input = {}): Promise<string> {
      const { isError, content } = await send(name, input);
      expect(isError).toBe(true);
      return content[0].text;
    },
  };
}
