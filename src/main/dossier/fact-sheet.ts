import type { Fact, Missing, Scale } from '../../shared/dossier';
import { isoTime } from '../../shared/time';

export interface FactDraft extends Pick<Fact, 'id' | 'label' | 'scale'> {
  /** Null or not finite when it can't be had. */
  value: number | null;
  /** Why it would be missing. Without this, a fact that has no value is simply absent. */
  needs?: string;
  kind?: Fact['kind'];
  unit?: string;
  barTime?: number | undefined;
}

export interface Provenance {
  source: string;
  knownAtMs: number;
}

const UNITS: Record<Exclude<Scale, 'price'>, string> = {
  percent: '%',
  number: 'index',
  multiple: 'x',
  amount: 'units',
  count: 'count',
  bars: 'bars ago',
};

/** Collects a dossier's facts, and the reason for each one that is missing. */
export class FactSheet {
  readonly facts: Fact[] = [];
  readonly missing: Missing[] = [];
  private readonly currency: string | null;

  constructor(currency: string | null) {
    this.currency = currency;
  }

  add({ source, knownAtMs }: Provenance, drafts: readonly FactDraft[]): void {
    const knownAt = isoTime(knownAtMs);
    for (const { id, label, value, scale, needs, kind = 'indicator', unit, barTime } of drafts) {
      if (value === null || !Number.isFinite(value)) {
        if (needs) this.lack(label, needs);
        continue;
      }
      const usualUnit = scale === 'price' ? (this.currency ?? 'price') : UNITS[scale];
      const fact: Fact = { id, label, value, unit: unit ?? usualUnit, scale, kind, source, knownAt };
      this.facts.push(barTime === undefined ? fact : { ...fact, barTime });
    }
  }

  lack(what: string, why: string): void {
    this.missing.push({ what, why });
  }
}
