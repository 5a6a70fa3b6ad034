import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { delimiter, dirname } from 'node:path';
import { fail } from './find-node.mjs';

const FORWARDED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const LIFELINE_VARIABLE = 'ROSTRUM_LIFELINE';
const ORPHAN_GRACE_MS = 5000;

/**
 * Runs `node args` in this process's place: it gets our streams and signals, and we end as it ends.
 * With `lifeline`, a child that calls `exitWithLauncher` also ends when we are killed outright.
 */
export function handOver(node, args, { lifeline = false } = {}) {
  const env = { ...process.env };
  // Tools start `node` by name.
  if (node !== process.execPath) env.PATH = `${dirname(node)}${delimiter}${process.env.PATH ?? ''}`;
  if (lifeline) env[LIFELINE_VARIABLE] = '1';

  const stdio = ['inherit', 'inherit', 'inherit', ...(lifeline ? ['ipc'] : [])];
  const child = spawn(node, args, { env, stdio });
  const forward = (signal) => {
    // On Windows the console has told the child already, and `kill` would end it with no clean-up.
    if (process.platform !== 'win32') child.kill(signal);
  };
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);

  child.on('error', (error) => fail(`${node} could not be started: ${error.message}`));
  child.on('exit', (code, signal) => {
    if (!signal) process.exit(code);
    // A shell stops a loop only if its command died of the signal.
    process.exitCode = 128 + constants.signals[signal];
    process.off(signal, forward);
    if (FORWARDED_SIGNALS.includes(signal)) process.kill(process.pid, signal);
  });
}

/** The system closes the channel to the launcher however that dies, SIGKILL included. */
export function exitWithLauncher() {
  if (!process.env[LIFELINE_VARIABLE]) return;
  delete process.env[LIFELINE_VARIABLE];

  const stop = () => {
    setTimeout(() => process.exit(1), ORPHAN_GRACE_MS).unref();
    process.kill(process.pid, 'SIGTERM');
  };
  if (!process.connected) return stop();
  process.once('disconnect', stop);
  process.channel.unref();
}
