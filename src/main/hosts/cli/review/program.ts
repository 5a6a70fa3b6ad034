import type { Command } from 'commander';
import type { Runs } from '../invocation';

export function declareReview(sessions: Command, runs: Runs): void {
  sessions
    .command('prompts <id>')
    .description('every prompt that was sent to a model, and its reply')
    .action(runs(async () => (await import('./prompts')).prompts));
  sessions
    .command('analyse <id>')
    .alias('analyze')
    .description('positions by round, agreement, convergence and the points that changed a mind')
    .action(runs(async () => (await import('./analyse')).analyse));
  sessions
    .command('outcome <id>')
    .description('what came after a verdict: how its call was scored')
    .action(runs(async () => (await import('../record/commands')).outcome));
  sessions
    .command('compare <a> <b>')
    .description('two sessions side by side: verdicts, and the votes, facts and terms that differ')
    .action(runs(async () => (await import('./compare')).compare));
}
