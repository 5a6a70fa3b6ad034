import { dirname, join } from 'node:path';
import icon from '../../resources/icon.png?asset';
import { startDesktop } from './hosts/desktop/desktop';
import { WORKER_FILES } from './platform/worker';

// Paths are computed here, because the bundler may move any other module into a chunk.
startDesktop({
  icon: process.platform === 'win32' ? join(dirname(icon), 'icon.ico') : icon,
  trayFolder: join(dirname(icon), 'tray'),
  preload: join(import.meta.dirname, '../preload/index.cjs'),
  rendererFolder: join(import.meta.dirname, '../renderer'),
  workers: Object.values(WORKER_FILES).map((name) => join(import.meta.dirname, name)),
});
