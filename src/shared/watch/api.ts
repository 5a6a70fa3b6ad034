import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { userFileSchema } from '../requests';
import { entrySetupSchema, listNameSchema, listSetupSchema, marketChoiceSchema } from './lists';
import type { PlanStatus } from './plans';
import type {
  AddResult,
  Alert,
  DebateAllEstimate,
  DebateAllProgress,
  MonitorStatus,
  PassReport,
  WatchList,
  WatchView,
} from './views';

const id = z.int().positive();
const ids = z.array(id).max(5000);
const byId = oc.input(z.object({ id }));
const byIds = oc.input(z.object({ ids }));
const onPlan = oc.input(z.object({ sessionId: z.string().max(100) })).output(type<PlanStatus>());

/** `text` is one symbol, or many split by lines, commas or spaces. `file` is such a text, or a table with a symbol column. */
export const addRequestSchema = marketChoiceSchema.extend({
  /** Left out, the first list, which is made if there is none. */
  listId: id.optional(),
  text: z.string().max(100_000).optional(),
  file: userFileSchema.optional(),
});
export type AddRequest = z.infer<typeof addRequestSchema>;

const listUpdateSchema = z.object({ id, name: listNameSchema.optional(), setup: listSetupSchema.optional() });
export type ListUpdate = z.infer<typeof listUpdateSchema>;

const entryUpdateSchema = z.object({ id, listId: id.optional(), setup: entrySetupSchema.optional() });
export type EntryUpdate = z.infer<typeof entryUpdateSchema>;

export const alertQuerySchema = z.object({
  unreadOnly: z.boolean().optional(),
  symbol: z.string().max(60).optional(),
  /** For the next page: only alerts older than the one with this id. */
  before: id.optional(),
  /** 100 unless given. */
  limit: z.int().min(1).max(100_000).optional(),
});
export type AlertQuery = z.infer<typeof alertQuerySchema>;

/** `view`, `status`, `alerts` and `debateAllProgress` read only what is stored, so a screen may poll them. */
export const watchContract = {
  view: oc.output(type<WatchView>()),
  status: oc.output(type<MonitorStatus>()),
  /** Asks the markets, at most twice a minute. `view` then has each price, or why it could not be had. */
  refreshQuotes: byIds.output(type<void>()),

  createList: oc.input(z.object({ name: listNameSchema })).output(type<WatchList>()),
  updateList: oc.input(listUpdateSchema).output(type<WatchList>()),
  /** With its symbols. Their alerts stay. */
  removeList: byId.output(type<void>()),

  /** Each symbol is resolved and checked once, which sets its baseline. */
  add: oc.input(addRequestSchema).output(type<AddResult[]>()),
  updateEntry: oc.input(entryUpdateSchema).output(type<void>()),
  remove: byIds.output(type<void>()),
  pause: byIds.output(type<void>()),
  resume: byIds.output(type<void>()),
  checkNow: byIds.output(type<PassReport>()),

  planStatus: onPlan,
  /** Adds the symbol if need be, and replaces its earlier plan. */
  watchPlan: onPlan,
  unwatchPlan: onPlan,

  estimateAll: byIds.output(type<DebateAllEstimate>()),
  debateAll: byIds.output(type<void>()),
  /** Null before the first "debate all". */
  debateAllProgress: oc.output(type<DebateAllProgress | null>()),
  stopDebateAll: oc.output(type<void>()),

  /** Newest first. */
  alerts: oc.input(alertQuerySchema).output(type<Alert[]>()),
  /** Without `ids`, every alert. */
  markRead: oc.input(z.object({ ids: ids.optional() })).output(type<void>()),
};
