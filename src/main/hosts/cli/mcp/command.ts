import { Console } from 'node:console';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { version } from '../../../../../package.json';
import { withCore } from '../answer';
import type { Invocation } from '../invocation';
import { Allowance } from './allowance';
import { AllowedFolders } from './allowed-folders';
import { INSTRUCTIONS } from './tool';
import { offerDebates } from './tools/debates';
import { offerDocuments } from './tools/documents';
import { offerFacts } from './tools/facts';
import { offerRecord } from './tools/record';
import { offerSeats } from './tools/seats';
import { offerSessions } from './tools/sessions';

/** Serves until stdin closes or it is interrupted. Either stops a running debate where it can be resumed. */
export function mcp(invocation: Invocation<{ allowFolder: string[] }>): Promise<number> {
  const { flags, terminal } = invocation;
  // A library's stray log line on stdout would break the protocol.
  globalThis.console = new Console(process.stderr);

  return withCore(invocation, async (core) => {
    const folders = await AllowedFolders.open(flags.allowFolder);
    const allowance = new Allowance(flags, core);
    const terms = [
      allowance.describe(),
      folders.describe(),
      ...(flags.offline ? ['Rostrum is offline: it has files, its cache and the sample.'] : []),
    ].join(' ');
    const server = new McpServer({ name: 'rostrum', version }, { instructions: `${INSTRUCTIONS} ${terms}` });
    for (const offer of [offerFacts, offerDocuments, offerDebates, offerSeats, offerSessions, offerRecord]) {
      offer({ server, core, folders, allowance });
    }

    const transport = new StdioServerTransport();
    const ended = new Promise<void>((resolve) => {
      process.stdin.once('end', resolve).once('error', resolve);
      terminal.onInterrupt(resolve);
      transport.onclose = resolve;
    });
    transport.onerror = ({ message }) =>
      terminal.progress(`A message was not read: ${message.slice(0, 200)}`);
    await server.connect(transport);
    terminal.progress(`Rostrum is serving MCP on stdio. ${terms}`);
    await ended;
    await server.close();
    return 0;
  });
}
