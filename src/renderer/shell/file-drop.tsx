import { useEffect, useState, type ReactNode } from 'react';
import { openFile } from '../debate/setup/setup-store';
import { takeDocuments } from '../documents/dropped-files';
import { openBrokerFiles } from '../portfolio/import/import-store';
import type { Route } from '../route';

interface DropTarget {
  invitation: string;
  take(files: [File, ...File[]]): unknown;
}

/** The other screens take several kinds of table, each through a button, so only a document is known there by its look. */
const DROP_TARGETS: Partial<Record<Route['screen'], DropTarget>> = {
  debate: {
    invitation: 'Drop a price file to open it, or a PDF, transcript or page to add it',
    take: (files) => takeDocuments(files, openFile),
  },
  portfolio: { invitation: "Drop a broker's files to preview them", take: openBrokerFiles },
};
const ELSEWHERE: DropTarget = {
  invitation:
    "Drop a PDF, transcript or page to add it. Prices go on Debate, and a broker's files on Portfolio",
  take: takeDocuments,
};

/** Every drop is caught, or a browser would leave the page to show the file. */
export function FileDrop({ screen }: { screen: Route['screen'] }): ReactNode {
  const target = DROP_TARGETS[screen] ?? ELSEWHERE;
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          handle(event);
        },
        listening,
      );
    on('dragover', () => setHovering(true));
    on('dragleave', (event) => setHovering(event.relatedTarget !== null));
    on('drop', ({ dataTransfer }) => {
      setHovering(false);
      const [first, ...others] = dataTransfer?.files ?? [];
      if (first) target.take([first, ...others]);
    });
    return () => listening.abort();
  }, [target]);
  return hovering ? <div className="veil drop">{target.invitation}</div> : null;
}
