import { useEffect, type ReactNode } from 'react';
import { isQuiet } from '../../shared/watch/delivery/settings';
import { plural } from '../../shared/figures';
import type { Alert } from '../../shared/watch/views';
import { api } from '../engine';
import { linkTo } from '../route';
import { useSettings } from '../settings/settings-store';
import { useNow } from '../ui/time';
import { useMonitorStatus } from './watch-store';

const openedAtMs = new Date().getTime();
const told = new Set<string>();

/** An alert is news again when its model debate gives another verdict. */
const keyOf = ({ id, action }: Alert): string => `${id}-${action}`;

/** A browser that has no notifications counts as having refused them. */
export const noticePermission = (): NotificationPermission => globalThis.Notification?.permission ?? 'denied';

async function announce(): Promise<void> {
  const [channels, unread] = await Promise.all([
    api.delivery.channels(),
    api.watch.alerts({ unreadOnly: true }),
  ]);
  // In any other state they are switched off, or the desktop app shows them itself.
  if (channels.find(({ channel }) => channel === 'system')?.state !== 'elsewhere') return;
  const fresh = unread.filter((alert) => !told.has(keyOf(alert)) && Date.parse(alert.at) >= openedAtMs);
  const [newest] = fresh;
  if (!newest) return;
  for (const alert of fresh) told.add(keyOf(alert));
  const only = fresh.length === 1 ? newest : null;
  // The tag keeps two open pages from showing it twice.
  const notice = new Notification(only?.title ?? plural(fresh.length, 'alert'), {
    body: only?.body ?? fresh.map(({ title }) => title).join('\n'),
    tag: `alert-${keyOf(newest)}`,
  });
  notice.addEventListener('click', () => {
    window.focus();
    location.hash = only?.sessionId ? linkTo('debate', only.sessionId) : linkTo('watchlist');
  });
}

/** A server has no system notifications, so a page that the user has allowed shows the browser's. */
function useBrowserNotices(unread: number | undefined): void {
  const isHeld = isQuiet(useSettings().delivery.quietHours, useNow());
  useEffect(() => {
    // The inbox has the alert whatever happens here.
    if (unread && !isHeld && noticePermission() === 'granted') announce().catch(() => {});
  }, [unread, isHeld]);
}

export function UnreadCount(): ReactNode {
  const unread = useMonitorStatus().data?.unread;
  useBrowserNotices(unread);
  if (!unread) return null;
  return (
    <span className="unread-count" role="img" aria-label={plural(unread, 'unread alert')}>
      {unread > 99 ? '99+' : unread}
    </span>
  );
}
