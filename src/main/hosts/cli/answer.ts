import { RostrumError, badInput } from '../../../shared/errors';
import { jumpAnswerSchema, readJumpFlag, type JumpAnswer } from '../../../shared/price-jumps';
import { createCore, type Core } from '../../app/core';
import { systemHost } from '../../platform/system-host';
import { saveJumpAnswer } from '../../sources/jump-answers';
import { damageReport } from '../../store/backup/damage';
import { storageFailure } from '../../store/failure';
import { isDamage } from '../../store/files';
import type { Handler, Invocation } from './invocation';
import { printWhole, type Output } from './render';

/** What a command found. `--json` chooses which form is printed. */
export interface Answer {
  json: unknown;
  output: Output;
  /** 0 if it is left out. */
  exitCode?: number;
}

/** A command that has printed as it went gives only its exit code. */
export type CommandResult = Answer | number;

/** Returns the exit code. */
export function printAnswer({ json, output, exitCode = 0 }: Answer, { flags, terminal }: Invocation): number {
  if (flags.json) terminal.json(json);
  else printWhole(output, terminal);
  return exitCode;
}

function jumpAnswerOf(value: string): JumpAnswer {
  const read = jumpAnswerSchema.safeParse(readJumpFlag(value));
  if (read.success) return read.data;
  throw badInput(
    `--jump ${value} is not valid; write it like NVDA@2024-06-10=10:1, with real, wrong or new shares to old as the answer.`,
  );
}

/** Opens the data folder for the length of `work`, and prints its answer. Resolves to the exit code. */
export async function withCore(
  invocation: Invocation,
  work: (core: Core) => Promise<CommandResult> | CommandResult,
): Promise<number> {
  const { offline = false, jump = [] } = invocation.flags;
  const host = systemHost('terminal', offline);
  const answers = jump.map(jumpAnswerOf);
  try {
    const core = createCore(host);
    try {
      for (const answer of answers) saveJumpAnswer(core.database, answer);
      const result = await work(core);
      return typeof result === 'number' ? result : printAnswer(result, invocation);
    } finally {
      await core.close();
    }
  } catch (error) {
    if (error instanceof RostrumError) throw error;
    throw isDamage(error) ? damageReport(host.home, error) : (storageFailure(error) ?? error);
  }
}

/** A command that has nothing to refuse before the data folder is opened. */
export function answering<OwnFlags = unknown>(
  work: (core: Core, invocation: Invocation<OwnFlags>) => Promise<CommandResult> | CommandResult,
): Handler {
  return (invocation) => withCore(invocation, (core) => work(core, invocation as Invocation<OwnFlags>));
}
