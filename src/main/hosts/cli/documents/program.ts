import type { Command } from 'commander';
import { wholeNumber } from '../flags';
import { subcommandsOf, type Runs } from '../invocation';

export function declareDocuments(program: Command, runs: Runs): void {
  const documents = program
    .command('documents')
    .description("each symbol's filings, articles and your own files, which debates read and quote");
  const declare = subcommandsOf(documents, runs, () => import('./commands'));

  declare('add <files...>', 'add', 'add PDFs, web pages, transcripts or other texts')
    .requiredOption('--symbol <symbol>', 'the asset that they are about')
    .option('--date <date>', 'the day on which they became public, YYYY-MM-DD (default: now)');
  declare('fetch <symbol>', 'fetchLatest', "fetch the SEC's filings and the top articles, as a debate does");
  declare('list [symbol]', 'list', 'newest first');
  declare('remove <id>', 'remove', 'take a document out of the library; it is not fetched again');
  declare('search <symbol> <query...>', 'search', 'find the passages that answer a question, best first')
    .option('--limit <n>', 'how many, up to 100 (default: 10)', wholeNumber)
    .option('--as-of <date>', 'only what was public by the end of that day in UTC');
}
