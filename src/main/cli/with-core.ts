import { createCore, type Core } from '../app/core';
import { systemHost } from '../app/system-host';
import type { CommonFlags } from './flags';

/** Opens the data folder for the length of one command. */
export async function withCore(
  flags: CommonFlags,
  work: (core: Core) => Promise<number> | number,
): Promise<number> {
  const core = createCore(systemHost('terminal', flags.offline ?? false));
  try {
    return await work(core);
  } finally {
    await core.close();
  }
}
