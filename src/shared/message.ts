// Only types are imported, so that `rostrum --help` need not load zod.
import type { Aside, Parts } from './message-parts';
import type { JumpAnswer } from './price-jumps';

/** Something that Rostrum says. A plain string reads the same everywhere. */
export type Message = string | Parts;

export const isMessage = (value: unknown): value is Message =>
  typeof value === 'string' || Array.isArray(value);

export const partsOf = (message: Message): Parts => (typeof message === 'string' ? [message] : message);

export function aside(text: string, elsewhere: Omit<Aside, 'text'> = {}): Parts {
  return [{ text, ...elsewhere }];
}

/** A template that keeps the asides of the messages put into it. With none, it gives a plain string. */
export function say(strings: TemplateStringsArray, ...messages: Message[]): Message {
  const parts: Parts = [];
  strings.forEach((text, at) => {
    append(parts, text);
    append(parts, messages[at] ?? '');
  });
  return wholeOf(parts);
}

/** Plain text runs on from the plain text before it. */
function append(parts: Parts, piece: Message | Aside): void {
  const last = parts.at(-1);
  if (Array.isArray(piece)) for (const part of piece) append(parts, part);
  else if (typeof piece === 'string' && typeof last === 'string') parts[parts.length - 1] = last + piece;
  else if (piece !== '') parts.push(piece);
}

function wholeOf(parts: Parts): Message {
  const [first = ''] = parts;
  return parts.length <= 1 && typeof first === 'string' ? first : parts;
}

/** The whole message as asides, which a report leaves out. */
export const forOwner = (message: Message): Parts =>
  partsOf(message).map((part) => (typeof part === 'string' ? { text: part } : part));

/** A sentence that gives the cause, and then what the owner can do about it. */
export function advised(cause: Message, advice: Message): Message {
  return say`${cause}${forOwner(say`; ${advice}`)}.`;
}

/** The way to do it that the window has no use for. */
export const orInTerminal = (how: string): Parts =>
  aside(` (or, in a terminal, with ${how})`, { inWindow: '' });

/** A backtest makes these few messages for every bar, and comparing them is quicker than hashing them. */
function distinct<Kind extends Message>(messages: readonly Kind[]): Kind[] {
  const texts = messages.map(textOf);
  return messages.filter((_, at) => texts.indexOf(texts[at] ?? '') === at);
}

/** One after another, each said once. */
export function joined(messages: readonly Message[]): Message {
  const parts: Parts = [];
  distinct(messages).forEach((message, at) => append(parts, at > 0 ? [' ', ...partsOf(message)] : message));
  return wholeOf(parts);
}

export const asidesOf = (message: Message): Aside[] =>
  partsOf(message).filter((part) => typeof part !== 'string');

/** For a message that only the owner sees: its text alone, unless the window words it differently. */
export const simplified = (message: Message): Message =>
  asidesOf(message).some((part) => part.inWindow !== undefined) ? message : textOf(message);

/** To spread beside the text of a message that only the owner sees. It adds nothing where the text says it all. */
export function withParts(message: Message): { parts?: Parts } {
  const parts = simplified(message);
  return typeof parts === 'string' ? {} : { parts };
}

/** The same beside several texts. */
export function withMessages(all: readonly Message[]): { messages?: Parts[] } {
  const messages = withAsides(all.map(simplified));
  return messages.length > 0 ? { messages } : {};
}

/** The distinct messages that hold asides, to keep beside a list of their texts. */
export function withAsides(messages: readonly Message[]): Parts[] {
  const hasAside = (message: Message): message is Parts =>
    typeof message !== 'string' && message.some((part) => typeof part !== 'string');
  return distinct(messages.filter(hasAside));
}

/** The message that was kept for this text. */
export function messageFor(text: string, messages: readonly Parts[] = []): Message {
  return messages.find((parts) => textOf(parts) === text) ?? text;
}

export function notesOf({ notes, messages }: { notes: string[]; messages?: Parts[] | undefined }): Message[] {
  return notes.map((note) => messageFor(note, messages));
}

/** The answers that it offers about a jump in the prices. */
export const answersOffered = (message: Message): JumpAnswer[] =>
  asidesOf(message).flatMap(({ answers = [] }) => answers);

function worded(message: Message, wordAside: (part: Aside) => string): string {
  if (typeof message === 'string') return message;
  let text = '';
  for (const part of message) text += typeof part === 'string' ? part : wordAside(part);
  return text;
}

export const textOf = (message: Message): string => worded(message, ({ text }) => text);

export const inWindow = (message: Message): string => worded(message, (part) => part.inWindow ?? part.text);

/** An outside service's own words may hold an address too, and nothing marks it there. */
export const withoutAddresses = (text: string): string =>
  text.replace(/https?:\/\/\S*[^\s;.,)]/g, 'its address');

/** A report's reader has no use for the owner's settings and commands, and is not to learn where their models run. */
export const inReport = (message: Message): string =>
  withoutAddresses(worded(message, (part) => part.inReport ?? '')).trim();
