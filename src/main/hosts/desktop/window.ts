import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  app,
  BrowserWindow,
  dialog,
  nativeTheme,
  screen,
  type MessageBoxOptions,
  type Rectangle,
} from 'electron';
import { z } from 'zod';
import { watchPage } from './crashes';
import type { Log } from './log-file';
import { restrictNavigation } from './restrictions';

const MIN_WIDTH = 1024;

export interface MainWindow {
  /** Brings the window forward, opening it if there is none, at `#/route` if given. Rejects if the page can't be loaded. */
  show(route?: string): Promise<void>;
  /** Resolves to the button pressed. It shows the window first: on macOS a dialog with none would halt the engine. */
  ask(question: MessageBoxOptions): Promise<number | undefined>;
  isOpen(): boolean;
  /** The value of an expression in the open page. */
  evaluate(expression: string): Promise<unknown>;
}

export function mainWindow(pageUrl: string, files: { icon: string; preload: string }, log: Log): MainWindow {
  let window: BrowserWindow | undefined;
  return {
    async show(route) {
      if (window && !window.isDestroyed()) {
        bringForward(window);
        // Loading the address that is already open would reload the page.
        if (!route || window.webContents.getURL() === new URL(route, pageUrl).href) return;
      } else {
        window = createWindow(files.icon, files.preload);
        restrictNavigation(window.webContents, pageUrl);
        watchPage(window, log);
        keepPlace(window, log);
        window.show();
      }
      // On an open page only the hash changes, so nothing is reloaded.
      await load(window, route ? new URL(route, pageUrl).href : pageUrl);
    },
    async ask(question) {
      await this.show();
      if (!window || window.isDestroyed()) return undefined;
      return (await dialog.showMessageBox(window, question)).response;
    },
    isOpen: () => window?.isDestroyed() === false,
    evaluate: async (expression) => window?.webContents.executeJavaScript(expression),
  };
}

function createWindow(icon: string, preload: string): BrowserWindow {
  return new BrowserWindow({
    title: 'Rostrum',
    icon,
    width: 1440,
    height: 900,
    minWidth: MIN_WIDTH,
    minHeight: 640,
    useContentSize: true,
    show: false,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#111418' : '#ffffff',
    webPreferences: {
      preload,
      sandbox: true,
      contextIsolation: true,
      webSecurity: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
    },
  });
}

async function load(window: BrowserWindow, pageUrl: string): Promise<void> {
  try {
    await window.loadURL(pageUrl);
  } catch (error) {
    // A reload, a change of route or closing the window also ends the first load.
    if (!window.isDestroyed() && (error as NodeJS.ErrnoException).code !== 'ERR_ABORTED') throw error;
  }
}

function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
  window.focus();
}

const placeSchema = z.object({
  bounds: z.object({ x: z.int32(), y: z.int32(), width: z.int32().positive(), height: z.int32().positive() }),
  maximized: z.boolean(),
});
type WindowPlace = z.infer<typeof placeSchema>;

const placeFile = (): string => join(app.getPath('userData'), 'window-place.json');

function lastPlace(): WindowPlace | null {
  try {
    return placeSchema.parse(JSON.parse(readFileSync(placeFile(), 'utf8')));
  } catch {
    // The first launch, or a file that was cut short.
    return null;
  }
}

/** Moved and shrunk as little as it takes to lie wholly in `area`. */
function fitInto(area: Rectangle, bounds: Rectangle): Rectangle {
  const width = Math.min(bounds.width, area.width);
  const height = Math.min(bounds.height, area.height);
  const x = Math.max(area.x, Math.min(bounds.x, area.x + area.width - width));
  const y = Math.max(area.y, Math.min(bounds.y, area.y + area.height - height));
  return { x, y, width, height };
}

/** Puts a new window where the last one was, or on the nearest display if that one is gone, and remembers its moves. */
function keepPlace(window: BrowserWindow, log: Log): void {
  const { bounds, maximized } = lastPlace() ?? { bounds: window.getNormalBounds(), maximized: false };
  window.setBounds(fitInto(screen.getDisplayMatching(bounds).workArea, bounds));
  if (maximized) window.maximize();

  const save = (): void => {
    const place: WindowPlace = { bounds: window.getNormalBounds(), maximized: window.isMaximized() };
    try {
      writeFileSync(placeFile(), JSON.stringify(place));
    } catch (error) {
      log.failure("The window's place was not saved", error);
    }
  };
  // A Windows shutdown skips `close`, and Linux has no `moved` or `resized`.
  window.on('moved', save).on('resized', save).on('maximize', save).on('unmaximize', save).on('close', save);
}
