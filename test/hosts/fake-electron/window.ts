import { EventEmitter } from 'node:events';
import type { BrowserWindow, BrowserWindowConstructorOptions, WebContents } from 'electron';

export class FakeWebContents extends EventEmitter implements Pick<WebContents, 'setWindowOpenHandler'> {
  openHandler: Parameters<WebContents['setWindowOpenHandler']>[0] = () => ({ action: 'allow' });

  setWindowOpenHandler(handler: FakeWebContents['openHandler']): void {
    this.openHandler = handler;
  }
}

type UsedOfWindow = Pick<
  BrowserWindow,
  'loadURL' | 'isDestroyed' | 'isMinimized' | 'restore' | 'show' | 'focus'
>;

export class FakeWindow implements UsedOfWindow {
  readonly webContents = new FakeWebContents();
  readonly options: BrowserWindowConstructorOptions;
  url = '';
  state: 'open' | 'focused' | 'minimized' | 'destroyed' = 'open';

  constructor(options: BrowserWindowConstructorOptions) {
    this.options = options;
  }

  async loadURL(url: string): Promise<void> {
    this.url = url;
  }

  isDestroyed(): boolean {
    return this.state === 'destroyed';
  }

  isMinimized(): boolean {
    return this.state === 'minimized';
  }

  restore(): void {
    this.state = 'open';
  }

  show(): void {
    if (this.isDestroyed()) throw new TypeError('Object has been destroyed');
  }

  focus(): void {
    if (this.state === 'open') this.state = 'focused';
  }
}
