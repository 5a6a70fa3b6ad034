import { resolve } from 'node:path';
import { badInput } from '../../../../shared/errors';
import { listed, plural } from '../../../../shared/figures';
import { entrySetupSchema, listSetupSchema, marketChoiceSchema } from '../../../../shared/watch/lists';
import { describeWatchedPlan } from '../../../../shared/watch/plans';
import { WATCH_SETTING_LABELS, watchSettingsSchema } from '../../../../shared/watch/settings';
import type { WatchEntry } from '../../../../shared/watch/views';
import type { Core } from '../../../app/core';
import { paragraph, paragraphs, table } from '../../../features/export/report/blocks';
import { FIRST_LIST } from '../../../features/watch/adding';
import { userFile } from '../../../sources/files/user-file';
import { answering, withCore } from '../answer';
import type { Flags } from '../flags';
import type { Handler } from '../invocation';
import { labelled } from '../render';
import { valid, validated } from '../requests';
import { findEntries, findList, findOrCreateList } from './finding';
import { NO_MONITOR, ownSetupOutput, setupOutput } from './output';
import { entrySetupFrom, listSetupFrom, readValue, type WatchFlags, type WatchInvocation } from './setup';

function setUpEntries(
  { watch }: Core,
  ids: readonly number[],
  flags: WatchFlags,
  listId?: number,
): WatchEntry[] {
  const { lists, entries } = watch.lists.view();
  for (const entry of entries.filter(({ id }) => ids.includes(id))) {
    const list = lists.find(({ id }) => id === (listId ?? entry.listId));
    if (list)
      watch.lists.updateEntry({ id: entry.id, listId, setup: entrySetupFrom(flags, entry.setup, list) });
  }
  return watch.lists.view().entries.filter(({ id }) => ids.includes(id));
}

const chosenListId = (core: Core, { list }: WatchFlags): number | undefined =>
  list === undefined ? undefined : findOrCreateList(core, list).id;

/** Refuses bad flags before anything is changed. */
function trySetup(flags: WatchFlags): void {
  entrySetupFrom(flags, entrySetupSchema.parse({}), listSetupSchema.parse({}));
}

export async function add(invocation: WatchInvocation): Promise<number> {
  const { operands, flags } = invocation;
  const { prices, dateOrder, decimal, currency } = flags;
  if (prices !== undefined && (operands.length !== 1 || flags.from !== undefined)) {
    throw badInput('A price file is for one symbol; write it as "watch add SYMBOL --prices FILE".');
  }
  trySetup(flags);
  const request = {
    ...validated(marketChoiceSchema, flags),
    text: operands.join('\n'),
    file: flags.from === undefined ? undefined : await userFile(flags.from, {}),
    prices: prices === undefined ? undefined : { path: resolve(prices), dateOrder, decimal, currency },
  };
  return withCore(invocation, async (core) => {
    const results = await core.watch.add({ ...request, listId: chosenListId(core, flags) });
    const failed = results.filter(({ status }) => status === 'failed');
    if (results.length === 1 && failed[0]) throw badInput(failed[0].message);
    const ids = results.flatMap(({ id }) => id ?? []);
    setUpEntries(core, ids, flags);
    const output = results.map(({ text, status, symbol, checked, message }) => {
      const word = status === 'added' && !checked ? 'unchecked' : status;
      return labelled(word.padEnd(11), `${symbol ?? text}: ${message}`);
    });
    return { json: results, output, exitCode: failed.length > 0 ? 2 : 0 };
  });
}

export const set = answering<WatchFlags>((core, { operands, flags }) => {
  const { lists } = core.watch;
  if (operands.length === 0) {
    listSetupFrom(flags, listSetupSchema.parse({}));
    const before = findOrCreateList(core, flags.list ?? lists.view().lists[0]?.name ?? FIRST_LIST);
    const list = lists.updateList({ id: before.id, setup: listSetupFrom(flags, before) });
    return { json: list, output: setupOutput(list) };
  }
  trySetup(flags);
  const ids = findEntries(core, operands).map(({ id }) => id);
  const entries = setUpEntries(core, ids, flags, chosenListId(core, flags));
  return { json: entries, output: entries.map(ownSetupOutput) };
});

export const plan = answering<Flags & { undo?: boolean }>(async ({ watch }, { argument, flags }) => {
  if (flags.undo) {
    if (!watch.planStatus(argument).watched)
      throw badInput(`The plan of session ${argument} is not watched.`);
    return { json: watch.unwatchPlan(argument), output: 'The plan is no longer watched.' };
  }
  const { replaces } = watch.planStatus(argument);
  const status = await watch.watchPlan(argument);
  const { symbol, timeframe, watched, problem } = status;
  const lines = [
    watched && `${symbol}: ${describeWatchedPlan(watched, timeframe)}`,
    replaces && `That replaces the levels of ${replaces}.`,
    problem && `Not being checked: ${problem}`,
    watch.status().monitor === 'nobody' ? NO_MONITOR : null,
  ];
  return { json: status, output: paragraphs(lines.filter((line) => line !== null)) };
});

function acting(action: 'remove' | 'pause' | 'resume', done: string): Handler {
  return answering((core, { operands }) => {
    const entries = findEntries(core, operands).map(({ id, symbol }) => ({ id, symbol }));
    core.watch.lists[action](entries.map(({ id }) => id));
    return { json: entries, output: paragraph(`${done} ${listed(entries.map(({ symbol }) => symbol))}.`) };
  });
}

export const remove = acting('remove', 'Removed');
export const pause = acting('pause', 'Paused');
export const resume = acting('resume', 'Resumed');

export const removeList = answering((core, { argument }) => {
  const { id, name } = findList(core, argument);
  const symbols = core.watch.lists
    .view()
    .entries.filter(({ listId }) => listId === id)
    .map(({ symbol }) => symbol);
  core.watch.lists.removeList(id);
  return {
    json: { id, name, symbols },
    output: `Removed "${name}" with ${plural(symbols.length, 'symbol')}.`,
  };
});

export function settings(invocation: WatchInvocation): Promise<number> {
  const names = watchSettingsSchema.keyof().options;
  const changes = invocation.operands.map((change) => {
    const [name = '', text] = change.split('=');
    if (text !== undefined && Object.hasOwn(WATCH_SETTING_LABELS, name)) return [name, readValue(text)];
    throw badInput(`"${change}" is not a setting; write NAME=VALUE, with one of ${names.join(', ')}.`);
  });
  return withCore(invocation, (core) => {
    const watch = valid(watchSettingsSchema, {
      ...core.settings.get().watch,
      ...Object.fromEntries(changes),
    });
    if (changes.length > 0) core.settings.update({ watch });
    const rows = names.map((name) => [name, String(watch[name]), WATCH_SETTING_LABELS[name]]);
    return { json: watch, output: table(['name', 'value', 'meaning'], rows) };
  });
}
