import { fileURLToPath } from 'node:url';
import { CommanderError } from 'commander';
import { RostrumError, messageOf } from '../../../shared/errors';
import { createProgram } from './program';
import { systemTerminal } from './terminal';

/** Runs one command. Resolves to the exit code: 0 for success, 2 for bad input, 1 for any other failure. */
export async function main(argv: string[]): Promise<number> {
  // Found here, because only an entry's own path is the same in every build.
  const rendererFolder = fileURLToPath(new URL(/* @vite-ignore */ '../renderer', import.meta.url));
  const terminal = systemTerminal();
  let exitCode = 0;
  try {
    await createProgram({ terminal, rendererFolder }, (code) => (exitCode = code)).parseAsync(argv, {
      from: 'user',
    });
    return exitCode;
  } catch (error) {
    // Commander has printed its own message.
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    const known = error instanceof RostrumError;
    terminal.progress(known ? error.message : `Rostrum met an unexpected error: ${messageOf(error)}`);
    return known && error.kind === 'bad-input' ? 2 : 1;
  }
}
