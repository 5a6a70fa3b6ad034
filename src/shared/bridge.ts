/**
 * How the page reaches the engine.
 *
 * Desktop: the preload exposes `window.rostrum`. The page posts `CONNECT_CHANNEL` to its own window with one
 * MessagePort, which the preload passes to the main process on the IPC channel of that name.
 *
 * Browser: `serve` prints `/?token=...`. The page keeps the token and opens a WebSocket to `SOCKET_PATH?token=...`.
 */
export const CONNECT_CHANNEL = 'rostrum:connect';
export const SOCKET_PATH = '/rpc';
export const TOKEN_PARAMETER = 'token';

export interface DesktopBridge {
  platform: string;
}
