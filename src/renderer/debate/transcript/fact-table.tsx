import { memo, useState, type ReactNode } from 'react';
import { seatName } from '../../../shared/debate/seats';
import { SPECIALISTS } from '../../../shared/debate/war-room';
import type { Fact } from '../../../shared/dossier/dossier';
import { formatValue } from '../../../shared/figures';
import { inWindow } from '../../../shared/message';
import { messageIn } from '../../../shared/old-sentences';
import { hasWords } from '../../ui/word-filter';
import { useDossier, useFacts, type Facts } from '../dossier-scope';
import { FactChip } from './passage';

const COMMON = 'Prices and market';
const LOOKED_UP = 'Looked up by the researchers';

/** A fact that two desks work from stands under the first. */
function byDesk({ facts, desks = {} }: Facts): [group: string, facts: Fact[]][] {
  const groups = Map.groupBy(facts, ({ id, lookedUp }) => {
    const desk = SPECIALISTS.find((seat) => desks[seat]?.facts.includes(id));
    return lookedUp ? LOOKED_UP : desk ? seatName(desk) : COMMON;
  });
  return [COMMON, ...SPECIALISTS.map(seatName), LOOKED_UP].map((name) => [name, groups.get(name) ?? []]);
}

/** A war room has hundreds of facts, so a folded group draws none of them. */
function Group({ name, open, rows }: { name: string; open: boolean; rows: ReactNode[] }): ReactNode {
  const [isUnfolded, setIsUnfolded] = useState(false);
  if (rows.length === 0) return null;
  return (
    <details open={open} onToggle={({ currentTarget }) => setIsUnfolded(currentTarget.open)}>
      <summary>
        {name} <span className="tag">{rows.length}</span>
      </summary>
      {(open || isUnfolded) && (
        <table aria-label={name}>
          <tbody>{rows}</tbody>
        </table>
      )}
    </details>
  );
}

export function FactTable({ open }: { open: boolean }): ReactNode {
  const { dossier } = useFacts();
  const [filter, setFilter] = useState('');
  const groups = byDesk(dossier).map(([name, facts]) => ({
    name,
    facts: facts.filter(({ id, label, source }) => hasWords(`${name} ${id} ${label} ${source}`, filter)),
  }));
  const missing = dossier.missing.filter(({ what, why }) => hasWords(`missing ${what} ${why}`, filter));
  const isFiltered = filter.trim() !== '';
  return (
    <details className="facts" open={open}>
      <summary>
        Dossier: {dossier.facts.length} facts, {dossier.missing.length} missing
      </summary>
      <input
        type="search"
        aria-label="Find a fact"
        placeholder="Find a fact by name, desk or source"
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
      />
      {groups.map(({ name, facts }) => (
        <Group
          key={name}
          name={name}
          open={isFiltered || (open && name === COMMON)}
          rows={facts.map((fact) => (
            <tr key={fact.id}>
              <th scope="row">
                <FactChip id={fact.id} isWhole />
              </th>
              <td className="figure">{formatValue(fact)}</td>
              <td>
                <small>{fact.source}</small>
              </td>
            </tr>
          ))}
        />
      ))}
      <Group
        name="Missing"
        open={isFiltered || open}
        rows={missing.map(({ what, why }) => (
          <tr key={what} className="muted">
            <th scope="row">{what}</th>
            <td>{inWindow(messageIn(dossier, why))}</td>
          </tr>
        ))}
      />
      {missing.length === 0 && groups.every(({ facts }) => facts.length === 0) && (
        <p className="muted">No fact matches. Try fewer words.</p>
      )}
    </details>
  );
}

export const AnalystNote = memo(function AnalystNote({
  showFacts = false,
}: {
  showFacts?: boolean;
}): ReactNode {
  const { analystNote, regime } = useDossier().dossier;
  return (
    <section className="card" aria-label="Market analyst">
      <header className="speaker">
        <h2>Market analyst</h2>
        <span className="tag">written by code</span>
      </header>
      <p>{analystNote.join(' ')}</p>
      <p>
        <b>Regime: {regime?.name ?? 'unknown'}.</b>{' '}
        <span className="muted">{regime?.why ?? 'There are too few daily bars to tell.'}</span>
      </p>
      <FactTable open={showFacts} />
    </section>
  );
});
