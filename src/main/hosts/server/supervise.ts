import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import type { Host } from '../../platform/host';

/** What the desktop app sends to its launcher once the user has something to see. */
export const STARTED_MESSAGE = 'rostrum:started';

const FORWARDED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface ProcessExit {
  exitCode: number;
  /** It sent `STARTED_MESSAGE`. */
  started: boolean;
  /** We were told to stop, and passed that on. */
  interrupted: boolean;
  /** What it wrote to stderr before it started, held back so that a failure can be put in one sentence. */
  earlyStderr: string;
}

/** Runs a program to its end, forwarding our signals. Never rejects. */
export async function supervise(
  program: string,
  args: string[],
  options: { env: Host['env']; timeout?: number },
): Promise<ProcessExit> {
  const exit: ProcessExit = { exitCode: 1, started: false, interrupted: false, earlyStderr: '' };
  let forward: (signal: NodeJS.Signals) => void = () => {};
  try {
    const child = spawn(program, args, { ...options, stdio: ['ignore', process.stderr, 'pipe', 'ipc'] });
    forward = (signal) => {
      exit.interrupted = true;
      child.kill(signal);
    };
    for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);

    child.on('message', (message) => (exit.started ||= message === STARTED_MESSAGE));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      if (exit.started) process.stderr.write(text);
      else exit.earlyStderr += text;
    });
    exit.exitCode = await new Promise((resolve, reject) => {
      child.on('error', reject);
      // A browser that the app opened inherits its stderr and may hold it open for days.
      child.on('exit', () => exit.started && child.stderr?.destroy());
      child.on('close', (code, signal) => resolve(signal ? 128 + constants.signals[signal] : (code ?? 1)));
    });
  } catch (error) {
    exit.earlyStderr = String(error);
  }
  for (const signal of FORWARDED_SIGNALS) process.off(signal, forward);
  return exit;
}
