import type { Core } from '../../../../src/main/app/core';
import { THREE_LOSERS, harvestToEnd, onList } from '../../../support/harvest';
import { asFile, debateToEnd, onGenerated } from '../../../support/test-core';
import { AUDIT } from '../review/sessions';

export const COIN = onGenerated('BTC/USDT', { drift: 0.003, count: 120 });
export const STOCK = onGenerated('ACME', { drift: 0.003, count: 120 });

export const MAKERS = {
  'bull-bear': async (core: Core) => (await debateToEnd(core, { ...COIN, rounds: 2, devil: true })).id,
  'war-room': async (core: Core) =>
    (await debateToEnd(core, { ...STOCK, format: 'war-room', devil: true })).id,
  harvest: async (core: Core) => (await harvestToEnd(core, { ...onList(THREE_LOSERS), devil: true })).id,
  audit: async (core: Core) => core.harvestRecords.import(AUDIT),
};

export const jsonOf = (core: Core, id: string) => core.exports.session(id, 'json', true).text;
export const documentOf = (core: Core, id: string) => JSON.parse(jsonOf(core, id));

export const importInto = (core: Core, document: string | Buffer | object) =>
  core.exports.import(
    asFile(
      'x.json',
      typeof document === 'string' || Buffer.isBuffer(document) ? document : JSON.stringify(document),
    ),
  );

export const renumbered = (events) => events.map((entry, seq) => ({ ...entry, seq, at: events[0].at }));
