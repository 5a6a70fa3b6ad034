import { Command } from 'commander';
import { version } from '../../../package.json';
import type * as Debating from './commands/debate';
import type * as Serving from './commands/serve';
import type * as Reviewing from './commands/sessions';
import {
  formatOption,
  repeated,
  wholeNumber,
  withDataFlags,
  withDebateFlags,
  withFileFlags,
  withModelFlags,
  withVoiceFlags,
  type Flags,
} from './flags';
import { withHarvestFlags, withHarvestOutputFlags } from './harvest/flags';
import type { Surroundings, Invocation } from './invocation';
import { declareBacktest } from './backtest/program';
import { declareBackup } from './backup/program';
import { declareDelivery } from './delivery/program';
import { declareExport } from './export/program';
import { declareFollowup } from './followup/program';
import { declareLibrary } from './library/program';
import { declareMcp } from './mcp/program';
import { declarePaper } from './paper/program';
import { declareRecord } from './record/program';
import { declareReview } from './review/program';
import { declareRoles } from './roles/program';
import { declareSpending } from './spending/program';
import { declareWatch } from './watch/program';
import { declarePortfolio } from './portfolio/program';

/** Declares the commands. Each loads its code only when it runs, which keeps `--help` quick. */
export function createProgram(surroundings: Surroundings, onExit: (exitCode: number) => void): Command {
  const runs =
    (load: () => Promise<(invocation: Invocation) => Promise<number>>) =>
    async (...parsed: unknown[]): Promise<void> => {
      const command = parsed.at(-1) as Command;
      const run = await load();
      onExit(
        await run({
          ...surroundings,
          flags: command.optsWithGlobals<Flags>(),
          argument: command.args[0] ?? '',
          operands: command.args,
        }),
      );
    };
  const serving = (): Promise<typeof Serving> => import('./commands/serve');
  const debating = (): Promise<typeof Debating> => import('./commands/debate');
  const reviewing = (): Promise<typeof Reviewing> => import('./commands/sessions');

  const program = new Command('rostrum')
    .description('A debate room for traders. With no command, opens the app.')
    .version(version)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .option('--offline', 'make no request, except to a model that you name')
    .option('--json', 'print one JSON document; progress goes to stderr')
    .option(
      '--jump <symbol@day=answer>',
      'say what a jump in prices was: real, wrong, or a split such as 10:1; it is remembered',
      repeated,
    )
    .option('--port <n>', 'the port of the browser view (default: any free one)', wholeNumber);

  program
    .command('open', { isDefault: true })
    .description('open the desktop app, or the browser view where it cannot start')
    .argument('[command]', '', (word) =>
      program.error(`error: unknown command '${word}'; see rostrum --help`),
    )
    .action(runs(async () => (await serving()).open));
  program
    .command('serve')
    .description('serve the app to a browser on this machine')
    .action(runs(async () => (await serving()).serve));
  withDebateFlags(program.command('demo'))
    .description('a debate on the bundled sample, with no network')
    .action(runs(async () => (await debating()).demo));
  withDataFlags(program.command('facts <symbol>'))
    .addOption(formatOption())
    .description('the dossier: every fact that a debate would see')
    .action(runs(async () => (await import('./commands/facts')).facts));
  withDebateFlags(withDataFlags(program.command('debate <symbol>')))
    .description('debate a symbol to a verdict')
    .action(runs(async () => (await debating()).debate));
  withHarvestFlags(program.command('harvest [file]'))
    .description('debate which losing positions to sell for tax, in a file or the stored portfolio')
    .action(runs(async () => (await import('./commands/harvest')).harvest));
  withVoiceFlags(program.command('doctor'))
    .description('try each data source and model, and say how to mend what fails')
    .action(runs(async () => (await import('./commands/doctor')).doctor));

  const sessions = program.command('sessions').description('past debates');
  sessions
    .command('list')
    .description('newest first')
    .action(runs(async () => (await reviewing()).list));
  withHarvestOutputFlags(sessions.command('show <id>'))
    .description('print a debate again')
    .action(runs(async () => (await reviewing()).show));
  withModelFlags(sessions.command('resume <id>'))
    .description('go on with a debate that stopped or failed; --model rules finishes it for free')
    .action(runs(async () => (await reviewing()).resume));

  declareLibrary(sessions, runs);
  declareReview(sessions, runs);
  declareFollowup(sessions, runs);
  declareExport(sessions, runs);

  declarePortfolio(program, runs);
  declareWatch(program, runs);
  declareDelivery(program, runs);
  declareRecord(program, runs);
  declareBacktest(program, runs);
  declarePaper(program, runs);
  declareRoles(program, runs);
  declareSpending(program, runs);
  declareBackup(program, runs);
  declareMcp(program, runs);

  const series = program
    .command('series')
    .description('macro and Fear & Greed series from files, for offline work');
  withFileFlags(series.command('import <files...>'))
    .description('add the rows of these files; if one is refused, none is stored')
    .option('--as <name>', "the series, where a file's name and header don't tell")
    .action(runs(async () => (await import('./commands/series')).importFiles));
  series
    .command('list')
    .description('what has been imported')
    .action(runs(async () => (await import('./commands/series')).list));
  series
    .command('remove <name>')
    .description('forget an imported series')
    .action(runs(async () => (await import('./commands/series')).remove));
  return program;
}
