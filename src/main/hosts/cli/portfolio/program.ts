import { Argument, Option, type Command } from 'commander';
import {
  CHOICES_OF,
  ENTRY_TYPES,
  FIELDS_OF,
  RATIO_HINT,
  ROW_FIELDS,
  type RowField,
} from '../../../../shared/portfolio/row-fields';
import { repeated, wholeNumber, withFileFlags } from '../flags';
import { withOrderChoiceFlags } from '../harvest/flags';
import { subcommandsOf, type Runs } from '../invocation';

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

/** Where a field's label in the form does not say enough. */
const FIELD_HELP: Partial<Record<RowField, string>> = {
  date: 'YYYY-MM-DD (default: today)',
  account: 'default: the only account there is',
  asset: 'default: share',
  amount: 'all that was paid or received, with fees',
  fee: 'the part of the total that was fees',
  currency: "default: the profile's",
  cost: 'of a holding, a transfer-in or a spin-off',
  acquired: 'the purchase date of a holding or a transfer-in',
  lotDate: 'the purchase date of the lot that a sale named',
  fmv2018: "India: a share's highest price on 31 January 2018",
  ratio: RATIO_HINT,
};

function withRowFlags(command: Command): Command {
  for (const field of Object.keys(ROW_FIELDS) as RowField[]) {
    if (field === 'symbol') continue;
    const types = ENTRY_TYPES.filter((type) => FIELDS_OF[type].includes(field));
    const flag = field.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    const about = FIELD_HELP[field] ?? `${ROW_FIELDS[field].toLowerCase()} (${types.join(', ')})`;
    const option = new Option(`--${flag} <value>`, about);
    const words = CHOICES_OF[field]?.map(([word]) => word).filter(Boolean);
    command.addOption(words ? option.choices(words) : option);
  }
  return command.addOption(kindOption('of the account (default for a new one: what its name says)'));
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
  reads('show', 'show', 'holdings, realised gains, what not to buy, and what is to mend')
    .option(...tax)
    .option('--lots', 'list every lot');
  withBrokerFileFlags(reads('lots <file>', 'lots', "one file's lots and sales; stores nothing")).option(
    ...tax,
  );
  reads('realised', 'realised', "a tax year's gains, sale by sale")
    .option(...tax)
    .option('--year <year>', 'such as 2026 or 2026-27 (default: the newest with a sale)')
    .option('--csv <file>', "write them in the columns of Form 8949, or the UK's or India's form");
  reads('imports', 'imports', 'past imports, newest first');
  reads('undo <import>', 'undo', 'take back an import');
  reads('rows [symbol]', 'rows', 'stored trades and holdings, newest first').option(
    '--page <n>',
    'from 1',
    wholeNumber,
  );

  withRowFlags(edits('add', 'add', 'enter a trade'))
    .option(...tax)
    .addArgument(new Argument('<type>').choices(ENTRY_TYPES))
    .argument('<symbol>');
  withRowFlags(edits('edit <row>', 'edit', 'change a row; importing its file again leaves the change'))
    .option('--symbol <symbol>')
    .option(...tax);
  const plans = subcommandsOf(portfolio, runs, () => import('../harvest/record'));
  withOrderChoiceFlags(plans('record <session>', 'record', "enter a harvest plan's sales, all or none"))
    .option(
      '--price <order=price>',
      "the price that you got, for a symbol or an order's number; repeatable",
      repeated,
    )
    .option('--quantity <order=n>', 'the quantity that you sold, or 0; repeatable', repeated)
    .option('--fee <order=amount>', 'the fee that you paid; repeatable', repeated)
    .option('--date <[order=]date>', "the day of the sales (default: the plan's); repeatable", repeated);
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
  notes('separate <row>', 'separate', 'count a matched row beside the trade that it was matched with');
  notes('dismiss <id>', 'dismiss', 'let a position into the plan without mending it').option(...tax);
  notes('notes', 'notes', 'the prices, rates, answers and mappings that you have given');
  notes('forget <key...>', 'forget', 'forget one of those notes');
}
