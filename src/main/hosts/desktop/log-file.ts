import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../../../shared/errors';
import { isoTime, type Clock } from '../../../shared/time';

export const LOG_BYTES = 1_000_000;

export interface Log {
  file: string;
  /** `event` is Rostrum's own wording, never text from a user, a model or a service. Never throws. */
  write(event: string): void;
  /** The error's message goes to stderr alone: it may quote a key, a prompt or a row of a file. */
  failure(event: string, error: unknown): void;
}

/** `logs/rostrum.log` in the data folder. When it is full it replaces `rostrum.old.log`. */
export function logFile(home: string, clock: Clock): Log {
  const file = join(home, 'logs', 'rostrum.log');

  /** Synchronous, so that the last line before a crash is on disk. */
  function write(event: string): void {
    try {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      const bytes = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
      if (bytes >= LOG_BYTES) renameSync(file, join(dirname(file), 'rostrum.old.log'));
      appendFileSync(file, `${isoTime(clock.now())} ${event}\n`, { mode: 0o600 });
    } catch {
      // A full disk must not turn one fault into two.
    }
  }

  return {
    file,
    write,
    failure(event, error) {
      process.stderr.write(`${event}: ${messageOf(error)}\n`);
      write(`${event}: ${withoutMessage(error)}`);
    },
  };
}

/** The kind of error and where it was thrown. */
function withoutMessage(error: unknown): string {
  if (!(error instanceof Error)) return `a thrown ${typeof error}`;
  const { name, code, message, stack = '' } = error as NodeJS.ErrnoException;
  const frames = stack.replace(message, '').match(/^ {4}at .*:\d+:\d+\)?$/gm) ?? [];
  return [/^[A-Z_]+$/.test(code ?? '') ? `${name} ${code}` : name, ...frames].join('\n');
}
