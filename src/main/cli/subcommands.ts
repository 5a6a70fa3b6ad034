import type { Command } from 'commander';
import type { Invocation, Runs } from './invocation';

/** Declares subcommands of `parent` by the names of their code, which is loaded only when one of them runs. */
export function subcommandsOf<Name extends string>(
  parent: Command,
  runs: Runs,
  load: () => Promise<Record<Name, (invocation: Invocation) => Promise<number>>>,
  defaultName?: NoInfer<Name>,
): (usage: string, name: Name, about: string) => Command {
  return (usage, name, about) =>
    parent
      .command(usage, { isDefault: name === defaultName })
      .description(about)
      .action(runs(async () => (await load())[name]));
}
