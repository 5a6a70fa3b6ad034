import { isAssistant } from '../../shared/models';
import { AssistantSeats } from './assistant-seats';
import { Caller, testConnection } from './calls/caller';
import type { Models, ModelsHost, PlannedCall } from './models';
import { requireKeepableBudget } from './money/budget';
import { estimate, estimateRun } from './money/estimate';
import { priceOf, priceRows } from './money/prices';
import { spendingOf, usageOf } from './money/charges';
import { Catalogue, nothingOnFault } from './providers/catalogue';
import { Keys } from './providers/keys';
import { providers } from './providers/presets';
import { serverOf } from './providers/server';
import { exchangesOf, sentCallsOf } from './replies/reply-store';

export { resolveChoice } from './providers/resolve-choice';
export { estimateTokens } from './tokens';

export function createModels(host: ModelsHost): Models {
  const keys = new Keys(host);
  const catalogue = new Catalogue(host);
  const caller = new Caller(host, keys, catalogue);
  const assistant = new AssistantSeats(host);
  const learnPrices = async (calls: PlannedCall[]): Promise<void> => {
    for (const choice of new Set(calls.map((call) => call.choice))) {
      const server = serverOf(choice);
      if (!server.preset.publishesPrices) continue;
      // The list of prices is public, so a key that is missing can wait for the first call.
      const key = await keys.forListing(server).catch(nothingOnFault);
      await catalogue.learnRates(server, choice.model, key, new AbortController().signal);
    }
  };
  return {
    assistant,
    providers,
    ask: (call) => (isAssistant(call.choice) ? assistant.ask(call) : caller.ask(call, { mayWait: true })),
    usage: (sessionId) => usageOf(host, sessionId),
    exchanges: (sessionId) => exchangesOf(host.database, sessionId),
    sentCalls: (sessionId) => sentCallsOf(host.database, sessionId),
    estimate: async (steps, overrides, samples = 1) => {
      await learnPrices(steps.flat());
      return estimate(host, steps, overrides, samples);
    },
    estimateRun: async (debates, overrides) => {
      await learnPrices(debates.flatMap(({ steps }) => steps.flat()));
      return estimateRun(host, debates, overrides);
    },
    requireKeepableBudget: (budgetUsd, voices, spent) =>
      requireKeepableBudget(host, budgetUsd, voices, spent),
    spending: () => spendingOf(host),
    price: (choice) => priceOf(host, serverOf(choice), choice.model),
    prices: (chosen) => priceRows(host, chosen),
    list: async (endpoint) => {
      const server = serverOf(endpoint);
      return catalogue.names(server, await keys.forListing(server));
    },
    test: (choice) => testConnection(caller, choice),
    localServers: () => catalogue.localServers(),
    keySource: async (endpoint) =>
      endpoint.provider === 'custom' && endpoint.baseUrl === null ? 'none' : keys.source(serverOf(endpoint)),
    setKey: async (endpoint, key) => keys.save(serverOf(endpoint), key),
  };
}
