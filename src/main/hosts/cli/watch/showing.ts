import { plural } from '../../../../shared/figures';
import { channelProblems } from '../../../../shared/watch/delivery/channels';
import type { Core } from '../../../app/core';
import { paragraph } from '../../../features/export/report/blocks';
import { answering } from '../answer';
import type { Output } from '../render';
import { findList, watchedSpelling } from './finding';
import {
  NO_MONITOR,
  alertOutput,
  entriesOutput,
  failuresOutput,
  fromNow,
  ownSetupOutput,
  setupOutput,
} from './output';
import type { WatchFlags } from './setup';

const NOTHING_WATCHED = 'Nothing is watched yet. "rostrum watch add SYMBOL" begins a list.';
const SHOWN_ALERTS = 20;
const SHOWN_FAILURES = 3;

async function channelsOutput({ delivery }: Core): Promise<Output> {
  return channelProblems(await delivery.channels()).map((line) => ['', paragraph(line)]);
}

export const list = answering<WatchFlags>(async (core, { flags }) => {
  const only = flags.list === undefined ? null : findList(core, flags.list).id;
  const entries = core.watch.lists.view().entries.filter(({ listId }) => listId === (only ?? listId));
  if (entries.length === 0) return { json: entries, output: NOTHING_WATCHED };
  return {
    json: entries,
    output: !flags.json && [entriesOutput(entries, core.clock.now()), await channelsOutput(core)],
  };
});

export const lists = answering(({ watch }) => {
  const view = watch.lists.view();
  const differing = view.entries.filter(
    ({ setup }) => setup.schedule ?? setup.levels.length + Object.keys(setup.triggers).length > 0,
  );
  const output = view.lists.map((one) => [
    setupOutput(one),
    differing.filter(({ listId }) => listId === one.id).map(ownSetupOutput),
  ]);
  return { json: view.lists, output: output.length > 0 ? output : NOTHING_WATCHED };
});

export const alerts = answering<WatchFlags>(({ watch }, { argument, flags }) => {
  const symbol = argument ? watchedSpelling(watch.lists.view().entries, argument) : undefined;
  const limit = flags.limit ?? (flags.json ? Number.MAX_SAFE_INTEGER : SHOWN_ALERTS);
  const found = watch.alerts({ symbol, unreadOnly: flags.unread, limit: limit + Number(!flags.json) });
  const shown = found.slice(0, limit);
  if (flags.markRead) watch.markRead(shown.map(({ id }) => id));
  if (found.length === 0)
    return { json: shown, output: `There are no ${flags.unread ? 'unread ' : ''}alerts.` };
  const more = found.length > limit && ['', 'There are older ones; --limit shows more.'];
  return { json: shown, output: !flags.json && [shown.map((alert) => ['', alertOutput(alert)]), more] };
});

export const status = answering(async (core) => {
  const { watch, clock } = core;
  const now = watch.status();
  const output = [
    now.monitor === 'nobody' ? NO_MONITOR : 'A monitor is running.',
    `${plural(now.watched, 'symbol')}, ${now.paused} paused, ${now.failing} failing. Next check: ${now.nextCheckAt ? fromNow(now.nextCheckAt, clock.now()) : 'none'}.`,
    `${plural(now.unread, 'unread alert')}. ${plural(now.modelDebatesToday, 'model debate')} today.`,
    failuresOutput(watch.lists.view().entries, SHOWN_FAILURES),
    await channelsOutput(core),
  ];
  return { json: now, output };
});
