import type { ReactNode } from 'react';
import {
  CHIP_MAKER_NAMES,
  CHIP_ROLES,
  type ChipCompany,
  type ChipMaker,
} from '../../../shared/settings/chips';
import { readNumber } from '../../ui/fields';
import { saveGroup, useSettings } from '../settings-store';
import { ListEditor, replaced } from './list-editor';

const MAKERS = Object.entries(CHIP_MAKER_NAMES);

export function Feeds(): ReactNode {
  return (
    <ListEditor
      title="Your news feeds"
      about="RSS or Atom. {symbol} in an address stands for the asset's symbol."
      columns={{
        name: { label: 'Name' },
        url: { label: 'Feed address', placeholder: 'https://example.com/rss?q={symbol}' },
      }}
      rows={useSettings().sources.newsFeeds}
      onChange={(old, next) =>
        saveGroup('sources', ({ newsFeeds }) => ({
          newsFeeds: replaced(newsFeeds, ({ name, url }) => name === old?.name && url === old.url, next),
        }))
      }
    />
  );
}

export function Peers(): ReactNode {
  const lists = useSettings().sources.peers;
  return (
    <ListEditor
      title="Peers"
      about="Whom the Analyst compares a company with. Without a list, they are chosen by industry."
      columns={{
        symbol: { label: 'Company', placeholder: 'NVDA' },
        peers: { label: 'Its peers', placeholder: 'AMD, INTC, AVGO' },
      }}
      rows={Object.entries(lists).map(([symbol, peers]) => ({ symbol, peers: peers.join(', ') }))}
      onChange={(old, next) =>
        saveGroup('sources', ({ peers }) => {
          const { [old?.symbol ?? '']: _replaced, ...others } = peers;
          if (!next) return { peers: others };
          const symbol = next.symbol.toUpperCase();
          if (Object.hasOwn(others, symbol)) throw new Error(`${symbol} has a list already; edit that one.`);
          return { peers: { ...others, [symbol]: next.peers.split(/[\s,;]+/).filter(Boolean) } };
        })
      }
    />
  );
}

export function ChipCompanies(): ReactNode {
  return (
    <ListEditor
      title="Chip companies"
      about="The Chips seat speaks only on these, each tied to the maker that it is or depends on most."
      columns={{
        symbol: { label: 'Company', placeholder: 'ASML' },
        role: { label: 'Role', options: CHIP_ROLES.map((role) => [role, role]) },
        maker: { label: 'Maker', options: MAKERS },
      }}
      rows={useSettings().sources.chips.companies}
      onChange={(old, next) =>
        saveGroup('sources', ({ chips }) => ({
          chips: {
            ...chips,
            companies: replaced(
              chips.companies,
              ({ symbol }) => symbol === old?.symbol,
              next as ChipCompany | null,
            ),
          },
        }))
      }
    />
  );
}

export function ChipAssumptions(): ReactNode {
  const assumptions = useSettings().sources.chips.assumptions;
  return (
    <ListEditor
      title="Chip assumptions"
      about="Nothing measures these, so they are cited as assumptions. Each holds from its date until the maker's next."
      columns={{
        maker: { label: 'Maker', options: MAKERS },
        date: { label: 'From', placeholder: 'YYYY-MM-DD' },
        share: { label: 'Market share (%)' },
        cost: { label: 'Cost index (1 is typical)' },
      }}
      rows={assumptions.map(({ maker, date, sharePercent, costIndex }) => ({
        maker,
        date,
        share: String(sharePercent),
        cost: String(costIndex),
      }))}
      onChange={(old, next) =>
        saveGroup('sources', ({ chips }) => ({
          chips: {
            ...chips,
            assumptions: replaced(
              chips.assumptions,
              ({ maker, date }) => maker === old?.maker && date === old.date,
              next && {
                maker: next.maker as ChipMaker,
                date: next.date,
                sharePercent: readNumber(next.share),
                costIndex: readNumber(next.cost),
              },
            ),
          },
        }))
      }
    />
  );
}
