import { Command } from 'commander';
import { version } from '../../../../package.json';
import { declareBacktest } from './backtest/program';
import { declareBackup } from './backup/program';
import { declareDocuments } from './documents/program';
import { declareExport } from './export/program';
import {
  formatOption,
  repeated,
  rulesOption,
  wholeNumber,
  withDataFlags,
  withDebateFlags,
  withFileFlags,
  withModelFlags,
  withVoiceFlags,
  type Flags,
} from './flags';
import { declareFollowup } from './followup/program';
import { withHarvestFlags, withHarvestOutputFlags } from './harvest/flags';
import { subcommandsOf, type Handler, type CliContext } from './invocation';
import { declareLibrary, withFilters } from './library/program';
import { declareMcp } from './mcp/program';
import { declarePaper } from './paper/program';
import { declarePortfolio } from './portfolio/program';
import { declareRecord } from './record/program';
import { declareReview } from './review/program';
import { declareRoles } from './roles/program';
import { declareSpending } from './spending/program';
import { declareDelivery } from './watch/delivery/program';
import { declareWatch } from './watch/program';

/** Declares the commands. Each loads its code only when it runs, which keeps `--help` quick. */
export function createProgram(surroundings: CliContext, onExit: (exitCode: number) => void): Command {
  const runs =
    (load: () => Promise<Handler>) =>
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

  const serves = subcommandsOf(program, runs, () => import('./commands/serve'), 'open');
  const debates = subcommandsOf(program, runs, () => import('./debate/commands'));
  serves('open', 'open', 'open the desktop app, or the browser view where it cannot start').argument(
    '[command]',
    '',
    (word) => program.error(`error: unknown command '${word}'; see rostrum --help`),
  );
  serves('serve', 'serve', 'serve the app to a browser on this machine');
  withDebateFlags(debates('demo', 'demo', 'a debate on the bundled sample, with no network'));
  withDataFlags(debates('facts <symbol>', 'facts', 'the dossier: every fact that a debate would see'))
    .addOption(formatOption())
    .addOption(rulesOption());
  withDebateFlags(withDataFlags(debates('debate <symbol>', 'debate', 'debate a symbol to a verdict'))).option(
    '--tax <rules>',
    "for a sale's tax: us, in, uk or flat:RATE (default: from Settings)",
  );
  withHarvestFlags(program.command('harvest [file]'))
    .description('debate which losing positions to sell for tax, in a file or the stored portfolio')
    .action(runs(async () => (await import('./harvest/commands')).harvest));
  withVoiceFlags(program.command('doctor'))
    .description('try each data source and model, and say how to mend what fails')
    .action(runs(async () => (await import('./commands/doctor')).doctor));

  const sessions = program.command('sessions').description('past debates');
  const stored = subcommandsOf(sessions, runs, () => import('./commands/sessions'));
  withFilters(
    subcommandsOf(sessions, runs, () => import('./library/listing'))('list', 'list', 'newest first'),
  );
  withHarvestOutputFlags(stored('show <id>', 'show', 'print a debate again'));
  withModelFlags(
    stored(
      'resume <id>',
      'resume',
      'go on with a debate that stopped or failed; --model rules finishes it for free',
    ),
  );

  declareLibrary(sessions, runs);
  declareReview(sessions, runs);
  declareFollowup(sessions, runs);
  declareExport(sessions, runs);

  declareDocuments(program, runs);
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
  const declare = subcommandsOf(series, runs, () => import('./commands/series'));
  withFileFlags(
    declare(
      'import <files...>',
      'importFiles',
      'add the rows of these files; if one is refused, none is stored',
    ),
  ).option('--as <name>', "the series, where a file's name and header don't tell");
  declare('list', 'list', 'what has been imported');
  declare('remove <name>', 'remove', 'forget an imported series');
  return program;
}
