import { setImmediate as nextTurn } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import type { MessagePort, Worker } from 'node:worker_threads';
import type { ChannelOptions } from 'birpc';
import { RostrumError, messageOf, type ErrorKind } from '../../shared/errors';

/** A thread builds this many bars or rows in a few milliseconds. */
const PIECE_LENGTH = 5000;

/** Cloning an error keeps only its message and stack, but callers decide by its kind, its code and its cause. */
interface SentError {
  kind: ErrorKind | null;
  message: string;
  fields: object;
  cause: SentError | undefined;
}

/** birpc puts a result in `r` and an error in `e`. */
interface Message {
  r?: unknown;
  e?: unknown;
}

interface Envelope {
  message: Message;
  error: SentError | undefined;
  /** The result's long lists, which arrive empty, each with its items in pieces. */
  lists: [list: unknown[], pieces: Uint8Array<ArrayBuffer>[]][];
}

function toSent(error: unknown): SentError {
  const { name = 'Error', stack, code, cause } = error as NodeJS.ErrnoException;
  const isOurs = error instanceof RostrumError;
  return {
    kind: isOurs ? error.kind : null,
    message: messageOf(error),
    // A library's error may hold what can't be cloned, such as a socket.
    fields: { ...(isOurs ? error : { code }), name, stack },
    cause: cause ? toSent(cause) : undefined,
  };
}

function fromSent({ kind, message, fields, cause }: SentError): Error {
  const options = cause && { cause: fromSent(cause) };
  return Object.assign(kind ? new RostrumError(kind, message, options) : new Error(message, options), fields);
}

function longListsIn(value: unknown, found = new Set<unknown[]>()): Set<unknown[]> {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return found;
  if (Array.isArray(value) && value.length > PIECE_LENGTH) return found.add(value);
  for (const part of Object.values(value)) longListsIn(part, found);
  return found;
}

/** Each piece is copied into memory of its own, which can be handed to another thread. */
function piecesOf(list: unknown[]): Uint8Array<ArrayBuffer>[] {
  return Array.from(
    { length: Math.ceil(list.length / PIECE_LENGTH) },
    (_, index) => new Uint8Array(serialize(list.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH))),
  );
}

/** Cloning keeps identity, so a list that is emptied here can be filled on arrival, wherever the result holds it. */
function send(port: MessagePort | Worker, { e: error, ...message }: Message): void {
  const emptied = [...longListsIn(message.r)].map((list) => ({ list, items: list.splice(0) }));
  try {
    const lists: Envelope['lists'] = emptied.map(({ list, items }) => [list, piecesOf(items)]);
    const envelope: Envelope = { message, lists, error: error ? toSent(error) : undefined };
    const handedOver = lists.flatMap(([, pieces]) => pieces.map(({ buffer }) => buffer));
    port.postMessage(envelope, handedOver);
  } finally {
    for (const { list, items } of emptied) for (const item of items) list.push(item);
  }
}

async function receive({ message, error, lists }: Envelope): Promise<Message> {
  for (const [list, pieces] of lists) {
    for (const piece of pieces) {
      await nextTurn();
      list.push(...deserialize(piece));
    }
  }
  return { ...message, e: error && fromSent(error) };
}

/** Carries birpc's messages between threads. Errors arrive whole, and a large result does not hold the receiver up. */
export function channelOf(port: MessagePort | Worker): ChannelOptions {
  return {
    post: (message) => send(port, message),
    on: (listener) => void port.on('message', (envelope) => void receive(envelope).then(listener)),
  };
}
