import { EventEmitter } from 'node:events';
import type { MessagePortMain } from 'electron';

/** As in Electron, messages are cloned, arrive as `{ data }`, and wait for `start`. */
export class FakePort extends EventEmitter implements MessagePortMain {
  /** Everything that was posted through this end. */
  readonly sent: unknown[] = [];
  closed = false;
  private other: FakePort = this;
  private queue: unknown[] | null = [];

  static pair(): [FakePort, FakePort] {
    const [left, right] = [new FakePort(), new FakePort()];
    [left.other, right.other] = [right, left];
    return [left, right];
  }

  postMessage(message: unknown): void {
    if (this.closed) return;
    this.sent.push(message);
    this.other.receive(structuredClone(message));
  }

  start(): void {
    const waiting = this.queue ?? [];
    this.queue = null;
    for (const data of waiting) this.receive(data);
  }

  close(): void {
    if (this.closed) return;
    this.closed = this.other.closed = true;
    setImmediate(() => this.other.emit('close'));
  }

  private receive(data: unknown): void {
    if (this.queue) this.queue.push(data);
    else setImmediate(() => this.emit('message', { data, ports: [] }));
  }
}
