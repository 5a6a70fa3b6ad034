import { useSyncExternalStore } from 'react';

export const SCREENS = { debate: 'Debate', sessions: 'Sessions', settings: 'Settings' };
export type Screen = keyof typeof SCREENS;

export interface Route {
  screen: Screen;
  sessionId: string | null;
}

export function linkTo(screen: Screen, sessionId?: string | null): string {
  return `#/${screen}${sessionId ? `/${sessionId}` : ''}`;
}

export function go(screen: Screen, sessionId?: string): void {
  location.hash = linkTo(screen, sessionId);
}

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

export function useRoute(): Route {
  const [, screen = '', sessionId] = useSyncExternalStore(subscribe, () => location.hash).split('/');
  return {
    screen: Object.hasOwn(SCREENS, screen) ? (screen as Screen) : 'debate',
    sessionId: sessionId || null,
  };
}
