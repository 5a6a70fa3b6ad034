import type { Dossier, FactIndex } from '../../shared/dossier/dossier';
import { formatValue } from '../../shared/figures';
import { factsIn } from '../dossier/fact-index';
import type { Cited } from './draft';

export interface Quoter {
  /** The fact's value as written. */
  value(id: string): string;
  /** The same without its sign. */
  size(id: string): string;
}

/** Reads facts for rule agents, and cites exactly those that their sentences quote. */
export class FactReader<Source extends Pick<Dossier, 'facts'> = Dossier> {
  private readonly facts: FactIndex;

  constructor(readonly dossier: Source) {
    this.facts = factsIn(dossier);
  }

  has(...ids: string[]): boolean {
    return ids.every((id) => this.facts.has(id));
  }

  /** NaN for a missing fact, so that every comparison with it is false. */
  get(id: string): number {
    return this.facts.get(id)?.value ?? Number.NaN;
  }

  /** `alsoCites` names the facts that the sentence rests on without quoting them. */
  say(write: (quote: Quoter) => string, ...alsoCites: string[]): Cited {
    const cited: string[] = [];
    const cite = (id: string): void => {
      if (!cited.includes(id)) cited.push(id);
    };
    const value = (id: string): string => {
      const fact = this.facts.get(id);
      if (!fact) throw new Error(`A rule agent quoted ${id}, which the dossier lacks.`);
      cite(id);
      return formatValue(fact);
    };
    const text = write({ value, size: (id) => value(id).replace(/^-/, '') });
    for (const id of alsoCites) if (this.facts.has(id)) cite(id);
    return { text, facts: cited };
  }

  /** Null unless the condition holds, so the sentence may quote facts that exist only then. */
  sayIf(holds: boolean, write: (quote: Quoter) => string, ...alsoCites: string[]): Cited | null {
    return holds ? this.say(write, ...alsoCites) : null;
  }
}
