import type { ReactNode } from 'react';
import type { GivenFile } from '../../../shared/portfolio/imports';
import { Select } from '../../ui/fields';
import { preview, type Draft } from './import-store';

/** What a file may leave open. */
export function ReadingOptions({ draft }: { draft: Draft }): ReactNode {
  const { file } = draft;
  const reread = (change: Partial<GivenFile>): Promise<void> => preview({ ...file, ...change }, draft);
  return (
    <details>
      <summary>Dates and numbers</summary>
      <div className="grid">
        <Select
          label="Dates"
          value={file.dateOrder ?? ''}
          options={{ '': 'As the file shows', dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' }}
          onChange={(order) => void reread({ dateOrder: order || undefined })}
        />
        <Select
          label="Numbers"
          value={file.decimal ?? ''}
          options={{ '': 'As the file shows', point: '1,234.56', comma: '1.234,56' }}
          onChange={(mark) => void reread({ decimal: mark || undefined })}
        />
      </div>
    </details>
  );
}
