import { ipcMain, type IpcMainEvent } from 'electron';
import { CONNECT_CHANNEL } from '../../../shared/bridge';
import { badInput } from '../../../shared/errors';
import { MAX_MESSAGE_BYTES, MESSAGE_TOO_LARGE } from '../../../shared/limits';
import type { App } from '../../app/create-app';
import { PageConnection } from '../../app/page-connection';
import { forThePage } from '../../app/page-errors';
import { isSameOrigin } from './page';

/** Answers API calls on each MessagePort that our own page hands over. */
export function serveApi(core: App, pageUrl: string): void {
  ipcMain.on(CONNECT_CHANNEL, (event) => {
    const [port, ...extraPorts] = event.ports;
    if (!port || extraPorts.length > 0 || !isOurPage(event, pageUrl)) {
      return event.ports.forEach((refused) => refused.close());
    }

    const page = new PageConnection(core.router, (message) => port.postMessage(message));
    const hangUp = (): void => {
      page.close();
      port.close();
    };
    const receive = async (data: string): Promise<void> => {
      if (Buffer.byteLength(data) > MAX_MESSAGE_BYTES) port.postMessage(refusalOf(data));
      else await page.receive(data);
    };
    port.on('message', ({ data }) => void receive(data).catch(hangUp));
    port.on('close', () => page.close());
    port.start();
  });
}

/** The reply to a message that is too large, of which only the id at its head is read. Throws if it has none. */
function refusalOf(data: unknown): string {
  const id = typeof data === 'string' && /^\{"i":"(\w{1,20})"/.exec(data)?.[1];
  if (!id) throw new Error(MESSAGE_TOO_LARGE);
  const error = forThePage(badInput(MESSAGE_TOO_LARGE));
  return JSON.stringify({ i: id, p: { s: error.status, b: { json: error } } });
}

function isOurPage({ senderFrame }: IpcMainEvent, pageUrl: string): boolean {
  return senderFrame !== null && senderFrame.parent === null && isSameOrigin(senderFrame.url, pageUrl);
}
