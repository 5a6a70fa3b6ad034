import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { backtestRequestSchema, backtestResumeSchema } from './request';
import type {
  AssetFills,
  BacktestPlan,
  BacktestReport,
  BacktestSummary,
  DecisionRow,
  OpenedDecision,
} from './views';

const byId = z.object({ id: z.string().max(100) });
const byAsset = byId.extend({ asset: z.string().max(400) });

export const backtestContract = {
  /** Reads the assets and works out the cost. Nothing is stored or spent. */
  plan: oc.input(backtestRequestSchema).output(type<BacktestPlan>()),
  start: oc.input(backtestRequestSchema).output(type<{ id: string }>()),
  list: oc.output(type<BacktestSummary[]>()),
  summary: oc.input(byId).output(type<BacktestSummary>()),
  /** Null until the run is done. */
  report: oc.input(byId).output(type<BacktestReport | null>()),
  decisions: oc.input(byAsset).output(type<DecisionRow[]>()),
  /** Refused until the run is done. */
  fills: oc.input(byAsset).output(type<AssetFills>()),
  open: oc.input(byAsset.extend({ asOf: z.string().max(40) })).output(type<OpenedDecision>()),
  stop: oc.input(byId).output(type<void>()),
  resume: oc.input(backtestResumeSchema).output(type<void>()),
  delete: oc.input(byId).output(type<void>()),
};
