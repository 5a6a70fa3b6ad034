import type { ModelCall, ModelsHost } from '../models';
import type { Budget } from '../money/budget';
import type { Server } from '../providers/server';
import type { Pacer } from './pacer';

/** What stays the same over all the attempts at one call. */
export interface CallContext<Reply> {
  host: ModelsHost;
  budget: Budget;
  pacer: Pacer;
  call: ModelCall<Reply>;
  server: Server;
  key: string | null;
  requestKey: string;
  /** False for a connection test, which reports a fault at once instead of waiting it out. */
  patient: boolean;
}
