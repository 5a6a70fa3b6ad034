import { skipToken } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { useState, type ReactNode } from 'react';
import { SCREEN_PLACES, TAB_PLACES } from '../../shared/places';
import { labelsOf, type SessionSummary } from '../../shared/debate/session-views';
import { chooseFile, debateSample, focusSearch } from '../debate/setup/setup-store';
import { chooseDocuments } from '../documents/panel-store';
import { debounced, orpc, useQuery } from '../engine';
import { chooseBrokerFiles } from '../portfolio/import/import-store';
import { usePortfolio } from '../portfolio/portfolio-store';
import { go, pageOf, useRoute } from '../route';
import { saveGroup, useLook } from '../settings/settings-store';
import { useKeyDown } from '../ui/keyboard';

const SESSIONS = 8;
const TYPING_MS = 120;

function nameOf(session: SessionSummary): string {
  const { symbol, asOf, verdict, plan, status } = session;
  const labels = labelsOf(session).map(({ text }) => ` (${text.toLowerCase()})`);
  return `${symbol}${labels.join('')} as of ${asOf.slice(0, 10)}: ${verdict?.headline ?? plan ?? status}`;
}

function showHarvest(): void {
  usePortfolio.setState({ tab: 'harvest' });
  go('portfolio');
}

export function CommandPalette(): ReactNode {
  const { screen, first } = useRoute();
  const [open, setOpen] = useState(false);
  const [text, setText] = useState('');
  const sessions = useQuery(
    debounced(
      text ? TYPING_MS : 0,
      orpc.library.page.queryOptions({ input: open ? { text, limit: SESSIONS } : skipToken }),
    ),
  );
  const otherTheme = useLook().theme === 'dark' ? 'light' : 'dark';
  useKeyDown((event) => {
    if (event.key !== 'k' || !(event.metaKey || event.ctrlKey)) return;
    event.preventDefault();
    setText('');
    setOpen((wasOpen) => !wasOpen);
  });

  const item = (name: string, act: () => unknown, id = ''): ReactNode => (
    <Command.Item
      key={name + id}
      value={`${name} ${id}`}
      // The engine has matched a session already, perhaps by words that its name lacks.
      keywords={id ? [text] : undefined}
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
      <button
        className="quiet"
        onClick={() => {
          setText('');
          setOpen(true);
        }}
      >
        Commands <kbd>{navigator.userAgent.includes('Mac') ? '⌘K' : 'Ctrl K'}</kbd>
      </button>
      <Command.Dialog
        open={open}
        onOpenChange={setOpen}
        label="Commands"
        contentClassName="palette"
        overlayClassName="veil"
      >
        <Command.Input
          value={text}
          onValueChange={setText}
          placeholder="Type a command, or words from a past session"
        />
        <Command.List>
          {!sessions.isLoading && (
            <Command.Empty>{sessions.error?.message ?? 'Nothing matches.'}</Command.Empty>
          )}
          {item('New debate', focusSearch)}
          {item('Open a price file', chooseFile)}
          {item('Add a document', chooseDocuments)}
          {item("Import a broker's files", chooseBrokerFiles)}
          {item('Debate the sample', debateSample)}
          {[...SCREEN_PLACES, ...TAB_PLACES].map(({ name, route }) =>
            item(`Go to ${name}`, () => location.assign(route)),
          )}
          {item('Go to Harvest', showHarvest)}
          {screen === 'debate' && first && item('Replay this debate', () => go('replay', first))}
          {item(`Use the ${otherTheme} theme`, () => saveGroup('appearance', { theme: otherTheme }))}
          {sessions.data?.items.map((session) =>
            item(nameOf(session), () => go(pageOf(session), session.id), session.id),
          )}
        </Command.List>
      </Command.Dialog>
    </>
  );
}
