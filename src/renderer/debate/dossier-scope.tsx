import { createContext, use, useMemo, useState, type ReactNode } from 'react';
import { indexFacts, type Dossier, type Fact, type FactIndex } from '../../shared/dossier/dossier';

/** A whole dossier, or one position's in a harvest debate. */
export type Facts = Pick<Dossier, 'facts' | 'missing' | 'messages'> &
  Partial<Pick<Dossier, 'desks' | 'reading'>>;

interface Scope<Source extends Facts = Facts> {
  dossier: Source;
  facts: FactIndex;
  /** The fact that the chart points at. */
  picked: Fact | null;
  pick(fact: Fact | null): void;
}

const ScopeContext = createContext<Scope | null>(null);

/** Lets a chip anywhere in a debate find its fact and show it on the chart. */
export function DossierScope({ dossier, children }: { dossier: Facts; children: ReactNode }): ReactNode {
  const [picked, pick] = useState<Fact | null>(null);
  const scope = useMemo(
    () => ({ dossier, facts: indexFacts(dossier.facts), picked, pick }),
    [dossier, picked],
  );
  return <ScopeContext value={scope}>{children}</ScopeContext>;
}

export function useFacts(): Scope {
  const scope = use(ScopeContext);
  if (!scope) throw new Error('A fact was shown outside its dossier.');
  return scope;
}

export function useDossier(): Scope<Dossier> {
  const scope = useFacts();
  if (!('instrument' in scope.dossier)) throw new Error("This needs one asset's whole dossier.");
  return scope as Scope<Dossier>;
}
