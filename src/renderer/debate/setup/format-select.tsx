import { useEffect, type ReactNode } from 'react';
import { FORMAT_NAMES, formatSchema } from '../../../shared/debate/seats';
import { useSettings } from '../../settings/settings-store';
import { Select } from '../../ui/fields';
import { chooseFormat, choosePanel, formatOf, useSetup } from './setup-store';

const PANEL = 'panel:';

/** The formats, then the user's panels, each of which is a war room. */
export function FormatSelect(): ReactNode {
  const setup = useSetup();
  const { format: chosen, roster } = setup.options;
  const format = formatOf(setup);
  const names = useSettings().agents.panels.map(({ name }) => name);
  const isGone = typeof roster === 'string' && !names.includes(roster);
  useEffect(() => {
    if (isGone) chooseFormat(undefined);
  }, [isGone]);
  return (
    <Select<string>
      label="Format"
      value={typeof roster === 'string' ? PANEL + roster : (chosen ?? '')}
      options={[
        ['', format && !chosen ? `${FORMAT_NAMES[format]} (auto)` : 'Automatic'],
        ...formatSchema.options.map((name) => [name, FORMAT_NAMES[name]] as const),
        ...names.map((name) => [PANEL + name, `Panel: ${name}`] as const),
      ]}
      onChange={(value) =>
        value.startsWith(PANEL)
          ? choosePanel(value.slice(PANEL.length))
          : chooseFormat(formatSchema.safeParse(value).data)
      }
    />
  );
}
