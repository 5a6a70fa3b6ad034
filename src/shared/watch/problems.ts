import { listed, plural } from '../figures';
import type { PassReport, Problem } from './views';
import { answersOffered, textOf, withParts, type Message } from '../message';
import { storedMessage } from '../old-sentences';

const MOST_NAMED = 12;

export const problemWith = (symbol: string, message: Message): Problem => ({
  symbol,
  message: textOf(message),
  ...withParts(message),
});

export const messageOfProblem = ({ message, parts }: Omit<Problem, 'symbol'>): Message =>
  storedMessage(message, parts);

export const isJumpQuestion = (problem: Problem): boolean =>
  answersOffered(messageOfProblem(problem)).length > 0;

/** One for each message, so that an outage is told once and not for every symbol. */
export function groupProblems(problems: readonly Problem[]): { symbols: string; message: Message }[] {
  return [...Map.groupBy(problems, ({ message }) => message)].map(([message, alike]) => {
    const symbols = [...new Set(alike.map(({ symbol }) => symbol))];
    const others = symbols.splice(MOST_NAMED).length;
    return {
      symbols: listed(others > 0 ? [...symbols, `${others} more`] : symbols),
      message: storedMessage(message, alike[0]?.parts),
    };
  });
}

export function problemLines(problems: readonly Problem[]): string[] {
  return groupProblems(problems).map(({ symbols, message }) => `${symbols}: ${textOf(message)}`);
}

/** Failures come first, and "no new alert" is said only of a pass in which nothing failed. */
export function describePass({ checked, failed, alerts }: PassReport): string {
  const found = alerts.length > 0 ? plural(alerts.length, 'new alert') : 'no new alert';
  if (failed.length === 0) return `Checked ${plural(checked, 'symbol')}: ${found}.`;
  return [
    `${plural(failed.length, 'symbol')} could not be checked, so an alert may be missing.`,
    checked > 0 && `Checked ${plural(checked, 'other')}.`,
    alerts.length > 0 && `${found}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
