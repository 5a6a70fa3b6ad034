import { Option, type Command } from 'commander';
import { EXPORT_FORMATS } from '../../../../shared/choices';
import { subcommandsOf, type Runs } from '../invocation';

export function declareExport(sessions: Command, runs: Runs): void {
  const declare = subcommandsOf(sessions, runs, () => import('./commands'));
  declare(
    'export <id>',
    'exportSession',
    'print a session as JSON that imports again, as a report, or as a table',
  )
    .addOption(
      new Option('--to <format>', "default: by the file's ending, else json").choices(EXPORT_FORMATS),
    )
    .option('--out <file>', 'write it to a new file')
    .option('--force', 'replace the file if it exists')
    .option('--private', 'put your capital, holdings, income, notes, questions and prompts in it too');
  declare('import <file>', 'importSession', "read in an exported session, or a harvest debate's audit file");
}
