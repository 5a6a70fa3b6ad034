import { resolve } from 'node:path';
import { badInput } from '../../../shared/errors';
import { listed, plural } from '../../../shared/figures';
import { entrySetupSchema, listSetupSchema, marketChoiceSchema } from '../../../shared/watch/lists';
import { WATCH_SETTING_LABELS, watchSettingsSchema } from '../../../shared/watch/settings';
import type { WatchEntry } from '../../../shared/watch/views';
import type { Core } from '../../app/core';
import { FIRST_LIST } from '../../app/watch/adding';
import { said, tableLines, wrapped } from '../print/layout';
import { validated } from '../requests';
import { userFile } from '../../sources/files/user-file';
import { withCore } from '../with-core';
import { findEntries, findList, findOrCreateList } from './finding';
import type { WatchFlags, WatchInvocation } from './flags';
import { listLines, ownSetupLines } from './lines';
import { entrySetupFrom, listSetupFrom, readValue, valid } from './setup';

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

/** So that a slip in the flags changes nothing. */
function trySetup(flags: WatchFlags): void {
  entrySetupFrom(flags, entrySetupSchema.parse({}), listSetupSchema.parse({}));
}

export async function add({ operands, flags, terminal }: WatchInvocation): Promise<number> {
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
  return withCore(flags, async (core) => {
    const listId = flags.list === undefined ? undefined : findOrCreateList(core, flags.list).id;
    const results = await core.watch.add({ ...request, listId });
    const failed = results.filter(({ status }) => status === 'failed');
    if (results.length === 1 && failed[0]) throw badInput(failed[0].message);
    setUpEntries(
      core,
      results.flatMap(({ id }) => id ?? []),
      flags,
    );
    const lines = results.flatMap(({ text, status, symbol, checked, message }) => {
      const word = status === 'added' && !checked ? 'unchecked' : status;
      return wrapped(word.padEnd(11), terminal.paint(`${symbol ?? text}: ${message}`), terminal);
    });
    if (flags.json) terminal.json(results);
    else terminal.print(lines.join('\n'));
    return failed.length > 0 ? 2 : 0;
  });
}

export function set({ operands, flags, terminal }: WatchInvocation): Promise<number> {
  return withCore(flags, (core) => {
    const { lists } = core.watch;
    if (operands.length === 0) {
      listSetupFrom(flags, listSetupSchema.parse({}));
      const before = findOrCreateList(core, flags.list ?? lists.view().lists[0]?.name ?? FIRST_LIST);
      const list = lists.updateList({ id: before.id, setup: listSetupFrom(flags, before) });
      if (flags.json) terminal.json(list);
      else terminal.print(listLines(list, terminal).join('\n'));
      return 0;
    }
    trySetup(flags);
    const ids = findEntries(core, operands).map(({ id }) => id);
    const entries = setUpEntries(
      core,
      ids,
      flags,
      flags.list === undefined ? undefined : findOrCreateList(core, flags.list).id,
    );
    if (flags.json) terminal.json(entries);
    else terminal.print(entries.flatMap((entry) => ownSetupLines(entry, terminal)).join('\n'));
    return 0;
  });
}

const acting =
  (action: 'remove' | 'pause' | 'resume', done: string) =>
  ({ operands, flags, terminal }: WatchInvocation): Promise<number> =>
    withCore(flags, (core) => {
      const entries = findEntries(core, operands).map(({ id, symbol }) => ({ id, symbol }));
      core.watch.lists[action](entries.map(({ id }) => id));
      if (flags.json) terminal.json(entries);
      else
        terminal.print(said(`${done} ${listed(entries.map(({ symbol }) => symbol))}.`, terminal).join('\n'));
      return 0;
    });

export const remove = acting('remove', 'Removed');
export const pause = acting('pause', 'Paused');
export const resume = acting('resume', 'Resumed');

export function removeList({ argument, flags, terminal }: WatchInvocation): Promise<number> {
  return withCore(flags, (core) => {
    const { id, name } = findList(core, argument);
    const symbols = core.watch.lists
      .view()
      .entries.filter(({ listId }) => listId === id)
      .map(({ symbol }) => symbol);
    core.watch.lists.removeList(id);
    if (flags.json) terminal.json({ id, name, symbols });
    else terminal.print(terminal.paint(`Removed "${name}" with ${plural(symbols.length, 'symbol')}.`));
    return 0;
  });
}

export function settings({ operands, flags, terminal }: WatchInvocation): Promise<number> {
  const names = watchSettingsSchema.keyof().options;
  const changes = operands.map((change) => {
    const [name = '', text] = change.split('=');
    if (text !== undefined && Object.hasOwn(WATCH_SETTING_LABELS, name)) return [name, readValue(text)];
    throw badInput(`"${change}" is not a setting; write NAME=VALUE, with one of ${names.join(', ')}.`);
  });
  return withCore(flags, (core) => {
    const watch = valid(watchSettingsSchema, {
      ...core.settings.get().watch,
      ...Object.fromEntries(changes),
    });
    if (changes.length > 0) core.settings.update({ watch });
    const rows = names.map((name) => [name, String(watch[name]), WATCH_SETTING_LABELS[name]]);
    if (flags.json) terminal.json(watch);
    else terminal.print(tableLines([['name', 'value', 'meaning'], ...rows], terminal).join('\n'));
    return 0;
  });
}
