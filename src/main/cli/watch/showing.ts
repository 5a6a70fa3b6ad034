import { channelProblems } from '../../../shared/delivery/channels';
import { plural } from '../../../shared/figures';
import type { Core } from '../../app/core';
import { said } from '../print/layout';
import type { Terminal } from '../terminal';
import { withCore } from '../with-core';
import { findList, watchedSpelling } from './finding';
import type { WatchInvocation } from './flags';
import { alertLines, entryLines, failureLines, fromNow, listLines, ownSetupLines } from './lines';

const NOTHING_WATCHED = 'Nothing is watched yet. "rostrum watch add SYMBOL" begins a list.';
const SHOWN_ALERTS = 20;
const SHOWN_FAILURES = 3;

async function channelLines({ delivery }: Core, terminal: Terminal): Promise<string[]> {
  return channelProblems(await delivery.channels()).flatMap((line) => ['', ...said(line, terminal)]);
}

export function list({ flags, terminal }: WatchInvocation): Promise<number> {
  return withCore(flags, async (core) => {
    const only = flags.list === undefined ? null : findList(core, flags.list).id;
    const entries = core.watch.lists.view().entries.filter(({ listId }) => listId === (only ?? listId));
    if (flags.json) terminal.json(entries);
    else if (entries.length === 0) terminal.print(NOTHING_WATCHED);
    else
      terminal.print(
        [...entryLines(entries, core.clock.now(), terminal), ...(await channelLines(core, terminal))].join(
          '\n',
        ),
      );
    return 0;
  });
}

export function lists({ flags, terminal }: WatchInvocation): Promise<number> {
  return withCore(flags, ({ watch }) => {
    const view = watch.lists.view();
    const differing = view.entries.filter(
      ({ setup }) => setup.schedule ?? setup.levels.length + Object.keys(setup.triggers).length > 0,
    );
    const blocks = view.lists.map((one) => [
      ...listLines(one, terminal),
      ...differing
        .filter(({ listId }) => listId === one.id)
        .flatMap((entry) => ownSetupLines(entry, terminal)),
    ]);
    if (flags.json) terminal.json(view.lists);
    else terminal.print(blocks.map((lines) => lines.join('\n')).join('\n\n') || NOTHING_WATCHED);
    return 0;
  });
}

export function alerts({ argument, flags, terminal }: WatchInvocation): Promise<number> {
  return withCore(flags, ({ watch }) => {
    const symbol = argument ? watchedSpelling(watch.lists.view().entries, argument) : undefined;
    const limit = flags.limit ?? (flags.json ? Number.MAX_SAFE_INTEGER : SHOWN_ALERTS);
    const found = watch.alerts({ symbol, unreadOnly: flags.unread, limit: limit + Number(!flags.json) });
    const shown = found.slice(0, limit);
    const blocks = shown.map((alert) => alertLines(alert, terminal).join('\n'));
    if (found.length > limit) blocks.push('There are older ones; --limit shows more.');
    if (flags.json) terminal.json(shown);
    else terminal.print(blocks.join('\n\n') || `There are no ${flags.unread ? 'unread ' : ''}alerts.`);
    if (flags.markRead) watch.markRead(shown.map(({ id }) => id));
    return 0;
  });
}

export function status({ flags, terminal }: WatchInvocation): Promise<number> {
  return withCore(flags, async (core) => {
    const { watch, clock } = core;
    const now = watch.status();
    const lines = [
      now.monitor === 'nobody'
        ? 'No monitor is running. Open the app, or use "rostrum watch run".'
        : 'A monitor is running.',
      `${plural(now.watched, 'symbol')}, ${now.paused} paused, ${now.failing} failing. Next check: ${now.nextCheckAt ? fromNow(now.nextCheckAt, clock.now()) : 'none'}.`,
      `${plural(now.unread, 'unread alert')}. ${plural(now.modelDebatesToday, 'model debate')} today.`,
      ...failureLines(watch.lists.view().entries, terminal, SHOWN_FAILURES),
      ...(await channelLines(core, terminal)),
    ];
    if (flags.json) terminal.json(now);
    else terminal.print(lines.join('\n'));
    return 0;
  });
}
