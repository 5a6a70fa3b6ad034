import type { Core } from '../app/core';
import type { Invocation } from './invocation';
import { printWhole, type Output } from './render';
import { withCore } from './with-core';

/** What a command found. `--json` chooses which form is printed. */
export interface Answer {
  json: unknown;
  output: Output;
  /** 0 if it is left out. */
  exitCode?: number;
}

/** Returns the exit code. */
export function printAnswer({ json, output, exitCode = 0 }: Answer, { flags, terminal }: Invocation): number {
  if (flags.json) terminal.json(json);
  else printWhole(output, terminal);
  return exitCode;
}

/** A command that opens the data folder, works out one answer and prints it. */
export function answering<OwnFlags = unknown>(
  work: (core: Core, invocation: Invocation<OwnFlags>) => Promise<Answer> | Answer,
): (invocation: Invocation<OwnFlags>) => Promise<number> {
  return (invocation) =>
    withCore(invocation.flags, async (core) => printAnswer(await work(core, invocation), invocation));
}
