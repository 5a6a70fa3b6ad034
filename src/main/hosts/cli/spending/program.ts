import type { Command } from 'commander';
import { wholeNumber, withVoiceFlags } from '../flags';
import { subcommandsOf, type Runs } from '../invocation';

export function declareSpending(program: Command, runs: Runs): void {
  const spending = program
    .command('spending')
    .description('what models have cost, their caps and their prices');
  const declare = subcommandsOf(spending, runs, () => import('./commands'), 'show');

  withVoiceFlags(declare('show', 'show', 'the caps, what is spent under them, and the prices'));
  declare('caps', 'caps', 'change the caps, here and in the app; days and months are UTC')
    .option('--debate-usd <usd>', 'the most that a debate may cost, or "none"')
    .option('--day-usd <usd>', 'the same for a day')
    .option('--month-usd <usd>', 'the same for a month')
    .option('--debate-tokens <n>', 'the most tokens of unknown price in a debate', wholeNumber)
    .option('--day-tokens <n>', 'the same for a day', wholeNumber)
    .option('--month-tokens <n>', 'the same for a month', wholeNumber);
  declare('price <model>', 'price', "enter a model's price, which puts it under the caps in dollars")
    .option('--input <usd>', 'for a million tokens of prompt')
    .option('--output <usd>', 'for a million tokens of reply')
    .option('--remove', 'forget the price that you entered')
    .option('--provider <id>', 'default: where the model was chosen or used, else openai')
    .option('--base-url <url>', 'the address that stands for a provider, as in a debate');
}
