import { skipToken } from '@tanstack/react-query';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { debounced, orpc, useQuery } from '../engine';

const LIST_ID = 'symbol-matches';

interface SymbolBoxProps {
  id: string;
  label: string;
  /** Shown while `typed` is null. */
  chosen: string;
  typed: string | null;
  setTyped(typed: string | null): void;
  onChoose(symbol: string, exchange: string | null): unknown;
}

/** Enter takes what was typed; a match is taken only when the user picks it, so HP never becomes HPQ. */
export function SymbolBox({ id, label, chosen, typed, setTyped, onChoose }: SymbolBoxProps): ReactNode {
  const [focused, setFocused] = useState(false);
  const [active, setActive] = useState(-1);
  const query = (focused && typed?.trim()) || '';
  const search = useQuery(
    debounced(250, orpc.market.search.queryOptions({ input: query ? { query } : skipToken })),
  );
  const matches = search.data?.matches ?? [];

  const choose = (index: number): void => {
    const match = matches[index];
    if (!match && !query) return;
    onChoose(match?.symbol ?? query, match?.exchange ?? null);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter') choose(active);
    else if (event.key === 'Escape') setTyped(null);
    else if (event.key === 'ArrowDown') setActive(Math.min(active + 1, matches.length - 1));
    else if (event.key === 'ArrowUp') setActive(Math.max(active - 1, -1));
    else return;
    event.preventDefault();
  };
  const status = search.isLoading
    ? 'Searching…'
    : [
        search.error?.message,
        ...(search.data?.problems ?? []),
        matches.length === 0 && 'No match. Press Enter to try it as typed.',
      ]
        .filter(Boolean)
        .join(' ');

  return (
    <div className="field search">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        role="combobox"
        aria-expanded={matches.length > 0}
        aria-controls={LIST_ID}
        aria-activedescendant={matches[active] && `${LIST_ID}-${active}`}
        placeholder="BTC/USDT, AAPL, Samsung…"
        autoComplete="off"
        spellCheck={false}
        maxLength={60}
        value={typed ?? chosen}
        onFocus={(event) => {
          event.target.select();
          setFocused(true);
        }}
        onBlur={() => {
          setFocused(false);
          if (!query) setTyped(null);
        }}
        onKeyDown={onKeyDown}
        onChange={(event) => {
          setTyped(event.target.value);
          setActive(-1);
        }}
      />
      <div className="popup matches" hidden={!query}>
        <ul id={LIST_ID} role="listbox" aria-label="Matches" hidden={matches.length === 0}>
          {matches.map(({ symbol, name, venue }, index) => (
            <li
              key={`${symbol} ${venue}`}
              id={`${LIST_ID}-${index}`}
              role="option"
              aria-selected={index === active}
              onMouseDown={() => choose(index)}
            >
              <b>{symbol}</b> <span>{name}</span> <small>{venue}</small>
            </li>
          ))}
        </ul>
        {status && <small role="status">{status}</small>}
      </div>
    </div>
  );
}
