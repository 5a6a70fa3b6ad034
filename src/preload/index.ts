import { contextBridge, ipcRenderer } from 'electron';
import { CONNECT_CHANNEL, type DesktopBridge } from '../shared/bridge';

// The sandbox supplies a small `process`, and nothing else of Node.
declare const process: { platform: string };

const bridge: DesktopBridge = { platform: process.platform };
contextBridge.exposeInMainWorld('rostrum', bridge);

// A MessagePort can't cross the context bridge, so the page posts it to its own window.
window.addEventListener('message', ({ source, data, ports: [port] }) => {
  if (source === window && data === CONNECT_CHANNEL && port) {
    ipcRenderer.postMessage(CONNECT_CHANNEL, null, [port]);
  }
});
