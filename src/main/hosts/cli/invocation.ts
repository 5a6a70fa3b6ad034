import type { Command } from 'commander';
import type { Flags } from './flags';
import type { Terminal } from './terminal';

export interface CliContext {
  terminal: Terminal;
  rendererFolder: string;
}

export interface Invocation<OwnFlags = unknown> extends CliContext {
  flags: Flags & Partial<OwnFlags>;
  /** The symbol or the session's id. */
  argument: string;
  /** All of the arguments, for a command that takes several files. */
  operands: string[];
}

/** Resolves to the exit code. */
export type Handler = (invocation: Invocation) => Promise<number>;

/** Makes a command's action from the loader of its handler. */
export type Runs = (load: () => Promise<Handler>) => () => Promise<void>;

/** Declares subcommands of `parent` by the names of their code, which is loaded only when one of them runs. */
export function subcommandsOf<Name extends string>(
  parent: Command,
  runs: Runs,
  load: () => Promise<Record<Name, Handler>>,
  defaultName?: NoInfer<Name>,
): (usage: string, name: Name, about: string) => Command {
  return (usage, name, about) =>
    parent
      .command(usage, { isDefault: name === defaultName })
      .description(about)
      .action(runs(async () => (await load())[name]));
}
