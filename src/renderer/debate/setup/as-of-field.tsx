import { useState, type ReactNode } from 'react';
import { changeData, useSetup } from './setup-store';

export function AsOfField(): ReactNode {
  const data = useSetup((setup) => setup.data);
  const pastDate = useSetup((setup) => setup.pastDate);
  // A year passes through 0002, 0020 and 0202 as it is typed, and those are not dates to load.
  const [unfinished, setUnfinished] = useState<string | null>(null);
  return (
    <label className="field" title="The debate knows nothing after the end of this day. Empty is the latest.">
      <span>As of</span>
      <input
        type="date"
        max="9999-12-31"
        disabled={!data}
        value={unfinished ?? data?.asOf ?? pastDate ?? ''}
        onBlur={() => setUnfinished(null)}
        onChange={({ target: { value } }) => {
          const isUnfinished = value.startsWith('0');
          setUnfinished(isUnfinished ? value : null);
          if (!isUnfinished) changeData({ asOf: value || undefined });
        }}
      />
    </label>
  );
}
