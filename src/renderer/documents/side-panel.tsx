import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useKeyDown } from '../ui/keyboard';

interface SidePanelProps {
  title: string;
  /** Stands under the title, and does not scroll. */
  about: ReactNode;
  children: ReactNode;
  onClose(): void;
}

/** It takes the chart's place and leaves the rest in use, so that a claim and its source are read side by side. */
export function SidePanel({ title, about, children, onClose }: SidePanelProps): ReactNode {
  const panel = useRef<HTMLDivElement>(null);
  const [opener] = useState(document.activeElement);
  useEffect(() => {
    panel.current?.focus();
    return () => {
      // If the reader has gone on to another control, the keyboard stays there.
      if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
    };
  }, [opener]);
  useKeyDown(({ key, defaultPrevented }) => {
    if (key === 'Escape' && !defaultPrevented && !document.querySelector('dialog[open]')) onClose();
  });
  return (
    <div ref={panel} className="side-panel" role="dialog" aria-label={title} tabIndex={-1}>
      <div className="about">
        <div className="row top">
          <h2 className="grow">
            <bdi>{title}</bdi>
          </h2>
          <button onClick={onClose}>Close</button>
        </div>
        {about}
      </div>
      {children}
    </div>
  );
}
