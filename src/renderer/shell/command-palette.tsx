import { Command } from 'cmdk';
import { useEffect, useState, type ReactNode } from 'react';
import { chooseFile, debateSample, focusSearch } from '../debate/setup/setup-store';
import { api } from '../engine';
import { chooseBrokerFiles } from '../portfolio/import/import-store';
import { SCREENS, go, pageOf, type Screen } from '../route';
import { saveSettings, useLook } from '../settings/settings-store';
import { useQuery } from '../ui/use-query';

export function CommandPalette(): ReactNode {
  const [open, setOpen] = useState(false);
  const sessions = useQuery(open ? 'sessions' : null, () => api.sessions.list());
  const otherTheme = useLook().theme === 'dark' ? 'light' : 'dark';
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'k' || !(event.metaKey || event.ctrlKey)) return;
      event.preventDefault();
      setOpen((wasOpen) => !wasOpen);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  const item = (name: string, act: () => unknown, id = ''): ReactNode => (
    <Command.Item
      key={name + id}
      value={`${name} ${id}`}
      onSelect={() => {
        setOpen(false);
        // After the dialog has given the focus back, so that a command can take it.
        setTimeout(act);
      }}
    >
      {name}
    </Command.Item>
  );
  return (
    <>
      <button className="quiet" onClick={() => setOpen(true)}>
        Commands <kbd>{navigator.userAgent.includes('Mac') ? '⌘K' : 'Ctrl K'}</kbd>
      </button>
      <Command.Dialog
        open={open}
        onOpenChange={setOpen}
        label="Commands"
        contentClassName="palette"
        overlayClassName="veil"
      >
        <Command.Input placeholder="Type a command, or the symbol of a past session" />
        <Command.List>
          <Command.Empty>Nothing matches.</Command.Empty>
          {item('New debate', focusSearch)}
          {item('Open a price file', chooseFile)}
          {item("Import a broker's files", chooseBrokerFiles)}
          {item('Debate the sample', debateSample)}
          {(Object.keys(SCREENS) as Screen[]).map((screen) =>
            item(`Go to ${SCREENS[screen]}`, () => go(screen)),
          )}
          {item(`Use the ${otherTheme} theme`, () =>
            saveSettings(({ appearance }) => ({ appearance: { ...appearance, theme: otherTheme } })),
          )}
          {sessions.data
            ?.slice(0, 50)
            .map(({ id, symbol, asOf, verdict, plan, status, format }) =>
              item(
                `${symbol} as of ${asOf.slice(0, 10)}: ${verdict?.headline ?? plan ?? status}`,
                () => go(pageOf({ format }), id),
                id,
              ),
            )}
        </Command.List>
      </Command.Dialog>
    </>
  );
}
