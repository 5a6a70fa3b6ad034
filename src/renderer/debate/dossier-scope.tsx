import { createContext, use, useMemo, useState, type ReactNode } from 'react';
import { indexFacts, type Dossier, type Fact, type FactIndex } from '../../shared/dossier';

interface Scope {
  dossier: Dossier;
  facts: FactIndex;
  /** The fact that the chart points at. */
  picked: Fact | null;
  pick(fact: Fact | null): void;
}

const ScopeContext = createContext<Scope | null>(null);

/** Lets a chip anywhere in a debate find its fact and show it on the chart. */
export function DossierScope({ dossier, children }: { dossier: Dossier; children: ReactNode }): ReactNode {
  const [picked, pick] = useState<Fact | null>(null);
  const scope = useMemo(
    () => ({ dossier, facts: indexFacts(dossier.facts), picked, pick }),
    [dossier, picked],
  );
  return <ScopeContext value={scope}>{children}</ScopeContext>;
}

export function useDossier(): Scope {
  const scope = use(ScopeContext);
  if (!scope) throw new Error('A fact was shown outside its dossier.');
  return scope;
}
