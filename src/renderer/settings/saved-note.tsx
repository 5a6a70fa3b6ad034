import { useEffect, useState, type ReactNode } from 'react';
import { useSettings } from './settings-store';

const SHOWN_MS = 1500;

/** Settings have no Save button, so each stored change is acknowledged. */
export function SavedNote(): ReactNode {
  const [shown, setShown] = useState(false);
  useEffect(() => {
    let timer: number | undefined;
    const unsubscribe = useSettings.subscribe((now, before) => {
      if (JSON.stringify(now) === JSON.stringify(before)) return;
      setShown(true);
      clearTimeout(timer);
      timer = window.setTimeout(() => setShown(false), SHOWN_MS);
    });
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, []);
  return (
    <div className="saved" role="status">
      {shown && <p className="popup">✓ Saved</p>}
    </div>
  );
}
