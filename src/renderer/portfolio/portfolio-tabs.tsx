import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { formatMoney } from '../../shared/money';
import { WHO_MUST_NOT_BUY, doNotBuyRows } from '../../shared/portfolio/do-not-buy';
import type { PortfolioView } from '../../shared/portfolio/views';
import { COUNTRY_NAMES, totalsCaveat } from '../../shared/portfolio/wording';
import { linkTo } from '../route';
import { FigureList } from '../ui/table';
import { AccountsTab, UnconfirmedAccounts } from './accounts-tab';
import { HarvestTab } from '../harvest/setup/harvest-tab';
import { Gain, HoldingsTab } from './holdings-tab';
import { ImportsTab } from './imports-tab';
import { MendTab } from './mend-tab';
import { usePortfolio, type Tab } from './portfolio-store';
import { RealisedTab } from './realised-tab';
import { TradesTab } from './trades-tab';

function Totals({ view: { totals, currency, country } }: { view: PortfolioView }): ReactNode {
  const unit = currency ? `, in ${currency}` : '';
  const rules = (
    <a href={linkTo('settings', 'tax-profile')}>{country ? COUNTRY_NAMES[country] : 'Choose in Settings'}</a>
  );
  return (
    <div className="card totals">
      <FigureList
        figures={[
          [`Value${unit}`, formatMoney(totals.value)],
          ['Unrealised gain', <Gain key="gain" gain={totals.gain} />],
          ['Tax rules', rules],
        ]}
      />
      <p className="muted">
        {totalsCaveat(totals)}{' '}
        {country === null && 'Until you choose tax rules, lots are matched first in, first out.'}
      </p>
    </div>
  );
}

function DoNotBuy({ view: { doNotBuy, country } }: { view: PortfolioView }): ReactNode {
  return (
    <section className="callout do-not-buy" aria-label="Do not buy">
      <ul aria-label="Losses at stake" tabIndex={0}>
        {doNotBuyRows(doNotBuy).map(({ symbol, until, loss, sold }) => (
          <li key={symbol}>
            <b>
              Do not buy {symbol} through {until}.
            </b>{' '}
            Sold {sold},{' '}
            {loss === null
              ? 'and it may have been at a loss'
              : `with a loss of ${formatMoney(loss)} at stake`}
            .
          </li>
        ))}
      </ul>
      <small>{country && WHO_MUST_NOT_BUY[country]}</small>
    </section>
  );
}

export function PortfolioTabs({ view }: { view: PortfolioView }): ReactNode {
  const tab = usePortfolio((state) => state.tab);
  const toMend = view.mends.filter(({ dismissed }) => !dismissed).length;
  const tabs: [Tab, string, ReactNode][] = [
    ['holdings', 'Holdings', <HoldingsTab key="holdings" view={view} />],
    ['mend', `To mend${toMend > 0 ? ` (${toMend})` : ''}`, <MendTab key="mend" view={view} />],
    ['harvest', 'Harvest', <HarvestTab key="harvest" view={view} />],
    ['realised', 'Realised gains', <RealisedTab key="realised" view={view} />],
    ['trades', 'Trades', <TradesTab key="trades" repeatedRows={view.repeatedRows} />],
    ['accounts', 'Accounts and notes', <AccountsTab key="accounts" view={view} />],
    ['imports', 'Imports', <ImportsTab key="imports" imports={view.imports} />],
  ];
  return (
    <>
      <Totals view={view} />
      <UnconfirmedAccounts accounts={view.accounts} />
      {view.doNotBuy.length > 0 && <DoNotBuy view={view} />}
      <Tabs.Root
        className="stack"
        value={tab}
        onValueChange={(chosen) => usePortfolio.setState({ tab: chosen as Tab })}
      >
        <Tabs.List className="page-tabs" aria-label="Portfolio">
          {tabs.map(([value, title]) => (
            <Tabs.Trigger key={value} value={value}>
              {title}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {tabs.map(([value, , content]) => (
          <Tabs.Content key={value} value={value} className="stack">
            {content}
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </>
  );
}
