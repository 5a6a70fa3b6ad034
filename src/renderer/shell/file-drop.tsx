import { useEffect, useState, type ReactNode } from 'react';
import { openFile } from '../debate/setup/setup-store';
import { openBrokerFiles } from '../portfolio/import/import-store';

/** A price file may be dropped anywhere in the window. With `imports`, dropped files are a broker's. */
export function FileDrop({ imports }: { imports: boolean }): ReactNode {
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
      const files = [...(dataTransfer?.files ?? [])];
      if (imports) void openBrokerFiles(files);
      else if (files[0]) void openFile(files[0]);
    });
    return () => listening.abort();
  }, [imports]);
  const invitation = imports ? "Drop a broker's files to preview them" : 'Drop a price file to open it';
  return hovering ? <div className="veil drop">{invitation}</div> : null;
}
