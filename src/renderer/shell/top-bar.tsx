import { useState, type ReactNode } from 'react';
import type { AppInfo } from '../../shared/api';
import { SCREENS, type Screen } from '../../shared/places';
import { orpc, useQuery } from '../engine';
import { linkTo, pageOf, type Route } from '../route';
import { UnreadCount } from '../watch/unread-count';
import { CommandPalette } from './command-palette';

/** The tab that stays lit on a page with none of its own. */
const TAB_OF: Partial<Record<Route['screen'], Screen>> = {
  harvest: 'portfolio',
  replay: 'sessions',
  compare: 'sessions',
};

interface TopBarProps {
  screen: Route['screen'];
  sessionId: string | null;
  info: AppInfo;
}

export function TopBar({ screen, sessionId, info }: TopBarProps): ReactNode {
  // After a visit to Settings, the Debate tab leads back to the session that was open.
  const [lastOpen, setLastOpen] = useState(sessionId);
  if (screen === 'debate' && sessionId !== lastOpen) setLastOpen(sessionId);
  const running = useQuery(orpc.sessions.running.queryOptions({ refetchInterval: 1500 }));
  return (
    <header className="top-bar">
      <span className="brand">Rostrum</span>
      <nav aria-label="Screens">
        {(Object.keys(SCREENS) as Screen[]).map((name) => (
          <a
            key={name}
            href={linkTo(name, name === 'debate' ? lastOpen : null)}
            aria-current={name === (TAB_OF[screen] ?? screen) ? 'page' : undefined}
          >
            {SCREENS[name]}
            {name === 'watchlist' && <UnreadCount />}
          </a>
        ))}
      </nav>
      <div className="running">
        {running.data?.slice(0, 5).map(({ id, symbol, format }) => (
          <a key={id} className="tag" href={linkTo(pageOf({ format }), id)}>
            <span className="pulse" aria-hidden /> {symbol} running
          </a>
        ))}
      </div>
      {info.offline && <span className="tag warn">Offline</span>}
      <CommandPalette />
    </header>
  );
}
