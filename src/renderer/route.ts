import { useSyncExternalStore } from 'react';

export const SCREENS = {
  debate: 'Debate',
  portfolio: 'Portfolio',
  sessions: 'Sessions',
  settings: 'Settings',
};
export type Screen = keyof typeof SCREENS;
/** A harvest debate has a page, but no tab. */
type Page = Screen | 'harvest';

export interface Route {
  screen: Page;
  sessionId: string | null;
}

export function linkTo(screen: Page, sessionId?: string | null): string {
  return `#/${screen}${sessionId ? `/${sessionId}` : ''}`;
}

export const pageOf = ({ format }: { format: string }): Page => (format === 'harvest' ? 'harvest' : 'debate');

export function go(screen: Page, sessionId?: string): void {
  location.hash = linkTo(screen, sessionId);
}

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

export function useRoute(): Route {
  const [, screen = '', sessionId] = useSyncExternalStore(subscribe, () => location.hash).split('/');
  return {
    screen:
      Object.hasOwn(SCREENS, screen) || (screen === 'harvest' && sessionId) ? (screen as Page) : 'debate',
    sessionId: sessionId || null,
  };
}
