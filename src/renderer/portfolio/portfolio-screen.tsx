import { useEffect, type ReactNode } from 'react';
import type { PortfolioView } from '../../shared/portfolio/views';
import { describeCounts } from '../../shared/portfolio/wording';
import { Failure, Retry } from '../ui/states';
import { ImportPanel } from './import/import-panel';
import { chooseBrokerFiles, forgetImported, useImport } from './import/import-store';
import { addTrade, refresh, usePortfolio, usePortfolioView } from './portfolio-store';
import { PortfolioTabs } from './portfolio-tabs';
import { Progress } from './progress';
import { RowEditor } from './row-editor';
import './portfolio.css';

const isEmpty = ({ accounts, imports }: PortfolioView): boolean => accounts.length + imports.length === 0;

function Welcome(): ReactNode {
  return (
    <div className="card state">
      <h2>Drop your broker&apos;s export here</h2>
      <p>
        A history, positions or lots, as CSV or xlsx, from Schwab, Fidelity, Vanguard, Robinhood, E*Trade,
        Webull, Interactive Brokers, Trading 212, Freetrade, Revolut, Degiro, Zerodha, Groww, Coinbase, Kraken
        or Binance; or any broker&apos;s OFX or QFX. You can map the columns of any other table.
      </p>
      <p>You see a preview first, and the file stays on this machine.</p>
    </div>
  );
}

export function PortfolioScreen(): ReactNode {
  const { view, error, refreshing } = usePortfolioView();
  const editing = usePortfolio((state) => state.editing);
  const { drafts, imported, error: fileError } = useImport();

  useEffect(() => forgetImported, []);

  return (
    <main className="page portfolio">
      <header className="row">
        <h1>Portfolio</h1>
        <span className="grow">{refreshing && <Progress>Loading</Progress>}</span>
        <button className="quiet" disabled={refreshing} onClick={() => void refresh()}>
          Refresh prices
        </button>
        <button disabled={!view} onClick={() => addTrade({ date: view?.today })}>
          Add a trade
        </button>
        <button
          className={view && isEmpty(view) && drafts.length === 0 ? 'primary' : undefined}
          onClick={chooseBrokerFiles}
        >
          Import files
        </button>
      </header>
      {error && <Retry message={error.message} onRetry={() => void refresh()} />}
      {fileError && <Failure message={fileError} />}
      {imported.length > 0 && (
        <div className="callout done">
          <div role="status">
            {imported.map((read, index) => (
              <p key={index}>
                Imported {read.name}. {describeCounts(read)}
              </p>
            ))}
          </div>
          <button className="quiet" onClick={forgetImported}>
            Close
          </button>
        </div>
      )}
      {drafts.length > 0 ? (
        <ImportPanel drafts={drafts} />
      ) : (
        view && (isEmpty(view) ? <Welcome /> : <PortfolioTabs view={view} />)
      )}
      {view && editing && <RowEditor editing={editing} view={view} />}
    </main>
  );
}
