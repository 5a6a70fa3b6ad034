import { Option, type Command } from 'commander';
import { OUTCOMES, LIBRARY_FORMATS } from '../../../../shared/choices';
import { BIN_DAYS } from '../../../../shared/library/views';
import { wholeNumber } from '../flags';
import { subcommandsOf, type Runs } from '../invocation';

export function withFilters(command: Command): Command {
  return command
    .optionsGroup('Filters:')
    .option('--symbol <symbol>', 'BTC takes in all of its pairs')
    .addOption(new Option('--format <format>').choices(LIBRARY_FORMATS))
    .option('--verdict <verdict>', 'buy, hold, sell or none')
    .option('--model <name>', 'a model that had a seat, or "rules" for none')
    .addOption(new Option('--outcome <outcome>', 'how the call was scored').choices(OUTCOMES))
    .option('--tag <tag>')
    .option('--from <date>', 'the first as-of day, YYYY-MM-DD')
    .option('--to <date>', 'the last as-of day')
    .option('--backtests', 'take in the sessions of backtests')
    .option('--bin', 'deleted sessions instead')
    .option('--limit <n>', 'only the newest n', wholeNumber)
    .optionsGroup('Output:')
    .option('--csv', 'print the list as CSV')
    .option('--out <file>', 'write that CSV to a new file')
    .option('--private', 'put your tags, holdings and tax savings in that CSV too')
    .option('--force', 'replace the file if it exists');
}

export function declareLibrary(sessions: Command, runs: Runs): void {
  const edits = subcommandsOf(sessions, runs, () => import('./edits'));

  withFilters(sessions.command('search <text...>'))
    .description('find words in what was said, headlines, names, tags and notes; newest first')
    .action(runs(async () => (await import('./listing')).search));
  edits('tag <id> [tags...]', 'tag', "add tags, or show the session's").option(
    '--remove',
    'remove them instead',
  );
  edits('note <id> [text...]', 'note', 'add a line to the notes, or show them')
    .option('--did', 'to "what I did" instead')
    .option('--replace', 'in place of what is there; with "" it clears');
  edits('delete <ids...>', 'remove', `move sessions to the bin, which keeps them for ${BIN_DAYS} days`);
  edits('restore <ids...>', 'restore', 'take sessions out of the bin');
  edits('empty-bin', 'emptyBin', 'erase the deleted sessions for good');
}
