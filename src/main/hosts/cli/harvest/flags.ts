import { Option, type Command } from 'commander';
import { FILING_STATUSES } from '../../../../shared/choices';
import { turnsOption, wholeNumber, withFileFlags, withModelFlags } from '../flags';

export function withOrderChoiceFlags(command: Command): Command {
  return command
    .option('--weights <seat=n,...>', 'take the orders under your own weights, such as risk=2,growth=0')
    .addOption(
      new Option(
        '--what-if <n>',
        'take the orders of a what-if: 1 ignores growth, 2 puts risk first, 3 harvests everything',
      )
        .choices(['1', '2', '3'])
        .conflicts('weights'),
    );
}

export function withHarvestOutputFlags(command: Command): Command {
  return withOrderChoiceFlags(command.optionsGroup("A harvest debate's results:"))
    .option('--audit <folder>', 'write the audit file there')
    .option('--orders <file>', 'write the order list as CSV');
}

export function withHarvestFlags(command: Command): Command {
  command
    .optionsGroup('Tax (a figure that is left out comes from your saved profile for those rules):')
    .option('--tax <rules>', 'us, in, uk or flat:RATE (default: from Settings)')
    .option('--income <amount>', 'taxable income, after deductions and before capital gains')
    .addOption(new Option('--filing-status <status>', 'US').choices(FILING_STATUSES))
    .option('--magi <amount>', 'US: modified adjusted gross income, before capital gains')
    .option('--gains <amount>', 'UK and flat: net gains made elsewhere this tax year')
    .option('--short-gains <amount>', 'US and India: the same, short-term')
    .option('--long-gains <amount>', 'US and India: the same, long-term')
    .option('--carried <amount>', 'UK: losses carried into this tax year')
    .option('--carried-short <amount>', 'US and India: the same, short-term')
    .option('--carried-long <amount>', 'US and India: the same, long-term')
    .optionsGroup('Panel:')
    .option('--only <symbol>', 'a holding review: the panel on this one position')
    .option('--rounds <n>', 'the most rounds (default: 5; 1 is a plain vote)', wholeNumber)
    .addOption(turnsOption('sequential has each seat hear those before it'))
    .option('--with <seats>', 'optional seats: compliance, dividend, esg, debt, devil')
    .option(
      '--devil',
      "once the panel has decided, a devil's advocate argues the other side and the seats answer",
    )
    .option('--restricted <symbols>', 'never sell these')
    .option('--constraints <text>', 'your wishes in words, for models to weigh');
  withFileFlags(command.optionsGroup('File:')).option(
    '--account <name>',
    'the account of rows that name none',
  );
  withModelFlags(command)
    .option('--fresh', 'ask the model again instead of reusing stored replies')
    .option('--language <name>', 'the language that models debate in')
    .option('--estimate', 'print the calls, cost and minutes, and do not debate');
  return withHarvestOutputFlags(command);
}
