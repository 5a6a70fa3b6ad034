import type { ReactNode } from 'react';
import { orpc, useQuery } from '../engine';
import { linkTo } from '../route';
import { SessionTable } from '../sessions/session-table';
import { Failure, InlineError } from '../ui/states';
import { PreviewView } from './preview-view';
import { SessionView } from './session-view';
import { SecQuestion } from './setup/sec-question';
import { SetupBar } from './setup/setup-bar';
import { chooseFile, debateSample, focusSearch, useSetup } from './setup/setup-store';

const RECENT = 5;

const FURTHER = [
  [linkTo('watchlist'), 'Watch your markets', 'Get an alert, and a fresh debate, when something changes.'],
  [linkTo('portfolio'), 'Harvest tax losses', "Import your broker's file, and let a panel weigh each loss."],
  [linkTo('record'), 'Check the record', 'See how past calls did, follow them on paper, or backtest.'],
  [linkTo('settings', 'models'), 'Seat a model', 'Let a local or hosted model argue in place of the rules.'],
];

function Welcome(): ReactNode {
  const recent = useQuery(orpc.library.page.queryOptions({ input: { limit: RECENT } }));
  const sessions = recent.data?.items ?? [];
  return (
    <section className="welcome">
      <h1>Hear both sides before you trade</h1>
      <p>
        Agents argue from one frozen set of facts. Every figure that they quote is checked against it, and
        code, not a model, sets the size and the stop. No key is needed.
      </p>
      <div className="ways">
        <div className="card">
          <h2>Try the sample</h2>
          <p>Apple&apos;s real prices from 2013 to 2018. It works with no network.</p>
          <button className="primary" onClick={() => void debateSample()}>
            Run the sample debate
          </button>
        </div>
        <div className="card">
          <h2>Pick a market</h2>
          <p>A crypto pair such as BTC/USDT, or any stock that Yahoo Finance lists.</p>
          <button onClick={focusSearch}>Search for a symbol</button>
        </div>
        <div className="card">
          <h2>Bring your own prices</h2>
          <p>Drop a CSV from your broker or chart site anywhere in this window.</p>
          <button onClick={chooseFile}>Choose a file</button>
        </div>
      </div>
      <ul className="further">
        {FURTHER.map(([href, title, about]) => (
          <li key={href}>
            <a href={href}>{title}</a>
            <p className="muted">{about}</p>
          </li>
        ))}
      </ul>
      <InlineError error={recent.error} about="The recent debates" />
      {sessions.length > 0 && (
        <>
          <h2>Recent debates</h2>
          <SessionTable sessions={sessions} />
        </>
      )}
    </section>
  );
}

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
