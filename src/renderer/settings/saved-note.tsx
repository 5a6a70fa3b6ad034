import { useEffect, useState, type ReactNode } from 'react';
import { useSettings } from './settings-store';

const SHOWN_MS = 1500;

/** Settings have no Save button, so each stored change is acknowledged. */
export function SavedNote(): ReactNode {
  const settings = useSettings();
  // A save that changes nothing leaves the same object in the cache.
  const [acknowledged, setAcknowledged] = useState(settings);
  useEffect(() => {
    const timer = setTimeout(() => setAcknowledged(settings), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [settings]);
  return (
    <div className="saved" role="status">
      {settings !== acknowledged && <p className="popup">✓ Saved</p>}
    </div>
  );
}
