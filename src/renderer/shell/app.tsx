import { Component, useLayoutEffect, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { RESEARCH_NOTICE } from '../../shared/settings/settings';
import { REFUSED } from '../connection';
import { DocumentPanel } from '../documents/document-panel';
import { orpc, queryClient, useConnection, useQuery } from '../engine';
import { useRoute } from '../route';
import { saveSettings, settingsQuery, useLook, useSettings } from '../settings/settings-store';
import { Failure, Loading, Retry } from '../ui/states';
import { FileDrop } from './file-drop';
import { Screens } from './screens';
import { TopBar } from './top-bar';

/** Keeps one screen's fault from blanking the window. */
class CrashGuard extends Component<{ children: ReactNode }, { message: string | null }> {
  override state = { message: null };

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: `This screen could not be shown (${messageOf(error)}). Your data is not affected.` };
  }

  override render(): ReactNode {
    const { message } = this.state;
    return message ? (
      <Retry message={message} onRetry={() => this.setState({ message: null })} />
    ) : (
      this.props.children
    );
  }
}

function Notice(): ReactNode {
  if (useSettings().noticeSeen) return null;
  return (
    <aside className="banner" aria-label="Notice">
      <span>{RESEARCH_NOTICE}</span>
      <button onClick={() => void saveSettings(() => ({ noticeSeen: true }))}>Understood</button>
    </aside>
  );
}

export function App(): ReactNode {
  const route = useRoute();
  const { screen, first } = route;
  const status = useConnection((connection) => connection.status);
  const { theme, redForUp } = useLook();
  const info = useQuery(orpc.app.info.queryOptions());
  const settings = useQuery(settingsQuery);
  useLayoutEffect(() => {
    Object.assign(document.documentElement.dataset, { theme, up: redForUp ? 'red' : 'green' });
  }, [theme, redForUp]);

  if (status === 'refused') return <Failure message={REFUSED} />;
  if (!info.lastData || !settings.lastData) {
    const error = info.error ?? settings.error;
    return error ? (
      <Retry message={error.message} onRetry={() => void queryClient.resetQueries()} />
    ) : (
      <Loading>Starting Rostrum…</Loading>
    );
  }
  return (
    <div className="app">
      <TopBar screen={screen} sessionId={first} info={info.lastData} />
      {status === 'reconnecting' && (
        <p className="banner" role="alert">
          The connection to Rostrum is lost. If it was closed, start it again and open the new address.
        </p>
      )}
      <Notice />
      <CrashGuard key={screen}>
        <Screens {...route} info={info.lastData} />
      </CrashGuard>
      <DocumentPanel screen={screen} first={first} />
      <FileDrop screen={screen} />
    </div>
  );
}
