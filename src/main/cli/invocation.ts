import type { Flags } from './flags';
import type { Terminal } from './terminal';

export interface Surroundings {
  terminal: Terminal;
  rendererFolder: string;
}

export interface Invocation<OwnFlags = unknown> extends Surroundings {
  flags: Flags & Partial<OwnFlags>;
  /** The symbol or the session's id. */
  argument: string;
  /** All of the arguments, for a command that takes several files. */
  operands: string[];
}

/** Makes a command's action from the loader of its code. */
export type Runs = (load: () => Promise<(invocation: Invocation) => Promise<number>>) => () => Promise<void>;
