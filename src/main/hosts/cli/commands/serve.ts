import { messageOf } from '../../../../shared/errors';
import { createApp } from '../../../app/create-app';
import { systemHost } from '../../../platform/system-host';
import { storageFailure } from '../../../store/failure';
import { launchDesktop } from '../../server/launch-desktop';
import { startServer } from '../../server/server';
import type { Invocation } from '../invocation';
import { describeFault } from '../watch/output';

/** Serves until it is interrupted. */
export async function serve({ flags, terminal, rendererFolder }: Invocation): Promise<number> {
  const app = createApp(systemHost('browser', flags.offline ?? false), {
    onDamage: (error) => terminal.progress(messageOf(storageFailure(error) ?? error)),
    onMonitorFault: (error) => terminal.progress(describeFault(error)),
  });
  try {
    const server = await startServer({ app, port: flags.port ?? 0, rendererFolder });
    const interrupted = new Promise<void>((resolve) => terminal.onInterrupt(resolve));
    if (flags.json) terminal.json({ url: server.url });
    else terminal.print(`Open ${server.url}`);
    terminal.progress('Press Ctrl-C to stop.');
    await interrupted;
    await server.close();
    return 0;
  } finally {
    await app.close();
  }
}

export async function open(invocation: Invocation): Promise<number> {
  const desktop = await launchDesktop({ offline: invocation.flags.offline ?? false, env: process.env });
  if (desktop.started) return desktop.exitCode;
  invocation.terminal.progress(`${desktop.why} Serving the same app to your browser instead.`);
  return serve(invocation);
}
