import { RostrumError, badInput } from '../../../shared/errors';
import { jumpAnswerSchema, readJumpFlag, type JumpAnswer } from '../../../shared/price-jumps';
import { createCore, type Core } from '../../app/core';
import type { Host } from '../../platform/host';
import { systemHost } from '../../platform/system-host';
import { saveJumpAnswer } from '../../sources/jump-answers';
import { damageReport } from '../../store/backup/damage';
import { storageFailure } from '../../store/failure';
import { isDamage } from '../../store/files';
import type { CommonFlags } from './flags';
import type { Handler, Invocation } from './invocation';
import { printWhole, type Output } from './render';

type Work = (core: Core) => Promise<number> | number;

function jumpAnswerOf(value: string): JumpAnswer {
  const read = jumpAnswerSchema.safeParse(readJumpFlag(value));
  if (read.success) return read.data;
  throw badInput(
    `--jump ${value} is not valid; write it like NVDA@2024-06-10=10:1, with real, wrong or new shares to old as the answer.`,
  );
}

async function run(host: Host, answers: JumpAnswer[], work: Work): Promise<number> {
  const core = createCore(host);
  try {
    for (const answer of answers) saveJumpAnswer(core.database, answer);
    return await work(core);
  } finally {
    await core.close();
  }
}

/** Opens the data folder for the length of one command. */
export async function withCore(flags: CommonFlags, work: Work): Promise<number> {
  const host = systemHost('terminal', flags.offline ?? false);
  try {
    return await run(host, (flags.jump ?? []).map(jumpAnswerOf), work);
  } catch (error) {
    if (error instanceof RostrumError) throw error;
    throw isDamage(error) ? damageReport(host.home, error) : (storageFailure(error) ?? error);
  }
}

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
): Handler {
  return (invocation: Invocation) =>
    withCore(invocation.flags, async (core) =>
      printAnswer(await work(core, invocation as Invocation<OwnFlags>), invocation),
    );
}
