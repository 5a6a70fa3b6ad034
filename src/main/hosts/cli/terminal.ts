import { styleText } from 'node:util';
import { jsonText } from '../../../shared/json-text';

export type Style = 'bold' | 'dim' | 'green' | 'red' | 'yellow';

export interface Terminal {
  /** To stdout. */
  print(text: string): void;
  json(document: unknown): void;
  /** To stderr. */
  progress(text: string): void;
  /** Text from a model or a file must pass through here, so that it can't move the cursor or recolour the screen. */
  paint(text: string, style?: Style): string;
  columns: number;
  /** Calls back on the first Ctrl-C or SIGTERM. A second one ends the process. */
  onInterrupt(callback: () => void): void;
}

function asPlainText(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ');
}

export function systemTerminal(): Terminal {
  const { stdout, stderr } = process;
  const coloured = stdout.isTTY && stdout.hasColors();
  return {
    print: (text) => void stdout.write(`${text}\n`),
    json: (document) => void stdout.write(`${jsonText(document, 2)}\n`),
    progress: (text) => void stderr.write(`${asPlainText(text)}\n`),
    paint: (text, style) => (style && coloured ? styleText(style, asPlainText(text)) : asPlainText(text)),
    columns: Math.min(stdout.columns || 110, 110),
    onInterrupt(callback) {
      const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
      const interrupted = (): void => {
        // A terminal's Ctrl-C can arrive twice, once through the launcher, so the second counts only after a pause.
        setTimeout(() => signals.forEach((signal) => process.off(signal, interrupted)), 1000).unref();
        callback();
      };
      for (const signal of signals) process.on(signal, interrupted);
    },
  };
}
