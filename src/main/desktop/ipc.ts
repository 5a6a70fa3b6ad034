import { RPCHandler } from '@orpc/server/websocket';
import { ipcMain, type IpcMainEvent } from 'electron';
import { CONNECT_CHANNEL } from '../../shared/bridge';
import type { App } from '../app/create-app';
import { isSameOrigin } from './page';

/** Answers API calls on each MessagePort that our own page hands over. */
export function serveApi(core: App, pageUrl: string): void {
  // The wire format is that of oRPC's MessagePort adapter, which leaves a malformed message an unhandled rejection.
  const api = new RPCHandler(core.router);

  ipcMain.on(CONNECT_CHANNEL, (event) => {
    const [port, ...extraPorts] = event.ports;
    if (!port || extraPorts.length > 0 || !isOurPage(event, pageUrl)) {
      return event.ports.forEach((refused) => refused.close());
    }

    const peer = { send: (message: unknown): void => port.postMessage(message), addEventListener(): void {} };
    const hangUp = (): void => {
      api.close(peer);
      port.close();
    };
    port.on('message', ({ data }) => void api.message(peer, data, { context: {} }).catch(hangUp));
    port.on('close', () => api.close(peer));
    port.start();
  });
}

function isOurPage({ senderFrame }: IpcMainEvent, pageUrl: string): boolean {
  return senderFrame !== null && senderFrame.parent === null && isSameOrigin(senderFrame.url, pageUrl);
}
