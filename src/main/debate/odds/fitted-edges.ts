// Written by `npm run fit` from 33 assets up to 2021. Edit bench/fit/edge.fit.ts, not this file.

import type { FittedEdge } from './call-kind';

export const FITTED_EDGES: Record<string, FittedEdge> = {
  'crypto bull-bear default 7d rules BUY': { calls: 833, worth: 513, edge: 0.0573 },
  'crypto bull-bear default 7d rules SELL': { calls: 492, worth: 216, edge: 0.0329 },
  'crypto bull-bear textbook 7d rules BUY': { calls: 870, worth: 563, edge: 0.0514 },
  'crypto bull-bear textbook 7d rules SELL': { calls: 611, worth: 270, edge: 0.0311 },
  'crypto war-room default 7d rules BUY': { calls: 786, worth: 363, edge: -0.0099 },
  'crypto war-room default 7d rules SELL': { calls: 296, worth: 198, edge: -0.0071 },
  'crypto war-room textbook 7d rules BUY': { calls: 844, worth: 349, edge: 0.0271 },
  'crypto war-room textbook 7d rules SELL': { calls: 267, worth: 49, edge: -0.0568 },
  'stock bull-bear default 30d rules BUY': { calls: 5166, worth: 3948, edge: 0.0015 },
  'stock bull-bear default 30d rules SELL': { calls: 645, worth: 261, edge: -0.0073 },
  'stock bull-bear textbook 30d rules BUY': { calls: 4588, worth: 2706, edge: -0.0088 },
  'stock bull-bear textbook 30d rules SELL': { calls: 3538, worth: 2346, edge: 0.0072 },
  'stock war-room default 30d rules BUY': { calls: 6606, worth: 3792, edge: -0.0013 },
  'stock war-room default 30d rules SELL': { calls: 854, worth: 247, edge: -0.0099 },
  'stock war-room textbook 30d rules BUY': { calls: 2468, worth: 1018, edge: -0.0139 },
  'stock war-room textbook 30d rules SELL': { calls: 3531, worth: 1091, edge: -0.0137 },
};
