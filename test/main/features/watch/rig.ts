import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as turn, setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { createCore } from '../../../../src/main/app/core';
import { memorySecrets } from '../../../../src/main/platform/system-host';
import { messageOf } from '../../../../src/shared/errors';
import { DAY_MS } from '../../../../src/shared/time';
import { entrySetupSchema, listSetupSchema } from '../../../../src/shared/watch/lists';
import { TRIGGER_KINDS } from '../../../../src/shared/watch/triggers';
import { toCsv } from '../../../support/generated-candles';
import { manualClock } from '../../../support/manual-clock';
import { startMarketServer, type MarketServerOptions } from '../../../support/market-server';
import { tempFolder } from '../../../support/temp-folder';
import { testData } from '../../../support/test-data';

/** Waits this short only pace requests or poll a debate, so they pass by themselves. */
const PACING_MS = 7999;

export function watchClock(start: string) {
  const clock = manualClock(start);
  return {
    ...clock,
    sleep: (durationMs, signal?) =>
      durationMs > PACING_MS
        ? clock.sleep(durationMs, signal)
        : delay(durationMs / 50, undefined, { signal }),
  };
}

/** The real engine on a manual clock. Without `market` it is offline. */
export async function watchRig(start: string, market?: MarketServerOptions) {
  const [clock, home] = [watchClock(start), tempFolder()];
  const server = market && (await startMarketServer({ now: clock.now, ...market }));
  if (server) onTestFinished(server.close);
  const machine = { onBattery: false, notices: [] };
  const open = new Set<ReturnType<typeof createCore>>();

  function openCore(env = {}) {
    const core = createCore({
      kind: 'desktop',
      home,
      clock,
      fetch,
      offline: !server,
      env: { ...env, ...(server && { ROSTRUM_DATA_MIRROR: server.url }) },
      secrets: memorySecrets(),
      shell: {
        onBattery: () => machine.onBattery,
        onWake: () => () => {},
        notify: async (notice) => void machine.notices.push(notice),
        startsAtLogin: () => false,
        setStartsAtLogin() {},
      },
    });
    core.watch.monitor.onFault = (error) => faults.push(messageOf(error));
    open.add(core);
    return core;
  }
  const faults: string[] = [];
  const close = (core) => open.delete(core) && core.close();
  onTestFinished(async () => {
    await Promise.all([...open].map(close));
    if (faults.length > 0) throw new Error(`The monitor met faults: ${faults.join('; ')}`);
  });

  /** Moves the clock in one jump, and waits for what the monitors then do. */
  async function goTo(time: string | number) {
    clock.advance(new Date(time).getTime() - clock.now());
    await turn();
    await Promise.all([...open].map(({ watch }) => watch.monitor.idle()));
  }

  function writePrices(name: string, candles) {
    writeFileSync(join(home, name), toCsv(candles));
    return { path: join(home, name) };
  }
  return { clock, home, server, machine, core: openCore(), openCore, close, goTo, writePrices };
}

/** Turns off every trigger of the first list but these. */
export function keepOnly({ watch }, triggers: Record<string, object>, schedule?) {
  const list = watch.lists.view().lists[0] ?? watch.lists.createList('Test');
  const all = Object.fromEntries(TRIGGER_KINDS.map((kind) => [kind, triggers[kind] ?? { on: false }]));
  watch.lists.updateList({ id: list.id, setup: listSetupSchema.parse({ triggers: all, schedule }) });
}

export function setUpEntry({ watch }, id: number, setup: object) {
  watch.lists.updateEntry({ id, setup: entrySetupSchema.parse(setup) });
}

/** Invented daily bars: `quiet` of them about 100 with a range of 2, then the given ones, each a close or a whole bar. */
export function bars(then: (number | object)[] = [], { quiet = 100, start = '2023-01-01' } = {}) {
  const steps = [...Array.from({ length: quiet }, (_, day) => 100 + (day % 2) * 0.2), ...then];
  return steps.map((step, day) => {
    const bar = (typeof step === 'number' ? { close: step } : step) as { close: number };
    const time = Date.parse(start) + day * DAY_MS;
    const usual = { open: bar.close, high: bar.close + 1, low: bar.close - 1, volume: 1000 };
    return { time, closedAt: time + DAY_MS - 1, ...usual, ...bar };
  });
}

export function realCandles(name: string) {
  const [, ...lines] = readFileSync(testData('prices', `${name}.csv`), 'utf8')
    .trim()
    .split(/\r?\n/);
  return lines.map((line) => {
    const [date, ...cells] = line.split(',');
    const [open, high, low, close, volume] = cells.map(Number);
    return {
      time: Date.parse(date),
      closedAt: Date.parse(date) + DAY_MS - 1,
      open,
      high,
      low,
      close,
      volume,
    };
  });
}

export const kindsOf = ({ reasons }) => [...new Set(reasons.map(({ trigger }) => trigger))].sort();

/** One watched price file, with only these triggers. */
export async function onFile(triggers, first = bars(), symbol = 'BTC/USDT') {
  const rig = await watchRig('2026-06-01T12:00Z');
  const { watch } = rig.core;
  keepOnly(rig.core, triggers);
  const [{ id }] = await watch.add({ text: symbol, prices: rig.writePrices('p.csv', first) });
  async function see(candles) {
    rig.writePrices('p.csv', candles);
    const { alerts, failed } = await watch.checkNow([id]);
    expect(failed).toEqual([]);
    return alerts;
  }
  /** Appends one bar at a time, and says which of them raised an alert. */
  async function alertsOn(then: (number | object)[]) {
    const raised = [];
    for (const at of then.keys()) if ((await see(bars(then.slice(0, at + 1)))).length > 0) raised.push(at);
    return raised;
  }
  return { ...rig, id, watch, see, alertsOn };
}
