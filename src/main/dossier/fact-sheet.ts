import type { Fact, Missing } from '../../shared/dossier/dossier';
import type { Scale } from '../../shared/dossier/scale';
import type { Origin } from '../../shared/market';
import { isoTime } from '../../shared/time';
import { textOf, type Message } from '../../shared/message';
import type { StudyAt } from '../analysis/study';

export interface FactDraft extends Pick<Fact, 'id' | 'label' | 'scale' | 'quoted' | 'assumed'> {
  /** Null or not finite when it can't be had. */
  value: number | null;
  /** Why it would be missing. Without this, a fact that has no value is simply absent. */
  needs?: string | undefined;
  kind?: Fact['kind'];
  unit?: string;
  barTime?: number | undefined;
}

/** A figure that is taken as a source or the user gives it. Unlike an indicator or an event, it adds nothing to a point's score. */
export function reading(
  id: string,
  label: string,
  value: number | null,
  scale: Scale,
  more: Pick<FactDraft, 'needs' | 'unit' | 'assumed' | 'barTime'> = {},
): FactDraft {
  return { id, label, value, scale, kind: 'reading', ...more };
}

export interface Gap {
  what: string;
  why: Message;
}

export const missingOf = ({ what, why }: Gap): Missing => ({ what, why: textOf(why) });

export interface Provenance {
  source: string;
  knownAtMs: number;
}

export function priceProvenance({ kind, label }: Origin, { timeframe, last }: StudyAt): Provenance {
  // A file's name stands once, in the origin: it is the user's text and has no place in a prompt.
  const name = kind === 'file' ? 'price file' : kind === 'sample' ? 'sample prices' : label;
  return { source: `${name}, ${timeframe} bars`, knownAtMs: last.closedAt };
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
  readonly missing: Gap[] = [];

  constructor(
    private readonly currency: string | null,
    private readonly asOfMs: number,
  ) {}

  add({ source, knownAtMs }: Provenance, drafts: readonly FactDraft[]): void {
    // The last guard against hindsight. It names only the source, since a label could give the future away.
    if (!(knownAtMs <= this.asOfMs)) return this.lack(source, 'It was not yet known at the as-of time.');
    const knownAt = isoTime(knownAtMs);
    for (const draft of drafts) {
      const { id, label, value, scale, needs, kind = 'indicator', unit, barTime, quoted, assumed } = draft;
      if (value === null || !Number.isFinite(value)) {
        if (needs) this.lack(label, needs);
        continue;
      }
      const usualUnit = scale === 'price' ? (this.currency ?? 'price') : UNITS[scale];
      const fact: Fact = { id, label, value, unit: unit ?? usualUnit, scale, kind, source, knownAt };
      if (quoted !== undefined) fact.quoted = quoted;
      if (assumed !== undefined) fact.assumed = assumed;
      if (barTime !== undefined) fact.barTime = barTime;
      this.facts.push(fact);
    }
  }

  lack(what: string, why: Message): void {
    this.missing.push({ what, why });
  }
}
