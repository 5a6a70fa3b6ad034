import type { ReactNode } from 'react';
import { linkTo } from '../route';
import { BacktestForm } from './backtests/backtest-form';
import { BacktestView } from './backtests/backtest-view';
import { PastBacktests } from './backtests/past-backtests';
import { PaperTab } from './paper/paper-tab';
import { ScorecardTab } from './scorecard/scorecard-tab';
import './backtests/backtests.css';

function BacktestsTab({ id }: { id: string | null }): ReactNode {
  if (id) return <BacktestView key={id} id={id} />;
  return (
    <>
      <BacktestForm />
      <PastBacktests />
    </>
  );
}

const TABS = { calls: 'Your calls', paper: 'Paper account', backtests: 'Backtests' };

export function RecordScreen({ tab, id }: { tab: string | null; id: string | null }): ReactNode {
  const open = tab && Object.hasOwn(TABS, tab) ? tab : 'calls';
  return (
    <main className="page record">
      <h1>Record</h1>
      <nav className="page-tabs" aria-label="Parts of the record">
        {Object.entries(TABS).map(([name, title]) => (
          <a key={name} href={linkTo('record', name)} aria-current={name === open ? 'page' : undefined}>
            {title}
          </a>
        ))}
      </nav>
      {open === 'calls' && <ScorecardTab />}
      {open === 'paper' && <PaperTab />}
      {open === 'backtests' && <BacktestsTab id={id} />}
    </main>
  );
}
