import type { ReactNode } from 'react';
import { formatValue } from '../../../shared/figures';
import { useFacts } from '../dossier-scope';
import { FactChip } from './fact-chip';

export function FactTable({ open }: { open: boolean }): ReactNode {
  const { facts, missing } = useFacts().dossier;
  return (
    <details className="facts" open={open}>
      <summary>
        Dossier: {facts.length} facts, {missing.length} missing
      </summary>

      <table>
        <thead>
          <tr>
            <th>Fact</th>
            <th className="figure">Value</th>
            <th>Source</th>
          </tr>
        </thead>
        <tbody>
          {facts.map((fact) => (
            <tr key={fact.id}>
              <td>{fact.label}</td>
              <td className="figure">{formatValue(fact)}</td>
              <td>
                <FactChip id={fact.id} /> <small>{fact.source}</small>
              </td>
            </tr>
          ))}
          {missing.map(({ what, why }) => (
            <tr key={what} className="muted">
              <td>{what}</td>
              <td className="figure">missing</td>
              <td>{why}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
