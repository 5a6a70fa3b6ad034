import { useEffect, useState, type ReactNode } from 'react';
import { openFile } from '../debate/setup/setup-store';

/** A price file may be dropped anywhere in the window. */
export function FileDrop(): ReactNode {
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
      const file = dataTransfer?.files[0];
      if (file) void openFile(file);
    });
    return () => listening.abort();
  }, []);
  return hovering ? <div className="veil drop">Drop a price file to open it</div> : null;
}
