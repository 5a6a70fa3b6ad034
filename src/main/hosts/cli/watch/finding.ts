import { badInput } from '../../../../shared/errors';
import { listNameSchema } from '../../../../shared/watch/lists';
import type { WatchEntry, WatchList } from '../../../../shared/watch/views';
import type { Core } from '../../../app/core';
import { guessSymbol } from '../../../sources/markets/spelling';
import { valid } from '../requests';

function listNamed({ watch }: Core, name: string): WatchList | undefined {
  return watch.lists.view().lists.find((list) => list.name.toLowerCase() === name.trim().toLowerCase());
}

export function findList(core: Core, name: string): WatchList {
  const list = listNamed(core, name);
  if (!list) throw badInput(`There is no list "${name}". "rostrum watch lists" shows them.`);
  return list;
}

export function findOrCreateList(core: Core, name: string): WatchList {
  return listNamed(core, name) ?? core.watch.lists.createList(valid(listNameSchema, name));
}

/** The spelling under which a typed symbol is watched: `btc` finds BTC/USDT. */
export function watchedSpelling(entries: readonly WatchEntry[], typed: string): string {
  const exact = entries.find(({ symbol }) => symbol.toUpperCase() === typed.trim().toUpperCase());
  return exact?.symbol ?? guessSymbol(typed)?.symbol ?? typed;
}

/** Refuses them all if one is not watched. */
export function findEntries({ watch }: Core, symbols: readonly string[]): WatchEntry[] {
  const { entries } = watch.lists.view();
  return symbols.flatMap((typed) => {
    const spelling = watchedSpelling(entries, typed);
    const found = entries.filter(({ symbol }) => symbol === spelling);
    if (found.length === 0) throw badInput(`${typed} is not watched. "rostrum watch list" shows what is.`);
    return found;
  });
}
