import { RPCHandler } from '@orpc/server/websocket';
import { PIECE_MARK, SENT_AHEAD_TYPE, type SentAhead } from '../../shared/file-pieces';
import { MAX_MESSAGE_BYTES } from '../../shared/limits';
import type { UserFile } from '../../shared/requests';
import type { ApiRouter } from './router';

/** The files of a few calls may be waiting at once, as when a preview and an estimate are asked for together. */
const MOST_WAITING_BYTES = 4 * MAX_MESSAGE_BYTES;

const PIECE_HEAD = new RegExp(`^${PIECE_MARK}(\\d+) (\\d+) `);

/** Answers the calls of one page, over a WebSocket or a MessagePort. */
export class PageConnection {
  private readonly waiting = new Map<number, { bytes: Buffer; filled: number }>();
  private readonly handler: RPCHandler<Record<never, never>>;
  private readonly peer: Pick<WebSocket, 'send' | 'addEventListener'>;

  constructor(router: ApiRouter, send: (message: string) => void) {
    const sentAhead = {
      type: SENT_AHEAD_TYPE,
      condition: (): boolean => false,
      serialize: (value: unknown): unknown => value,
      deserialize: (sent: SentAhead): UserFile => this.claim(sent),
    };
    this.handler = new RPCHandler(router, { customJsonSerializers: [sentAhead] });
    this.peer = { send, addEventListener(): void {} };
  }

  /** Rejects a message that is neither a request nor a piece of a file. */
  async receive(message: string): Promise<void> {
    const [head, number, size] = PIECE_HEAD.exec(message) ?? [];
    if (head) this.addPiece(Number(number), Number(size), message.slice(head.length));
    else await this.handler.message(this.peer, message, { context: {} });
  }

  close(): void {
    this.handler.close(this.peer);
  }

  private addPiece(number: number, size: number, base64: string): void {
    const file = this.waiting.get(number) ?? { bytes: this.roomFor(size), filled: 0 };
    file.filled += file.bytes.write(base64, file.filled, 'base64');
    this.waiting.set(number, file);
  }

  /** The memory is shared, so that handing the file to a worker copies nothing. */
  private roomFor(size: number): Buffer {
    const total = [...this.waiting.values()].reduce((sum, { bytes }) => sum + bytes.length, size);
    if (total > MOST_WAITING_BYTES) throw new Error('Too many files were sent ahead of their calls.');
    return Buffer.from(new SharedArrayBuffer(size));
  }

  private claim({ file, number }: SentAhead): UserFile {
    const sent = this.waiting.get(number);
    this.waiting.delete(number);
    if (!sent || sent.filled < sent.bytes.length) throw new Error(`${file.name} did not arrive whole.`);
    return { ...file, bytes: sent.bytes };
  }
}
