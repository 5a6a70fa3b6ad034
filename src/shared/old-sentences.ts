// Earlier releases stored each message as one string. The patterns here describe those releases' words, so they
// never change, and no new wording belongs among them.

import { messageFor, withoutAddresses, type Message } from './message';
import type { Parts } from './message-parts';
import { jumpAnswerSchema, readJumpFlag, type JumpAnswer } from './price-jumps';

type Rewordings = [pattern: RegExp, instead: string][];

const IN_WINDOW: Rewordings = [
  [/say which with --(date-order|decimal) .*$/g, 'say which it is.'],
  [/; (say which|take that back) with --jump "[^"]*"( or --jump "[^"]*")*/g, ''],
  [/--date-order that you gave/g, 'date order that you chose'],
  [/--decimal that you gave/g, 'decimal mark that you chose'],
  [/give headlines with --news/g, 'attach a headline file under Options'],
  [/see "rostrum series import"/g, 'import one in Settings'],
  [/ \(or, in a terminal, with [^)]*\)/g, ''],
];

const IN_REPORT: Rewordings = [
  [/(?<=The server) at \S+/g, ''],
  [
    /; (?:add|check|choose|correct|enter|give|pick|raise|run|save|start|try|unset) .*?(?:\.(?= [A-Z])|\.?$)/g,
    '.',
  ],
  [
    /(?<=^|\. )(?:A file can stand in|You can give|(?:Add|Enter|Give|Name|Raise) [^.]* in Settings).*?(?:\. |\.?$)/g,
    '',
  ],
  [/ If it is an IRA.*/g, ''],
  [/, as listed in Settings| in Settings/g, ''],
];

const reworded = (text: string, rewordings: Rewordings): string =>
  rewordings.reduce((rest, [pattern, instead]) => rest.replace(pattern, instead), text);

function answersIn(text: string): JumpAnswer[] {
  return [...text.matchAll(/--jump "([^"]+)"/g)].flatMap(
    ([, value = '']) => jumpAnswerSchema.safeParse(readJumpFlag(value)).data ?? [],
  );
}

function oldSentence(text: string): Message {
  const inReport = reworded(withoutAddresses(text), IN_REPORT);
  const inWindow = reworded(text, IN_WINDOW);
  return inWindow === text && inReport === text
    ? text
    : [{ text, inWindow, inReport, answers: answersIn(text) }];
}

/** A stored message, by the parts that were stored with it if there were any. */
export const storedMessage = (text: string, parts: Parts | undefined): Message => parts ?? oldSentence(text);

/** One of the texts of something that lists their parts, such as a dossier. Only an old one has no list. */
export function messageIn({ messages }: { messages?: Parts[] | undefined }, text: string): Message {
  return messages ? messageFor(text, messages) : oldSentence(text);
}

/** A harvest book with no `messages` has no `namesSymbol` either, and each problem with the lots in it begins so. */
export const isOldLotProblem = (symbol: string, why: string): boolean => why.startsWith(`${symbol} in `);

/** Database format 17 and session file 1 have no `holdingNote`, and every such note in them begins so. */
export const isOldHoldingNote = (note: string): boolean => note.startsWith('Your portfolio holds ');
