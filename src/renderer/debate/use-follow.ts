import { useEffect, useRef, type RefObject } from 'react';

const NEAR_END_PX = 40;

/**
 * Keeps the newest words of a running debate in view, until the reader scrolls back.
 * When the debate ends, someone who was following is taken to its outcome at the top.
 */
export function useFollow(isRunning: boolean): RefObject<HTMLElement | null> {
  const scroller = useRef<HTMLElement>(null);
  useEffect(() => {
    const element = scroller.current;
    if (!element || !isRunning) return;
    let following = true;
    let lastTop = element.scrollTop;
    const noteScroll = (): void => {
      const { scrollTop, scrollHeight, clientHeight } = element;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) following = true;
      else if (scrollTop < lastTop) following = false;
      lastTop = scrollTop;
    };
    const follow = (): void => {
      // The scroll event comes a frame late, and new words must not undo a scroll that has just begun.
      noteScroll();
      if (following) element.scrollTop = element.scrollHeight;
      lastTop = element.scrollTop;
    };
    const growth = new MutationObserver(follow);
    growth.observe(element, { childList: true, characterData: true, subtree: true });
    element.addEventListener('scroll', noteScroll);
    follow();
    return () => {
      growth.disconnect();
      element.removeEventListener('scroll', noteScroll);
      if (following) element.scrollTop = 0;
    };
  }, [isRunning]);
  return scroller;
}
