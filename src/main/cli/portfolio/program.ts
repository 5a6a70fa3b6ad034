import { Argument, Option, type Command } from 'commander';
import { ENTRY_TYPES, RATIO_HINT } from '../../../shared/portfolio/row-fields';
import { subcommandsOf } from '../subcommands';
import { repeated, wholeNumber, withFileFlags } from '../flags';
import type { Runs } from '../invocation';

const kindOption = (about: string): Option =>
  new Option('--kind <kind>', about).choices(['taxable', 'sheltered']);

function withBrokerFileFlags(command: Command): Command {
  return withFileFlags(command)
    .option('--account <name>', 'the account of rows that name none')
    .addOption(kindOption("of the file's account"))
    .option('--separate', 'it is another account than the one that has the same trades')
    .option(
      '--map <field=heading>',
      'the column of a field, in place of any known layout; repeatable',
      repeated,
    )
    .option('--word <word=meaning>', 'what a word in the type column means; repeatable', repeated);
}

function withRowFlags(command: Command): Command {
  return command
    .option('--date <date>', 'YYYY-MM-DD (default: today)')
    .option('--account <name>', 'default: the only account there is')
    .addOption(new Option('--asset <asset>', 'default: share').choices(['share', 'crypto']))
    .option('--quantity <n>')
    .option('--amount <total>', 'all that was paid or received, with fees')
    .option('--fee <amount>', 'the part of the total that was fees')
    .option('--currency <code>', "default: the profile's")
    .option('--cost <total>', 'of a holding or a transfer-in')
    .option('--acquired <date>', 'the purchase date of a holding or a transfer-in')
    .option('--lot-date <date>', 'the purchase date of the lot that a sale named')
    .option('--fmv2018 <price>', "India: a share's highest price on 31 January 2018")
    .option('--ratio <ratio>', RATIO_HINT)
    .option('--to-symbol <symbol>', 'of an exchange')
    .option('--to-quantity <n>', 'of an exchange');
}

export function declarePortfolio(program: Command, runs: Runs): void {
  const portfolio = program.command('portfolio').description('your holdings, from broker files or by hand');
  const reads = subcommandsOf(portfolio, runs, () => import('./commands'));
  const edits = subcommandsOf(portfolio, runs, () => import('./edits'));
  const notes = subcommandsOf(portfolio, runs, () => import('./notes'));
  const tax = ['--tax <rules>', 'us, in, uk or flat:RATE (default: the profile in Settings)'] as const;

  withBrokerFileFlags(
    reads('import <files...>', 'importFiles', 'add broker files; if one is refused, none is stored'),
  ).option('--preview', 'say what would be read and skipped, and store nothing');
  reads('show', 'show', 'holdings, and what is to mend')
    .option(...tax)
    .option('--lots', 'list every lot');
  withBrokerFileFlags(reads('lots <file>', 'lots', "one file's lots and sales; stores nothing")).option(
    ...tax,
  );
  reads('imports', 'imports', 'past imports, newest first');
  reads('undo <import>', 'undo', 'take back an import');
  reads('rows [symbol]', 'rows', 'stored trades and holdings, newest first').option(
    '--page <n>',
    'from 1',
    wholeNumber,
  );

  withRowFlags(edits('add', 'add', 'enter a trade'))
    .addArgument(new Argument('<type>').choices(ENTRY_TYPES))
    .argument('<symbol>');
  withRowFlags(
    edits('edit <row>', 'edit', 'change a row; importing its file again leaves the change'),
  ).option('--symbol <symbol>');
  edits('remove <row>', 'remove', 'leave a row out');
  edits('restore <row>', 'restore', 'put a row back as its file had it');
  notes('price <symbol> <price>', 'price', 'set a price')
    .option('--date <date>', 'default: today')
    .option('--currency <code>', "default: the profile's");
  notes('rate <from> <to> <date> <rate>', 'rate', "set a day's exchange rate: 1 FROM is RATE of TO");
  notes('listing <symbol> <spelling>', 'listing', "set a symbol's spelling on Yahoo Finance");
  notes('account <name>', 'account', 'describe an account, or merge it into another')
    .addOption(kindOption('an IRA, a 401(k), an ISA or a SIPP is sheltered'))
    .addOption(new Option('--owner <owner>').choices(['self', 'spouse']))
    .addOption(new Option('--same-as <name>', 'another name of this account').conflicts(['kind', 'owner']));
  notes('answer <id> <answer>', 'answer', 'answer a question that "show" asks').option(...tax);
  notes('dismiss <id>', 'dismiss', 'let a position into the plan without mending it').option(...tax);
  notes('notes', 'notes', 'the prices, rates, answers and mappings that you have given');
  notes('forget <key...>', 'forget', 'forget one of those notes');
}
