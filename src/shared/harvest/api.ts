import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { Estimate } from '../models';
import type { HarvestBook } from '../portfolio/harvest-book';
import { taxProfileSchema } from '../portfolio/tax-profile';
import type { StoredRow } from '../portfolio/views';
import { userFileSchema } from '../requests';
import type { SessionUpdate } from '../debate/session-views';
import type { HarvestEvent, ImportedEvent } from './events';
import { fillSchema, orderChoiceSchema, type OrdersStatus } from './orders';
import { weightsSchema, type Scenario } from './outcome';
import { harvestRequestSchema } from './request';

const byId = z.object({ id: z.string().max(100) });
const ordersOf = byId.extend(orderChoiceSchema.shape);

const exportKindSchema = z.enum(['audit', 'orders']);
export type ExportKind = z.infer<typeof exportKindSchema>;

export interface ExportedFile {
  name: string;
  text: string;
}

/** A harvest debate stops and resumes through `debates`, like any other. */
export const harvestContract = {
  taxYear: oc.input(taxProfileSchema).output(type<HarvestBook['taxYear']>()),
  /** Null when no model would speak. */
  estimate: oc.input(harvestRequestSchema).output(type<Estimate | null>()),
  start: oc.input(harvestRequestSchema).output(type<{ id: string }>()),
  watch: oc.input(byId).output(type<AsyncIteratorObject<SessionUpdate<HarvestEvent | ImportedEvent>>>()),
  whatIf: oc.input(byId.extend({ weights: weightsSchema })).output(type<Scenario>()),
  export: oc.input(ordersOf.extend({ kind: exportKindSchema })).output(type<ExportedFile>()),
  status: oc.input(ordersOf).output(type<OrdersStatus>()),
  /** Enters the sales in the portfolio, all or none, from one fill for each order. It gives the rows that it added. */
  record: oc.input(ordersOf.extend({ fills: z.array(fillSchema) })).output(type<StoredRow[]>()),
  import: oc.input(userFileSchema).output(type<{ id: string }>()),
};
