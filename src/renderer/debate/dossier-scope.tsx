import { createContext, use, useMemo, useState, type ReactNode } from 'react';
import { withLookups, type Lookup } from '../../shared/debate/research';
import { indexFacts, type Dossier, type Fact, type FactIndex } from '../../shared/dossier/dossier';

/** A whole dossier, or one position's in a harvest debate. */
export type Facts = Pick<Dossier, 'facts' | 'missing' | 'messages'> &
  Partial<Pick<Dossier, 'desks' | 'reading' | 'asOf'>>;

interface Scope<Source extends Facts = Facts> {
  dossier: Source;
  facts: FactIndex;
  /** The fact that the chart points at. */
  picked: Fact | null;
  pick(fact: Fact | null): void;
}

const isWhole = (dossier: Facts): dossier is Dossier => 'instrument' in dossier;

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

/** Adds what tools gave after the debate. Its chips still point at the page's chart. */
export function LookupScope({ lookups, children }: { lookups: Lookup[]; children: ReactNode }): ReactNode {
  const outer = use(ScopeContext);
  const scope = useMemo(() => {
    if (!outer || !isWhole(outer.dossier) || lookups.length === 0) return outer;
    const dossier = withLookups(outer.dossier, lookups);
    return { ...outer, dossier, facts: indexFacts(dossier.facts) };
  }, [outer, lookups]);
  return <ScopeContext value={scope}>{children}</ScopeContext>;
}

export function useFacts(): Scope {
  const scope = use(ScopeContext);
  if (!scope) throw new Error('A fact was shown outside its dossier.');
  return scope;
}

export function useDossier(): Scope<Dossier> {
  const scope = useFacts();
  if (!isWhole(scope.dossier)) throw new Error("This needs one asset's whole dossier.");
  return scope as Scope<Dossier>;
}
