import type { ReactNode } from 'react';
import { Failure } from '../ui/states';
import { PreviewView } from './preview-view';
import { SessionView } from './session-view';
import { SecQuestion } from './setup/sec-question';
import { SetupBar } from './setup/setup-bar';
import { useSetup } from './setup/setup-store';
import { Welcome } from './welcome';

export function DebateScreen({ sessionId }: { sessionId: string | null }): ReactNode {
  const { data, error } = useSetup();
  return (
    <main className="debate">
      <SetupBar />
      <SecQuestion />
      {error && (sessionId || !data) && <Failure message={error} />}
      {sessionId ? (
        <SessionView key={sessionId} id={sessionId} />
      ) : data ? (
        <PreviewView data={data} />
      ) : (
        <Welcome />
      )}
    </main>
  );
}
